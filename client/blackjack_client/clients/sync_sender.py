"""The blocking client's connection: sending a call, with retries."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx
from tenacity import Retrying

from blackjack_client.addresses import HttpPerProcess
from blackjack_client.attempts import Attempts
from blackjack_client.calls.call import Call
from blackjack_client.clients.methods import copy_signature

P = ParamSpec("P")
T = TypeVar("T")


def sync_method(describe: Callable[P, Call[T]]) -> Callable[Concatenate["SyncSender", P], T]:
    def method(self: "SyncSender", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.send(describe(*args, **kwargs))

    copy_signature(describe, method)
    return method


class SyncSender:
    def __init__(
        self, url: str | None = None, *, retries: int = 5, timeout: float = 60, **options: Any
    ) -> None:
        self._connection = HttpPerProcess(httpx.Client, url, timeout=timeout, **options)
        self._retries = retries

    @property
    def _http(self) -> httpx.Client:
        return self._connection.get()

    def send(self, call: Call[T]) -> T:
        """Send any call, with retries."""
        attempts = Attempts(call, self._http, self._retries)
        with attempts.translate_errors():
            retrying = Retrying(**attempts.retrying)
            return retrying(lambda: attempts.result(self._http.send(attempts.request)))

    def _open(self, request: httpx.Request) -> httpx.Response:
        response = self._http.send(request, stream=True)
        if not response.is_success:
            response.read()
        return response.raise_for_status()

    def close(self) -> None:
        if http := self._connection.opened():
            http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
