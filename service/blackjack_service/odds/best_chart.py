"""The best chart, and what each move of a bot costs against the best that a bot can do.

The hands that share a cell can differ, on a finite shoe or under `charlie`, so each is weighted by
how often the chart reaches it. This is policy iteration: the chart is improved until it stops
changing.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.analysis import INSURE, Analysis, Valuation
from blackjack_service.odds.chart_cells import FilledChart, fill_chart
from blackjack_service.odds.lattice import SPLIT, STAND
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.charts import plan_of
from blackjack_service.states.hands import MOVES, NONE, Floats, Ints
from blackjack_service.states.space import StateSpace

STRAY = 1e-6  # the chance of an unplanned move, so that cells that good play avoids are filled
_OUT_OF_REACH = 1e-150  # the weight of hands that the shoe lacks the cards to make
_MOST_ITERATIONS = 10  # a full shoe takes two to four


class BestChart(NamedTuple):
    chart: FilledChart
    plan: Ints
    bot_plan: Ints  # the same as `plan`, except under `charlie`: a bot sees the number of cards
    costs: Floats  # by point, column and move: the ev that a move gives up against `bot_plan`


class _Iteration(NamedTuple):
    plan: Ints
    chart: FilledChart  # empty if the plan was not made from a chart
    evs: Floats  # by point, column and move: what the plan was chosen from


def find_best_chart(analysis: Analysis, best_play: Valuation) -> BestChart:
    for_chart = for_bot = _iterate(analysis, best_play, _choose_by_cell)
    if analysis.space.rules.charlie:
        for_bot = _iterate(analysis, best_play, _choose_by_point)
    planned = np.take_along_axis(for_bot.evs, for_bot.plan[..., None], axis=-1)
    costs = np.maximum(planned - for_bot.evs, 0)
    return BestChart(for_chart.chart, for_chart.plan, for_bot.plan, costs)


def _iterate(
    analysis: Analysis,
    valuation: Valuation,
    choose: Callable[[StateSpace, Floats, Floats], _Iteration],
) -> _Iteration:
    plan, tried = _always_stand(analysis.space), []
    for _ in range(_MOST_ITERATIONS):
        tried.append(choose(analysis.space, *point_evs(analysis, valuation, plan)))
        previous, plan = plan, tried[-1].plan
        if np.array_equal(plan, previous):
            return tried[-1]
        valuation = analysis.value(plan, resplit_where_it_pays=True)
    # The hands of one cell can disagree so much that the plan never stops changing.
    return max(tried, key=lambda iteration: analysis.value(iteration.plan).ev)


def _choose_by_cell(space: StateSpace, weights: Floats, evs: Floats) -> _Iteration:
    chart = fill_chart(space, weights, evs)
    return _Iteration(plan_of(space, chart), chart, evs)


def _choose_by_point(space: StateSpace, _weights: Floats, evs: Floats) -> _Iteration:
    is_open = space.decision[:, None] != NONE
    return _Iteration(np.where(is_open, evs.round(12), -np.inf).argmax(axis=-1), {}, evs)


def point_evs(analysis: Analysis, valuation: Valuation, plan: Ints) -> tuple[Floats, Floats]:
    """How often each point and column comes up, and the mean ev of each move there."""
    space = analysis.space
    reach = analysis.reach(plan, STRAY)
    weights = analysis.frequency(reach)
    sums = np.zeros((*weights.shape, len(MOVES)))
    for hand, weight, played in zip(analysis.hands, reach, valuation.by_hand, strict=True):
        for move, by_node in played.of_move.items():
            sums[..., move] += hand.by_point(weight * by_node)
    openings = analysis.openings
    np.add.at(sums[..., INSURE], openings.insurance_points, openings.insurance_gain)
    evs = sums / np.where(weights > 0, weights, np.inf)[..., None]

    # Resplits have no nodes of their own. They are rare, so they get a tiny weight.
    for (node, split), played in zip(analysis.splits.items(), valuation.by_hand[1:], strict=True):
        for number, point in enumerate(space.points):
            if point.state == split.paired_state and Move.SPLIT in point.moves:
                for move, by_node in played.of_move.items():
                    evs[number, :, move] = by_node[:, 0, split.paired_node]
                with_split = split.best_ev(played, point.hands + 1, point.waiting + 2)
                without = split.best_ev(played, point.hands, point.waiting)
                evs[number, :, SPLIT] = with_split - without
                weights[number] = STRAY**3 * (reach[0][:, 0, node] > 0)

    if any(analysis.removed):
        out_of_reach = weights <= 0
        endless_weights, endless_evs = _on_an_endless_deck(space.rules)
        weights[out_of_reach] = _OUT_OF_REACH * endless_weights[out_of_reach]
        evs[out_of_reach] = endless_evs[out_of_reach]
    return weights, evs


@lru_cache(maxsize=8)
def _on_an_endless_deck(rules: Rules) -> tuple[Floats, Floats]:
    """For the cells that a shoe lacks the cards to reach, since a chart must still fill them."""
    analysis = Analysis(replace(rules, decks=None))
    return point_evs(analysis, analysis.value(None), _always_stand(analysis.space))


def _always_stand(space: StateSpace) -> Ints:
    return np.full((len(space.points), space.columns), STAND)
