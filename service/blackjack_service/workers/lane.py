"""A pool of processes with its own queue, so that its jobs never wait for another lane's."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from queue import LifoQueue
from typing import TypeVar

from blackjack_service.workers.callers import current_caller
from blackjack_service.workers.fair_queue import FairQueue
from blackjack_service.workers.worker import Worker, WorkerLostError

T = TypeVar("T")


class LaneStoppedError(RuntimeError):
    """The server is stopping, so the job was not finished."""


class Lane:
    def __init__(
        self, processes: int, *, waiting: int, niceness: int, in_threads: bool = False
    ) -> None:
        """With `in_threads`, no process starts, and a job that has begun cannot be stopped."""
        self._in_threads = in_threads
        self._queue = FairQueue(at_once=processes, capacity=waiting)
        self._threads = ThreadPoolExecutor(processes, "lane")
        self._workers = [Worker(niceness) for _ in range(processes)]
        # The latest to finish goes first: its caches are warm, and the rest need never start.
        self._idle: LifoQueue[Worker] = LifoQueue()
        for worker in self._workers:
            self._idle.put(worker)
        self._stopped = False

    async def run(self, function: Callable[..., T], *args: object) -> T:
        """Call a function in another process, in the current caller's turn.

        Cancelling this drops a job that has not started.
        """
        if self._stopped:
            raise LaneStoppedError
        # Functions take turns too, so that odds do not wait behind one address's simulations.
        address, client = current_caller.get()
        async with self._queue.turn((address, function, client)):
            if self._stopped:  # between being given the turn and waking up
                raise LaneStoppedError
            return await asyncio.wrap_future(self._threads.submit(self._call, function, args))

    def stop(self, grace_seconds: float) -> None:
        """Refuse waiting and new jobs now, and running ones after the grace period."""
        self._refuse_jobs()
        asyncio.get_running_loop().call_later(grace_seconds, self.close)

    def close(self) -> None:
        self._refuse_jobs()
        for worker in self._workers:
            worker.close()
        self._threads.shutdown(wait=False)

    def _refuse_jobs(self) -> None:
        self._stopped = True
        self._queue.refuse_waiters(LaneStoppedError)

    def _call(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        if self._in_threads:
            return function(*args)
        worker = self._idle.get()
        try:
            return worker.call(function, args)
        except WorkerLostError:
            if self._stopped:
                raise LaneStoppedError from None
            raise
        finally:
            self._idle.put(worker)
