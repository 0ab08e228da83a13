"""A uvicorn server that can be restarted behind a proxy without failing a request."""

import asyncio
import select
import socket
import time

import uvicorn

_ACCEPT_SECONDS = 1


class Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """Stop listening before uvicorn's lame duck period, rather than after it.

        In that period a stopping server still answers its open connections. A proxy sends new ones
        to another replica meanwhile. uvicorn's own order would cut off the connections that it had
        accepted last.
        """
        listeners = [listener for server in self.servers for listener in server.sockets]
        # Closing a listener resets the connections in its backlog, so accept them first.
        give_up = time.monotonic() + _ACCEPT_SECONDS
        while select.select(listeners, [], [], 0)[0] and time.monotonic() < give_up:
            await asyncio.sleep(0)
        for server in self.servers:
            server.close()
        await super().shutdown(sockets)
