"""Serving with h11, the default parser: safe to face any client, with limits on headers."""

import asyncio
import re
import sys
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote

import h11
from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

from blackjack_service.api.problems import problem_response
from blackjack_service.server.connections import Connection

HEADER_SECONDS = 10
IDLE_SECONDS = 75  # longer than a proxy's usual 60, so that the proxy closes first
MAX_HEADERS = 100
MAX_LINE_BYTES = 16 << 10
MAX_HEAD_BYTES = 64 << 10

_TOO_LARGE = (
    431,
    "headers_too_large",
    f"A request may have {MAX_HEADERS} headers, of {MAX_LINE_BYTES >> 10} KiB each "
    f"and {MAX_HEAD_BYTES >> 10} KiB together.",
)
_ABSOLUTE_FORM = re.compile(rb"https?://[^/]*(?P<path>.*)", re.IGNORECASE)


class H11Connection(Connection, H11Protocol):
    """Adds deadlines for a request to begin, and for its headers to end."""

    _timer: asyncio.TimerHandle | None = None
    _reading_headers = False

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # The idle timer that uvicorn has starts only after the first reply.
        self._start_timer(IDLE_SECONDS, transport.close)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self._cancel_timer()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.conn.our_state in (h11.SEND_RESPONSE, h11.SEND_BODY):
            self._cancel_timer()
        elif self.conn.our_state is h11.IDLE and not self.conn.trailing_data[0]:
            # This data ended the body of a request that had already been answered.
            self._start_timer(IDLE_SECONDS, self.transport.close)
        elif not self._reading_headers:
            self._start_timer(HEADER_SECONDS, self._refuse_slow_headers)
            self._reading_headers = True

    def send_400_response(self, msg: str) -> None:
        error = sys.exception()
        if isinstance(error, h11.RemoteProtocolError) and error.error_status_hint == 431:
            self.refuse(*_TOO_LARGE)
        else:
            cause = str(error)[:100]  # h11 may quote a whole line
            self.refuse(400, "malformed_request", f"The request is not valid HTTP/1.1: {cause}.")

    def refuse(self, status: int, code: str, detail: str) -> None:
        if self.conn.our_state in (h11.IDLE, h11.SEND_RESPONSE):
            super().refuse(status, code, detail)
        else:  # this request has had its reply
            self.transport.close()

    def _refuse_slow_headers(self) -> None:
        detail = f"The headers did not arrive within {HEADER_SECONDS} seconds."
        self.refuse(408, "headers_too_slow", detail)

    def _start_timer(self, seconds: float, on_expiry: Callable[[], None]) -> None:
        self._cancel_timer()
        self._timer = asyncio.get_running_loop().call_later(seconds, on_expiry)

    def _cancel_timer(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._reading_headers = None, False


class RequestHeads:
    """ASGI middleware that checks and normalises the request line and headers, like a proxy."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            if refusal := _refusal_of(scope):
                await problem_response(*refusal, {"Connection": "close"})(scope, receive, send)
                return
            # With h11 the server ignores `Upgrade` and keeps the body. Remove the header, or the
            # app would mistake an empty chunked body for one that httptools had dropped.
            scope["headers"] = [header for header in scope["headers"] if header[0] != b"upgrade"]
            if not scope["path"].startswith("/"):
                _drop_scheme_and_host(scope)
        await self._app(scope, receive, send)


def _refusal_of(scope: Scope) -> tuple[int, str, str] | None:
    if not scope["http_version"].startswith("1."):
        return 400, "malformed_request", "This server speaks HTTP/1.1 and HTTP/1.0 only."
    return _TOO_LARGE if _is_too_large(scope) else None


def _is_too_large(scope: Scope) -> bool:
    """h11's own limit applies only while the headers are incomplete."""
    sizes = [len(name) + len(value) for name, value in scope["headers"]]
    sizes.append(len(scope["raw_path"]) + len(scope["query_string"]))
    too_many = len(scope["headers"]) > MAX_HEADERS
    return too_many or max(sizes) > MAX_LINE_BYTES or sum(sizes) > MAX_HEAD_BYTES


def _drop_scheme_and_host(scope: Scope) -> None:
    """RFC 9112 has a server accept a target in absolute form: `GET http://host/games`."""
    if absolute := _ABSOLUTE_FORM.fullmatch(scope["raw_path"]):
        scope["raw_path"] = absolute["path"] or b"/"
        scope["path"] = unquote(scope["raw_path"].decode())
