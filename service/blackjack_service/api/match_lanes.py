"""Threads for the work of matches, so that a big step stalls neither games nor small matches."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from blackjack_service.api.problems import RefusalError

T = TypeVar("T")

SMALL_SEATS = 4096
# Jobs that may be in a lane, small and big. New matches get a quarter, which leaves room for steps.
_QUEUE_LIMITS = (256, 32)


class MatchLanes:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(1, "small-match"), ThreadPoolExecutor(1, "big-match")
        self._queued = [0, 0]

    async def run(self, seats: int, work: Callable[[], T], *, new_match: bool = False) -> T:
        lane = seats > SMALL_SEATS
        if self._queued[lane] >= _QUEUE_LIMITS[lane] // (4 if new_match else 1):
            raise RefusalError("server_busy")
        self._queued[lane] += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads[lane], work)
        finally:
            self._queued[lane] -= 1

    def close(self) -> None:
        for thread in self._threads:
            thread.shutdown(wait=False, cancel_futures=True)
