"""Reading the service's address, and opening an HTTP client for it."""

import ipaddress
import os
import secrets
import ssl
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

import httpx

from blackjack_client.errors import UnreachableError

Http = TypeVar("Http", httpx.Client, httpx.AsyncClient)

DEFAULT_URL = "http://127.0.0.1:8000"
LOCAL = "local"  # in place of an address: a private service, inside this process


def chosen_url(url: str | None, default: str = DEFAULT_URL) -> str:
    return (url or os.environ.get("BLACKJACK_URL") or default).strip()


class HttpPerProcess(Generic[Http]):
    """An HTTP client for each process, so that a forked child opens its own.

    If the child used its parent's client, it would read the parent's replies from a shared socket,
    or wait for ever for a private service whose thread the fork did not copy.
    """

    def __init__(self, kind: type[Http], url: str | None, **options: Any) -> None:
        self._connect: Callable[[], Http] = partial(_connect, kind, chosen_url(url), **options)
        self._by_pid: dict[int, Http] = {}
        self.get()  # a wrong address fails here

    def get(self) -> Http:
        if http := self.opened():
            return http
        http = self._connect()
        # With this id, the server queues heavy work fairly among clients that share an address.
        http.headers.setdefault("Blackjack-Client", secrets.token_hex(8))
        return self._by_pid.setdefault(os.getpid(), http)  # another thread may have been first

    def opened(self) -> Http | None:
        return self._by_pid.get(os.getpid())


def _connect(kind: type[Http], url: str, **options: Any) -> Http:
    if url.lower() == LOCAL:
        return kind(base_url="http://localhost", transport=_private_service(), **options)
    base_url = _read_url(url)
    try:
        if is_this_machine(base_url) and "transport" not in options:
            # Bypass proxies, since a proxy would take this address to mean its own machine.
            may_use_tls = base_url.scheme == "https" or bool(options.get("follow_redirects"))
            options = {"trust_env": False, "verify": _ssl_context(may_use_tls)} | options
        return kind(base_url=base_url, **options)
    except (httpx.InvalidURL, ValueError, OSError) as fault:
        raise UnreachableError(f"A proxy or certificate setting cannot be used: {fault}") from fault


def _ssl_context(may_use_tls: bool) -> ssl.SSLContext:
    """The environment's certificates take 25 ms to load, so plain HTTP gets a context with none."""
    return httpx.create_ssl_context() if may_use_tls else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)


def _private_service() -> Any:
    # Imported late, so that a client of a remote server loads none of the service.
    from blackjack_service.server.in_process import private_service

    return private_service()


def is_this_machine(url: httpx.URL) -> bool:
    try:
        address = ipaddress.ip_address(url.host.removeprefix("::ffff:"))
    except ValueError:
        return url.host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _read_url(written: str) -> httpx.URL:
    advice = f"The service's address must be like {DEFAULT_URL}"
    try:
        url = httpx.URL(written if "://" in written else f"http://{written}")
        url.host.encode("idna")  # fails now for a host name that a socket would refuse
    except (httpx.InvalidURL, UnicodeError) as fault:
        raise UnreachableError(f"{advice}: {fault}") from None
    if url.scheme not in ("http", "https") or not url.host or not 0 <= (url.port or 0) < 2**16:
        raise UnreachableError(advice)
    return url
