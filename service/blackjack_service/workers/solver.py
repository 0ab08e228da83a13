"""Odds for an event loop: computed elsewhere, shared while under way, and cached within bounds."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from blackjack_service.odds.advice import Advice, advise
from blackjack_service.odds.grading import Grade, grade
from blackjack_service.odds.outlooks import outlook_after_split, position_of
from blackjack_service.odds.solution import Solution, solve
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import Round
from blackjack_service.states.charts import Chart
from blackjack_service.workers.worker import Worker

T = TypeVar("T")

SOLUTIONS_KEPT = 32
SPLIT_POSITIONS_KEPT = 4096
QUEUE_LIMIT = 8
QUEUE_LIMIT_FOR_GAMES = 24  # higher, so that a flood of other questions leaves room for advice


class SolverBusyError(RuntimeError):
    """The queue is full."""


class Solver:
    def __init__(self) -> None:
        self._queue = _Queue()
        self._solutions = _Answers(solve, self._queue, SOLUTIONS_KEPT)
        self._after_split = _Answers(outlook_after_split, self._queue, SPLIT_POSITIONS_KEPT)

    async def solution(self, rules: Rules) -> Solution:
        return await self._solutions.get(QUEUE_LIMIT, rules)

    async def grade(self, rules: Rules, chart: Chart) -> tuple[Grade, Solution]:
        solution = await self.solution(rules)
        graded = await self._queue.add(QUEUE_LIMIT, grade, rules, chart, solution.best.plan)
        return graded, solution

    async def advice(self, round_: Round) -> Advice:
        position = position_of(round_)
        if position.split_value:
            outlook = await self._after_split.get(QUEUE_LIMIT_FOR_GAMES, round_.rules, position)
        else:
            solution = await self._solutions.get(QUEUE_LIMIT_FOR_GAMES, round_.rules)
            outlook = solution.outlooks.at(position)
        return advise(round_, outlook)

    def close(self) -> None:
        self._queue.worker.close()


class _Queue:
    def __init__(self) -> None:
        self.worker = Worker()
        self._jobs: set[object] = set()

    def add(self, limit: int, function: Callable[..., T], *args: object) -> asyncio.Future[T]:
        if len(self._jobs) >= limit:
            raise SolverBusyError
        job = self.worker.run(function, *args)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job


class _Answers(Generic[T]):
    """The most recently used answers of a function, those still under way included."""

    def __init__(self, function: Callable[..., T], queue: _Queue, size: int) -> None:
        self._function, self._queue, self._size = function, queue, size
        self._answers: OrderedDict[tuple[Hashable, ...], asyncio.Future[T]] = OrderedDict()

    async def get(self, queue_limit: int, *args: Hashable) -> T:
        answer = self._answers.get(args)
        if answer is None or (answer.done() and answer.exception()):
            answer = self._answers[args] = self._queue.add(queue_limit, self._function, *args)
        self._answers.move_to_end(args)
        if len(self._answers) > self._size:
            self._answers.popitem(last=False)
        return await asyncio.shield(answer)  # one caller who leaves must not cancel it for the rest
