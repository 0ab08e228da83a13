"""Solving is shared, bounded, and off the event loop."""

import asyncio
import os
from contextlib import closing

import pytest

from blackjack_service.workers import solver as limits
from blackjack_service.workers.solver import Solver, SolverBusyError
from blackjack_service.workers.worker import Worker, WorkerLostError
from tests.deals import played, rules_of

MANY = [
    rules_of(aces=aces, ties=ties, blackjack_pays=pays)
    for aces in ("chosen", "flexible", "low")
    for ties in ("push", "dealer", "dealer_unless_21")
    for pays in ("1:1", "6:5", "3:2", "2:1")
]


def with_solver(scenario):
    with closing(Solver()) as solver:
        return asyncio.run(scenario(solver))


def test_simultaneous_requests_share_one_solution_even_if_one_leaves():
    async def scenario(solver):
        asking = [asyncio.create_task(solver.solution(rules_of())) for _ in range(50)]
        await asyncio.sleep(0)
        asking.pop(0).cancel()
        return await asyncio.gather(*asking)

    assert len({id(solution) for solution in with_solver(scenario)}) == 1


def test_a_full_queue_refuses_new_questions_but_not_games():
    async def scenario(solver):
        asking = [solver.solution(rules) for rules in MANY[1:20]]
        return await asyncio.gather(
            *asking, solver.advice(played(rules_of(), "7").round), return_exceptions=True
        )

    *answers, advice = with_solver(scenario)
    assert sum(not isinstance(answer, SolverBusyError) for answer in answers) == limits.QUEUE_LIMIT
    assert advice.best == "hit"


def test_the_cache_is_bounded():
    async def scenario(solver):
        first = [await solver.solution(rules) for rules in MANY[: limits.SOLUTIONS_KEPT + 1]]
        return first[1] is await solver.solution(MANY[1]), first[0] is await solver.solution(
            MANY[0]
        )

    assert with_solver(scenario) == (True, False)


def test_work_runs_in_another_process_which_is_replaced_if_it_dies():
    async def scenario(worker):
        first = await worker.run(os.getpid)
        with pytest.raises(WorkerLostError):
            await worker.run(os._exit, 1)
        return first, await worker.run(os.getpid)

    with closing(Worker()) as worker:
        assert len({os.getpid(), *asyncio.run(scenario(worker))}) == 3
