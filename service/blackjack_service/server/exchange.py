"""One httpx request to an ASGI app that runs on another thread, and its reply."""

import asyncio
import logging
import os
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any, TypeVar

import httpx
from anyio import CancelScope
from anyio.from_thread import BlockingPortal
from starlette.types import ASGIApp, Message, Scope

T = TypeVar("T")


class Exchange(httpx.SyncByteStream, httpx.AsyncByteStream):
    """Starts the request when it is created. For a streamed reply, it is also the body."""

    def __init__(
        self,
        portal: BlockingPortal,
        app: ASGIApp,
        state: Any,
        request: httpx.Request,
        timeout: float | None,
    ) -> None:
        """`state` is that of the app's lifespan. `timeout` limits each wait for the app."""
        self._response: Future[httpx.Response] = Future()
        self._response.set_running_or_notify_cancel()  # so that a waiting caller cannot cancel it
        self._portal, self._timeout, self._pid = portal, timeout, os.getpid()
        self._body: bytes | None = request.content
        self._headers_only = request.method == "HEAD"
        self._head: Message = {}
        self._parts: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._ended = asyncio.Event()
        self._task = portal.start_task_soon(self._run, app, _scope(request, state))
        self._task.add_done_callback(self._fail_if_unanswered)

    def response(self) -> httpx.Response:
        return self._wait_for(self._response)

    async def async_response(self) -> httpx.Response:
        return await self._async_wait_for(self._response)

    async def _run(self, app: ASGIApp, scope: Scope) -> None:
        try:
            await app(scope, self._receive, self._send)
        except Exception:
            logging.getLogger("blackjack").exception("The app failed")
        finally:
            self._parts.put_nowait(None)

    async def _receive(self) -> Message:
        if self._body is not None:
            body, self._body = self._body, None
            return {"type": "http.request", "body": body}
        await self._ended.wait()
        return {"type": "http.disconnect"}

    async def _send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self._head = message
            return
        part = b"" if self._headers_only else message.get("body", b"")
        more = message.get("more_body", False)
        if not self._response.done():
            status, headers = self._head["status"], self._head.get("headers")
            self._response.set_result(
                httpx.Response(status, headers=headers, stream=self)
                if more
                else httpx.Response(status, headers=headers, content=part)
            )
        self._parts.put_nowait(part)
        if more:
            await self._parts.join()  # a slow reader holds the app back, as a socket would
        else:
            self._ended.set()

    def _fail_if_unanswered(self, _: Future[None]) -> None:
        if not self._response.done():
            self._response.set_exception(httpx.ReadError("The service stopped before it answered"))

    async def _next_part(self) -> bytes | None:
        # Not cancelled when the app stops: `_run` then ends this wait by sending None.
        with CancelScope(shield=True):
            part = await self._parts.get()
        self._parts.task_done()
        return part

    def _wait_for(self, future: Future[T]) -> T:
        with self._cancelling_on_error():
            return future.result(self._timeout)

    async def _async_wait_for(self, future: Future[T]) -> T:
        with self._cancelling_on_error():
            async with asyncio.timeout(self._timeout):
                return await asyncio.wrap_future(future)

    @contextmanager
    def _cancelling_on_error(self) -> Iterator[None]:
        """Cancel the request if its caller times out, is interrupted or is cancelled."""
        try:
            yield
        except TimeoutError:
            self.close()
            raise httpx.ReadTimeout("timed out") from None
        except BaseException:
            self.close()
            raise

    def __iter__(self) -> Iterator[bytes]:
        return iter(lambda: self._wait_for(self._portal.start_task_soon(self._next_part)), None)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        while True:
            part = await self._async_wait_for(self._portal.start_task_soon(self._next_part))
            if part is None:
                return
            yield part

    def close(self) -> None:
        # In a forked child the app's thread does not exist, so cancelling would hang.
        if os.getpid() == self._pid:
            self._task.cancel()

    async def aclose(self) -> None:
        self.close()


def _scope(request: httpx.Request, state: Any) -> Scope:
    url = request.url
    return {
        "type": "http",
        "asgi": {"version": "3.0"},
        "http_version": "1.1",
        "method": request.method,
        "scheme": url.scheme,
        "path": url.path,
        "raw_path": url.raw_path.partition(b"?")[0],
        "query_string": url.query,
        "root_path": "",
        "headers": [(name.lower(), value) for name, value in request.headers.raw],
        "server": (url.host, url.port),
        "client": ("127.0.0.1", 0),
        "state": dict(state or {}),
    }
