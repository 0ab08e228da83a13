"""Odds for an event loop: computed elsewhere, shared while under way, and cached within bounds."""

import os
from functools import partial

from async_lru import alru_cache

from blackjack_service.odds.advice import Advice, advise
from blackjack_service.odds.grading import Grade, grade
from blackjack_service.odds.outlooks import outlook_after_split, position_of
from blackjack_service.odds.solution import Solution, solve
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import Round
from blackjack_service.states.charts import Chart
from blackjack_service.workers.lane import Lane, LaneFullError

SOLUTIONS_KEPT = 32
POSITIONS_KEPT = 4096
LONG_JOBS_WAITING = 16
SHORT_JOBS_WAITING = 256

SolverBusyError = LaneFullError


class Solver:
    def __init__(self, processes: int | None = None) -> None:
        self.short_lane = Lane(1, waiting=SHORT_JOBS_WAITING, niceness=5)
        self.long_lane = Lane(
            processes or os.cpu_count() or 1, waiting=LONG_JOBS_WAITING, niceness=19
        )
        self.solution = alru_cache(SOLUTIONS_KEPT)(partial(self.long_lane.run, solve))
        self._after_split = alru_cache(POSITIONS_KEPT)(
            partial(self.short_lane.run, outlook_after_split)
        )

    async def grade(self, rules: Rules, chart: Chart) -> tuple[Grade, Solution]:
        solution = await self.solution(rules)
        return await self.long_lane.run(grade, rules, chart, solution.best.plan), solution

    async def advice(self, round_: Round) -> Advice:
        position = position_of(round_)
        if position.split_value:
            return advise(round_, await self._after_split(round_.rules, position))
        return advise(round_, (await self.solution(round_.rules)).outlooks.at(position))

    def close(self) -> None:
        self.short_lane.close()
        self.long_lane.close()
