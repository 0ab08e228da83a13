"""Solving is shared, bounded, and off the event loop."""

import asyncio
from contextlib import closing
from pathlib import Path

import pytest

from blackjack_service.odds.positions import position_of
from blackjack_service.workers import solver as limits
from blackjack_service.workers.lane import LaneFullError
from blackjack_service.workers.solver import Solver
from tests.deals import played, rules_of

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


def test_no_run_of_other_rules_or_shoes_pushes_out_a_preset():
    one_deck = rules_of(decks=1, aces="low")
    shoes = [(aces, twos, *[3] * 7, n) for aces in (0, 1) for twos in (0, 1) for n in range(9)]

    async def scenario(solver):
        preset, full_shoe = await solver.solution(rules_of()), await solver.solution(one_deck)
        depleted = [await solver.solution(one_deck, shoe) for shoe in shoes]
        kept_by_shoes = full_shoe is await solver.solution(one_deck)
        others = [await solver.solution(rules) for rules in MANY[1:]]
        return {
            "the preset": preset is await solver.solution(rules_of()),
            "a full shoe, beside depleted ones": kept_by_shoes,
            "the last shoe": depleted[-1] is await solver.solution(one_deck, shoes[-1]),
            "the last rules": others[-1] is await solver.solution(MANY[-1]),
            "the first shoe": depleted[0] is await solver.solution(one_deck, shoes[0]),
            "the first rules": others[0] is await solver.solution(MANY[1]),
        }

    assert [name for name, kept in with_solver(scenario).items() if not kept] == [
        "the first shoe",
        "the first rules",
    ]


def test_a_full_long_lane_refuses_odds_but_holds_up_no_advice(pipe):
    async def scenario(solver):
        held = asyncio.create_task(solver.long_lane.run(Path.read_text, pipe))
        waiting = MANY[: limits.LONG_JOBS_WAITING]
        asking = [asyncio.create_task(solver.solution(rules)) for rules in waiting]
        advice = await solver.advice(position_of(played(rules_of(), "7").round))
        with pytest.raises(LaneFullError):
            await solver.solution(MANY[-1])

        for task in asking:
            task.cancel()
        await asyncio.to_thread(pipe.write_text, "")
        await held
        return advice.best, (await solver.solution(MANY[-1])).exact

    assert with_solver(scenario) == ("hit", True)
