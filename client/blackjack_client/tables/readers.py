"""Reading one connection of a stream in the background, so that a slow caller can skip ahead.

A reader yields each table that the stream passes on, and None after each quiet second.
"""

import asyncio
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import aclosing, closing, suppress
from typing import Self

import httpx
from httpx_sse import EventSource

from blackjack_client.tables.stream import LONGEST_LAG, Stream
from blackjack_schemas import TableState

_QUIET_SECONDS = 1
# Time for the reading task to catch up, in case a slow caller has blocked the event loop.
_CATCH_UP_SECONDS = 0.02


class ThreadReader:
    def __init__(self, response: httpx.Response, stream: Stream) -> None:
        self._response, self._stream = response, stream
        self._changed = threading.Condition()
        self._ended = False
        self._fault: Exception | None = None
        threading.Thread(target=self._read, name="blackjack-watch", daemon=True).start()

    def __iter__(self) -> Iterator[TableState | None]:
        while True:
            with self._changed:
                self._changed.wait_for(
                    lambda: self._stream.has_unread or self._ended, _QUIET_SECONDS
                )
                if self._ended and not self._stream.has_unread:
                    break
                table = self._stream.take()
            yield table
        if self._fault:
            raise self._fault

    def close(self) -> None:
        """Closing a socket does not wake a thread that is reading it, but shutting it down does."""
        if self._response.is_closed:
            return
        network = self._response.extensions.get("network_stream")
        # HTTP/2 shares its socket with other requests.
        if network and self._response.http_version != "HTTP/2":
            with suppress(OSError):
                network.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
        else:
            self._response.close()

    def _read(self) -> None:
        try:
            with closing(self._response), self._stream.reading():
                for event in EventSource(self._response).iter_sse():
                    with self._changed:
                        self._stream.receive(event)
                        self._changed.notify()
        except Exception as fault:  # raised again in the caller's thread
            self._fault = fault
        with self._changed:
            self._ended = True
            self._changed.notify()


class TaskReader:
    def __init__(self, response: httpx.Response, stream: Stream) -> None:
        self._response, self._stream = response, stream
        self._changed = asyncio.Event()
        self._fault: Exception | None = None
        self._returned_at = time.monotonic()
        self._task = asyncio.create_task(self._read())
        self._task.add_done_callback(lambda _: self._changed.set())

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> TableState | None:
        if time.monotonic() - self._returned_at > LONGEST_LAG:
            await asyncio.sleep(_CATCH_UP_SECONDS)
            self._stream.skip_to_newest()
        with suppress(TimeoutError):
            async with asyncio.timeout(_QUIET_SECONDS):
                while not (self._stream.has_unread or self._task.done()):
                    self._changed.clear()
                    await self._changed.wait()
        if self._task.done() and not self._stream.has_unread:
            raise self._fault or StopAsyncIteration
        self._returned_at = time.monotonic()
        return self._stream.take()

    async def aclose(self) -> None:
        self._task.cancel()
        await asyncio.wait([self._task])
        await self._response.aclose()  # in case the task was cancelled before it started

    async def _read(self) -> None:
        try:
            async with aclosing(self._response):
                with self._stream.reading():
                    async for event in EventSource(self._response).aiter_sse():
                        self._stream.receive(event)
                        self._changed.set()
        except Exception as fault:  # raised again in the caller's task
            self._fault = fault
