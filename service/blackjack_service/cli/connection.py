"""A client for a server, or for the service running inside this process."""

from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

import httpx
from anyio.from_thread import start_blocking_portal

from blackjack_client import BlackjackError, Client
from blackjack_service.cli.inputs import InputError

if TYPE_CHECKING:
    from fastapi import FastAPI


class InProcessTransport(httpx.BaseTransport):
    """Hands requests to an app, with no socket. Any number of threads may send at once."""

    def __init__(self, app: "FastAPI") -> None:
        self._asgi = httpx.ASGITransport(app)
        with ExitStack() as opened:
            self._portal = opened.enter_context(start_blocking_portal())
            lifespan = app.router.lifespan_context(app)
            opened.enter_context(self._portal.wrap_async_context_manager(lifespan))
            self._opened = opened.pop_all()
        self._under_way: set[Future[httpx.Response]] = set()

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        exchange = self._portal.start_task_soon(self._exchange, request)
        self._under_way.add(exchange)
        exchange.add_done_callback(self._under_way.discard)
        return exchange.result()

    async def _exchange(self, request: httpx.Request) -> httpx.Response:
        reply = await self._asgi.handle_async_request(request)
        return httpx.Response(reply.status_code, headers=reply.headers, content=await reply.aread())

    def close(self) -> None:
        for exchange in self._under_way.copy():  # or Ctrl-C would wait for their answers
            exchange.cancel()
        self._opened.close()


@contextmanager
def connect(url: str | None) -> Iterator[Client]:
    try:
        with Client(url) if url else _local_client() as client:
            yield client
    except BlackjackError as error:
        raise InputError(str(error)) from None


def _local_client() -> Client:
    # Imported late: `--help` and `--url` need none of the service.
    from blackjack_service.app import create_app
    from blackjack_service.settings import Settings

    # Not the environment's settings: a game in the terminal has no business in an operator's Redis.
    app = create_app(Settings.model_construct(rate_limit=None))
    return Client("http://localhost", transport=InProcessTransport(app))
