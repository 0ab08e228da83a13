"""Connection behaviour that uvicorn has no setting for. Both HTTP parsers share it."""

import asyncio
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from blackjack_service.api.problems import problem_response

UNSENT_BYTES = 16 << 10
STALLED_SECONDS = 1


class Connection(asyncio.Protocol):
    """A mixin for uvicorn's protocol classes. It goes before them in the list of bases."""

    transport: asyncio.Transport

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        # By default the kernel buffers megabytes of a stream that nobody reads.
        with suppress(AttributeError, OSError):  # not every system has the option
            tcp = transport.get_extra_info("socket")
            tcp.setsockopt(socket.IPPROTO_TCP, socket.TCP_NOTSENT_LOWAT, UNSENT_BYTES)

    def shutdown(self) -> None:
        super().shutdown()  # type: ignore[misc]
        self._abort_if_stalled()

    def _abort_if_stalled(self, unsent_before: int = 0) -> None:
        """Abort the connection if the client has stopped reading.

        Otherwise a stopping server would keep waiting to send that client's reply.
        """
        unsent = self.transport.get_write_buffer_size()
        if unsent and unsent == unsent_before:
            self.transport.abort()
        elif unsent or not self.transport.is_closing():
            asyncio.get_running_loop().call_later(STALLED_SECONDS, self._abort_if_stalled, unsent)

    def send_400_response(self, msg: str) -> None:
        self.refuse(400, "malformed_request", "The request is not valid HTTP/1.1.")

    def refuse(self, status: int, code: str, detail: str) -> None:
        """Send a problem document for a request that cannot reach the app, and close."""
        reply = problem_response(status, code, detail, {"Connection": "close"})
        status_line = f"HTTP/1.1 {status} {HTTPStatus(status).phrase}".encode()
        headers = [b": ".join(header) for header in reply.raw_headers]
        self.transport.write(b"\r\n".join([status_line, *headers, b"", reply.body]))
        self.transport.close()
