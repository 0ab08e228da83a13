"""Solving is shared, bounded, and off the event loop."""

import asyncio
from contextlib import closing

from blackjack_service.workers import solver as limits
from blackjack_service.workers.solver import Solver
from tests.deals import rules_of

MANY = [
    rules_of(aces=aces, ties=ties, blackjack_pays=pays)
    for aces in ("chosen", "flexible", "low")
    for ties in ("push", "dealer", "dealer_unless_21")
    for pays in ("1:1", "6:5", "3:2", "2:1")
]


def with_solver(scenario):
    with closing(Solver(1)) as solver:
        return asyncio.run(scenario(solver))


def test_simultaneous_requests_share_one_solution_even_if_one_leaves():
    async def scenario(solver):
        asking = [asyncio.create_task(solver.solution(rules_of())) for _ in range(50)]
        await asyncio.sleep(0)
        asking.pop(0).cancel()
        return await asyncio.gather(*asking)

    assert len({id(solution) for solution in with_solver(scenario)}) == 1


def test_the_cache_is_bounded():
    async def scenario(solver):
        first = [await solver.solution(rules) for rules in MANY[: limits.SOLUTIONS_KEPT + 1]]
        return first[1] is await solver.solution(MANY[1]), first[0] is await solver.solution(
            MANY[0]
        )

    assert with_solver(scenario) == (True, False)
