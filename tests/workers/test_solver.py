"""Solving is shared, bounded, and off the event loop."""

import asyncio
import os
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from blackjack_service.odds.positions import position_of
from blackjack_service.workers import solver as limits
from blackjack_service.workers.fair_queue import QueueFullError
from blackjack_service.workers.solver import Solver
from tests.deals import played, rules_of

pytestmark = pytest.mark.usefixtures("own_workers")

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


def test_other_rules_and_shoes_do_not_evict_a_preset(monkeypatch):
    one_deck = rules_of(decks=1, aces="low")
    shoes = [(aces, twos, *[3] * 7, n) for aces in (0, 1) for twos in (0, 1) for n in range(2)]

    async def scenario(solver):
        preset, full_shoe = await solver.solution(rules_of()), await solver.solution(one_deck)
        depleted = [await solver.solution(one_deck, shoe) for shoe in shoes]
        kept_by_shoes = full_shoe is await solver.solution(one_deck)
        others = [await solver.solution(rules) for rules in MANY[1:9]]
        return {
            "the preset": preset is await solver.solution(rules_of()),
            "a full shoe, beside depleted ones": kept_by_shoes,
            "the last shoe": depleted[-1] is await solver.solution(one_deck, shoes[-1]),
            "the last rules": others[-1] is await solver.solution(MANY[8]),
            "the first shoe": depleted[0] is await solver.solution(one_deck, shoes[0]),
            "the first rules": others[0] is await solver.solution(MANY[1]),
        }

    monkeypatch.setattr(limits, "LARGE_RESULTS_KEPT", 6)
    assert [name for name, kept in with_solver(scenario).items() if not kept] == [
        "the first shoe",
        "the first rules",
    ]


def test_any_function_can_be_shared_and_cached():
    async def scenario(solver):
        shared = await asyncio.gather(*(solver.cached(os.urandom, 16) for _ in range(3)))
        return [*shared, await solver.cached(os.urandom, 16), await solver.cached(bytes, 16)]

    *random, zeros = with_solver(scenario)
    assert (len(set(random)), zeros) == (1, bytes(16))


def test_a_full_long_lane_refuses_odds_but_holds_up_no_advice(pipe, monkeypatch):
    async def scenario(solver):
        held = asyncio.create_task(solver.long_lane.run(Path.read_text, pipe))
        waiting = MANY[: limits.JOBS_WAITING]
        asking = [asyncio.create_task(solver.solution(rules)) for rules in waiting]
        advice = await solver.advice(position_of(played(rules_of(), "7").round))
        with pytest.raises(QueueFullError):
            await solver.solution(MANY[-1])

        for task in asking:
            task.cancel()
        await asyncio.to_thread(pipe.write_text, "")
        await held
        return advice.best, (await solver.solution(MANY[-1])).exact

    monkeypatch.setattr(limits, "JOBS_WAITING", 4)
    assert with_solver(scenario) == ("hit", True)


def test_a_solver_process_starts_without_building_the_apis_models():
    imports = "import sys, blackjack_service.odds.solution; sys.exit('pydantic' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", imports]).returncode == 0
