"""Odds for an event loop: computed elsewhere, shared while under way, and cached within bounds.

One hand's advice takes milliseconds, and a whole game up to a second, so each has its own lane.
A job that is shared is dropped when the last of its callers has gone.
"""

import asyncio
import os
from collections.abc import Sequence
from functools import partial

from async_lru import alru_cache

from blackjack_service.odds.advice import Advice, advice_for
from blackjack_service.odds.grading import Grade, grade
from blackjack_service.odds.positions import Position
from blackjack_service.odds.shoes import NOTHING, Removed
from blackjack_service.odds.solution import GameEv, Solution, best_ev, solve
from blackjack_service.rules.options import PRESETS, Rules
from blackjack_service.states.charts import Chart
from blackjack_service.workers.lane import Lane

SOLUTIONS_KEPT = 32  # of full shoes, and as many of depleted ones
ANSWERS_KEPT = 4096  # of advice, and as many evs of shoes
LONG_JOBS_WAITING = 16
SHORT_JOBS_WAITING = 256
LONG_WORK_NICENESS = 5  # it yields to play and advice, but keeps a quarter of a core that they want


class Solver:
    def __init__(self, processes: int | None = None) -> None:
        self._processes = processes or os.cpu_count() or 1
        self.long_lane = Lane(
            self._processes, waiting=LONG_JOBS_WAITING, niceness=LONG_WORK_NICENESS
        )
        self._short_lane = Lane(1, waiting=SHORT_JOBS_WAITING, niceness=0)

        # Three caches, so that no run of other rules or shoes can push out what most people ask.
        solved = partial(self.long_lane.run, solve)
        self._presets = alru_cache(len(PRESETS))(solved)
        self._full_shoes = alru_cache(SOLUTIONS_KEPT)(solved)
        self._depleted_shoes = alru_cache(SOLUTIONS_KEPT)(solved)
        self._ev = alru_cache(ANSWERS_KEPT)(partial(self.long_lane.run, best_ev))
        self._advice = alru_cache(ANSWERS_KEPT)(partial(self._short_lane.run, advice_for))

    async def advice(self, position: Position) -> Advice:
        return await self._advice(position)

    async def solution(self, rules: Rules, removed: Removed = NOTHING) -> Solution:
        if any(removed):
            return await self._depleted_shoes(rules, removed)
        return await (self._presets if rules in PRESETS.values() else self._full_shoes)(rules)

    async def grade(self, rules: Rules, removed: Removed, chart: Chart) -> tuple[Grade, Solution]:
        solution = await self.solution(rules, removed)
        return await self.long_lane.run(grade, rules, chart, solution.best.plan, removed), solution

    async def evs(self, rules: Rules, shoes: Sequence[Removed]) -> list[GameEv]:
        """Only as many at once as there are processes, so that one caller cannot fill the queue."""
        evs: list[GameEv] = []
        for start in range(0, len(shoes), self._processes):
            batch = shoes[start : start + self._processes]
            evs += await asyncio.gather(*(self._ev(rules, shoe) for shoe in batch))
        return evs

    def close(self) -> None:
        self._short_lane.close()
        self.long_lane.close()
