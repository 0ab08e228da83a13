"""Where the work of matches runs, so that a big step does not stall other clients."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

T = TypeVar("T")

SMALL_SEATS = 2048  # such a step takes less time than handing it to a thread would add
QUEUED_SEATS = 3_200_000  # new matches get a quarter of this, which leaves room for steps


class MatchQueueFullError(RuntimeError):
    """Too many seats are waiting."""


class MatchWork:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "matches")
        self._queued_seats = 0

    async def run(self, seats: int, work: Callable[[], T], *, new_match: bool = False) -> T:
        if seats <= SMALL_SEATS and not new_match:  # a new match may have tables to derive
            return work()
        weight = max(seats, SMALL_SEATS)
        if self._queued_seats + weight > QUEUED_SEATS // (4 if new_match else 1):
            raise MatchQueueFullError
        self._queued_seats += weight
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        finally:
            self._queued_seats -= weight

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
