"""The jobs that make up a set of indices."""

import asyncio
from typing import NamedTuple

import numpy as np

from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_service.bulk.engine.counts import Counter, Counting
from blackjack_service.odds.indices.by_count import CountingMethod, evs_by_count
from blackjack_service.odds.indices.near import NearIndex, near_indices
from blackjack_service.odds.indices.selection import Index, select_plays
from blackjack_service.odds.indices.skewed_shoes import SKEWS, SkewedShoe, Tags, solve_skewed_shoe
from blackjack_service.rules.options import Rules
from blackjack_service.rules.table.shuffles import cut_card
from blackjack_service.states.charts import Chart
from blackjack_service.states.space import state_space
from blackjack_service.workers.solver import Solver


class Wanted(NamedTuple):
    bets: list[float]  # at each of ALL_COUNTS
    top: int
    near: bool


Found = list[tuple[Index, list[NearIndex] | None]]


async def skewed_shoe(solver: Solver, rules: Rules, tags: Tags, skew: float) -> SkewedShoe:
    plan = (await solver.solution(rules)).best.plan
    return await solver.cached(_solve, rules, tags, tuple(map(tuple, plan.tolist())), skew)


async def find_indices(solver: Solver, rules: Rules, counting: Counting, wanted: Wanted) -> Found:
    shoes = await asyncio.gather(*(skewed_shoe(solver, rules, counting.tags, s) for s in SKEWS))
    chart = (await solver.solution(rules)).best.chart
    return await solver.long_lane.run(_select, rules, counting, chart, shoes, wanted)


def _solve(rules: Rules, tags: Tags, plan: tuple[tuple[int, ...], ...], skew: float) -> SkewedShoe:
    """The plan comes as tuples, which the cache can hash."""
    return solve_skewed_shoe(rules, tags, np.array(plan), skew)


def _select(
    rules: Rules, counting: Counting, chart: Chart, shoes: list[SkewedShoe], wanted: Wanted
) -> Found:
    assert rules.decks, "an endless deck cannot be counted"
    space, cut = state_space(rules), cut_card(rules.decks, counting.penetration)
    method = CountingMethod(counting.tags, cut, ALL_COUNTS, Counter(counting, rules.decks).count)
    evs = evs_by_count(space, method, shoes)
    indices = select_plays(space, chart, evs.sums, ALL_COUNTS, np.array(wanted.bets))[: wanted.top]
    if not wanted.near:
        return [(index, None) for index in indices]
    near = near_indices(space, chart, evs, ALL_COUNTS, [index.play for index in indices])
    return list(zip(indices, near, strict=True))
