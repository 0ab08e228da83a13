"""A client for a server, or for the service running inside this process."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import httpx
from fastapi import FastAPI

from blackjack_client import BlackjackError, Client
from blackjack_service.app import create_app
from blackjack_service.cli.inputs import InputError
from blackjack_service.settings import Settings


class InProcessTransport(httpx.BaseTransport):
    """Hands requests to an app, with no socket."""

    def __init__(self, app: FastAPI) -> None:
        self._asgi = httpx.ASGITransport(app)
        self._lifespan = app.router.lifespan_context(app)
        self._loop = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        self._loop.run(self._lifespan.__aenter__())

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        return self._loop.run(self._exchange(request))

    async def _exchange(self, request: httpx.Request) -> httpx.Response:
        reply = await self._asgi.handle_async_request(request)
        return httpx.Response(reply.status_code, headers=reply.headers, content=await reply.aread())

    def close(self) -> None:
        self._loop.run(self._lifespan.__aexit__(None, None, None))
        self._loop.close()


@contextmanager
def connect(url: str | None) -> Iterator[Client]:
    try:
        with Client(url) if url else _local_client() as client:
            yield client
    except (BlackjackError, httpx.InvalidURL) as error:
        raise InputError(str(error)) from None


def _local_client() -> Client:
    # Not the environment's settings: a game in the terminal has no business in an operator's Redis.
    app = create_app(Settings.model_construct(rate_limit=None))
    return Client("http://blackjack", transport=InProcessTransport(app), trust_env=False)
