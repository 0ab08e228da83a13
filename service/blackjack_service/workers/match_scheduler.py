"""When and where the work on a match runs.

A small match is played inline, on the event loop. A large one is played in a thread, and so is one
whose rules' arrays must first be derived. Each of the two paths has a queue. A request waits there
before it loads its match, so that only a few matches are in memory at once.
"""

import asyncio
from collections import OrderedDict
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from blackjack_service.bulk.matches.match import MatchSetup
from blackjack_service.rules.options import Rules
from blackjack_service.workers.callers import Caller
from blackjack_service.workers.fair_queue import FairQueue

T = TypeVar("T")

SMALL_SEATS = 2048  # such a step takes less time than handing it to a thread would add
QUEUED_MOVES = 6_400_000  # in the request bodies that wait in one queue
RECENT_RULES = 16  # half of what the caches of derived arrays hold, since the odds use them too
_SHOE_SEAT_COST = 3  # a seat in a match of shoes takes as long as this many in a match of games


class MatchScheduler:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "matches")
        # Several at once, so that some can be on their way to or from Redis.
        self._inline_queue = FairQueue(at_once=4, capacity=QUEUED_MOVES)
        self._thread_queue = FairQueue(at_once=1, capacity=QUEUED_MOVES)
        self._match_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._recent_rules: OrderedDict[Rules, None] = OrderedDict()

    @asynccontextmanager
    async def turn(
        self, caller: Caller, match_id: str, setup: MatchSetup, moves: int = 0
    ) -> AsyncIterator[None]:
        """Requests for one match go one by one, so that none does its work only to lose a race."""
        queue = self._inline_queue if self._runs_inline(setup) else self._thread_queue
        key = caller.address, _is_small(setup), caller.client, match_id
        lock = self._match_locks.setdefault(match_id, asyncio.Lock())
        async with queue.turn(key, weight=max(moves, SMALL_SEATS)), lock:
            await asyncio.sleep(0)  # the memory store never yields, so a burst would block the loop
            yield

    async def run(self, setup: MatchSetup, function: Callable[..., T], *args: object) -> T:
        if self._runs_inline(setup):
            return function(*args)
        return await asyncio.wrap_future(self._thread.submit(function, *args))

    def mark_recent(self, rules: Rules) -> None:
        """Call this after writing a reply, which derives the last of the rules' arrays."""
        self._recent_rules[rules] = None
        self._recent_rules.move_to_end(rules)
        if len(self._recent_rules) > RECENT_RULES:
            self._recent_rules.popitem(last=False)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _runs_inline(self, setup: MatchSetup) -> bool:
        return _is_small(setup) and setup.rules in self._recent_rules


def _is_small(setup: MatchSetup) -> bool:
    return setup.seats * (_SHOE_SEAT_COST if setup.counting else 1) <= SMALL_SEATS
