"""The service inside the calling process, with no socket.

httpx's own ASGI transport waits for the end of a reply, which a table's stream never reaches.
"""

import asyncio
import atexit
import os
import threading
import weakref
from concurrent.futures import Future
from contextlib import suppress

import httpx
from anyio.from_thread import BlockingPortal
from fastapi import FastAPI

from blackjack_service.app import create_app
from blackjack_service.server.exchange import Exchange
from blackjack_service.settings import Settings
from blackjack_service.storage.memory.store import MemoryStore
from blackjack_service.workers.solver import Solver


def private_service(*, solves_in_threads: bool = False) -> "InProcessTransport":
    # Ignore the environment's settings, so that a private game never goes to an operator's Redis.
    settings = Settings.model_construct(rate_limit=None)
    app = create_app(settings)
    app.state.services.store = MemoryStore(settings, private=True)
    if solves_in_threads:
        app.state.services.solver = Solver(in_threads=True)
    return InProcessTransport(app, use_timeouts=True)


class InProcessTransport(httpx.BaseTransport, httpx.AsyncBaseTransport):
    """Runs an app until `close` or garbage collection. Safe to share among threads and tasks."""

    def __init__(self, app: FastAPI, *, use_timeouts: bool = False) -> None:
        """By default it ignores a request's timeout, as httpx's own ASGI transport does."""
        self._use_timeouts = use_timeouts
        self._thread = _AppThread(app)
        weakref.finalize(self, self._thread.stop)

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        request.read()
        return self._send(request).response()

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        await request.aread()
        return await self._send(request).async_response()

    def close(self) -> None:
        self._thread.close()

    async def aclose(self) -> None:
        await asyncio.to_thread(self.close)

    def _send(self, request: httpx.Request) -> Exchange:
        timeout = request.extensions["timeout"]["read"] if self._use_timeouts else None
        return self._thread.send(request, timeout)


class _AppThread:
    """An app's lifespan and requests, on an event loop in a thread of their own.

    anyio's `start_blocking_portal` cannot be stopped without waiting, and a forked child hangs
    when it discards its copy.
    """

    def __init__(self, app: FastAPI) -> None:
        self._app, self._pid = app, os.getpid()
        self._stopping = asyncio.Event()
        self._started: Future[None] = Future()
        self._thread = threading.Thread(target=self._run, name="blackjack-app", daemon=True)
        self._thread.start()
        self._started.result()

    def send(self, request: httpx.Request, timeout: float | None) -> Exchange:
        return Exchange(self._portal, self._app, self._state, request, timeout)

    def stop(self) -> None:
        """Ask the app to stop, without waiting.

        The garbage collector may call this in any thread, even the app's own.
        """
        if os.getpid() == self._pid:  # a forked child leaves its parent's app alone
            with suppress(RuntimeError):  # the loop has already closed
                self._loop.call_soon_threadsafe(self._stopping.set)

    def close(self) -> None:
        self.stop()
        self._thread.join()  # returns at once in a forked child

    def _run(self) -> None:
        atexit.register(self.close)
        try:
            asyncio.run(self._serve())
        except BaseException as error:
            if self._started.done():
                raise
            self._started.set_exception(error)
        finally:
            atexit.unregister(self.close)

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        lifespan = self._app.router.lifespan_context(self._app)
        async with lifespan as self._state, BlockingPortal() as self._portal:
            self._started.set_result(None)
            await self._stopping.wait()
            await self._portal.stop(cancel_remaining=True)
