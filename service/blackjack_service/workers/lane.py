"""A queue of work with processes of its own, so that it never waits for another kind."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

from blackjack_service.workers.worker import Worker

T = TypeVar("T")


class LaneFullError(RuntimeError):
    """Too many jobs are waiting."""


class Lane:
    def __init__(self, processes: int, *, waiting: int, niceness: int) -> None:
        self._room = processes + waiting
        self._threads = ThreadPoolExecutor(processes, "lane")
        self._workers = [Worker(niceness) for _ in range(processes)]
        # The latest to finish goes first: its caches are warm, and the rest need never start.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Call a function in another process. Cancelling this drops a job that has not begun."""
        if not self._room:
            raise LaneFullError
        self._room -= 1
        try:
            return await asyncio.wrap_future(self._threads.submit(self._call, function, args))
        finally:
            self._room += 1

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        for worker in self._workers:
            worker.stop()

    def _call(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        worker = self._idle.get()
        try:
            return worker.call(function, args)
        finally:
            self._idle.put(worker)
