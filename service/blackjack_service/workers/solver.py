"""Runs the odds in other processes, shares a job among those who ask for it, and caches the result.

One hand's advice takes milliseconds, and a whole game up to a second, so each has its own lane.
A shared job waits in its first caller's turn, and is dropped when its last caller has gone.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from async_lru import alru_cache

from blackjack_service.odds.advice import Advice, advice_for
from blackjack_service.odds.cells import FormsByCell, forms_by_cell
from blackjack_service.odds.grading import Grade, grade
from blackjack_service.odds.positions import Position
from blackjack_service.odds.shoes import NOTHING, Removed
from blackjack_service.odds.solution import GameEv, Solution, best_ev, solve
from blackjack_service.rules.options import PRESETS, Rules
from blackjack_service.settings import usable_cores
from blackjack_service.states.charts import Chart
from blackjack_service.workers.lane import Lane

T = TypeVar("T")

LARGE_RESULTS_KEPT = 32  # in each cache of solutions, and of `Solver.cached`
CELLS_KEPT = 8  # sets of rules; each has thousands of example hands
SMALL_RESULTS_KEPT = 4096  # in the cache of advice, and in that of evs
JOBS_WAITING = 256  # in each lane: enough for a class of 30 to keep 8 requests open each
LONG_WORK_NICENESS = 5  # play and advice come first, but it keeps a quarter of a busy core


class Solver:
    def __init__(self, processes: int | None = None, *, in_threads: bool = False) -> None:
        self.processes = processes or usable_cores()
        new_lane = partial(Lane, waiting=JOBS_WAITING, in_threads=in_threads)
        self.long_lane = new_lane(self.processes, niceness=LONG_WORK_NICENESS)
        self._short_lane = new_lane(1, niceness=0)

        # Three caches, so that requests for other rules or shoes cannot evict the presets.
        solved = partial(self.long_lane.run, solve)
        self._presets = alru_cache(len(PRESETS))(solved)
        self._full_shoes = alru_cache(LARGE_RESULTS_KEPT)(solved)
        self._depleted_shoes = alru_cache(LARGE_RESULTS_KEPT)(solved)
        self._ev = alru_cache(SMALL_RESULTS_KEPT)(partial(self.long_lane.run, best_ev))
        self._advice = alru_cache(SMALL_RESULTS_KEPT)(partial(self._short_lane.run, advice_for))
        self._cells = alru_cache(CELLS_KEPT)(self._find_cells)
        self._caches: dict[Callable[..., Any], Callable[..., Awaitable[Any]]] = {}

    async def cached(self, function: Callable[..., T], *args: Hashable) -> T:
        """Run a module's pure function in the long lane, shared and cached by its arguments."""
        if function not in self._caches:
            run = partial(self.long_lane.run, function)
            self._caches[function] = alru_cache(LARGE_RESULTS_KEPT)(run)
        result: T = await self._caches[function](*args)
        return result

    async def advice(self, position: Position) -> Advice:
        return await self._advice(position)

    async def solution(self, rules: Rules, removed: Removed = NOTHING) -> Solution:
        if any(removed):
            return await self._depleted_shoes(rules, removed)
        return await (self._presets if rules in PRESETS.values() else self._full_shoes)(rules)

    async def grade(self, rules: Rules, removed: Removed, chart: Chart) -> tuple[Grade, Solution]:
        solution = await self.solution(rules, removed)
        return await self.long_lane.run(grade, rules, chart, solution.best.plan, removed), solution

    async def cells(self, rules: Rules) -> tuple[FormsByCell, Solution]:
        return await self._cells(rules), await self.solution(rules)

    async def _find_cells(self, rules: Rules) -> FormsByCell:
        plan = (await self.solution(rules)).best.plan
        return await self.long_lane.run(forms_by_cell, rules, plan)

    async def evs(self, rules: Rules, shoes: Sequence[Removed]) -> list[GameEv]:
        """Only as many at once as there are processes, so that one request takes few places."""
        evs: list[GameEv] = []
        for start in range(0, len(shoes), self.processes):
            batch = shoes[start : start + self.processes]
            evs += await asyncio.gather(*(self._ev(rules, shoe) for shoe in batch))
        return evs

    def close(self) -> None:
        self._short_lane.close()
        self.long_lane.close()
