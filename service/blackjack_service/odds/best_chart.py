"""The best chart, and what each move costs against it.

On a finite shoe the hands that share a cell differ a little, so each counts by how often the chart
itself gets there. The chart is improved until it stops changing.
"""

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
from blackjack_service.states.hands import MOVES, Floats, Ints
from blackjack_service.states.space import StateSpace

_STRAY = 1e-6  # weighs the hands that good play never meets, so that their cells are filled too
_OUT_OF_REACH = 1e-150  # weighs the hands that no play meets, for want of the cards
_MOST_ROUNDS = 10  # a full shoe takes two to four


class BestChart(NamedTuple):
    chart: FilledChart
    plan: Ints
    costs: Floats  # (point, column, move): the ev that a move gives up against the chart's


def find_best_chart(analysis: Analysis, best_play: Valuation) -> BestChart:
    space, valuation = analysis.space, best_play
    plan = _always_stand(space)
    tried = []
    for _ in range(_MOST_ROUNDS):
        weights, evs = _point_evs(analysis, valuation, plan)
        chart = fill_chart(space, weights, evs)
        previous, plan = plan, plan_of(space, chart)
        planned = np.take_along_axis(evs, plan[..., None], axis=-1)
        tried.append(BestChart(chart, plan, np.maximum(planned - evs, 0)))
        if np.array_equal(plan, previous):
            return tried[-1]
        valuation = analysis.value(plan, resplit_where_it_pays=True)
    # In a lopsided shoe, the hands of one cell can disagree so much that it never settles.
    return max(tried, key=lambda found: analysis.value(found.plan).ev)


def _point_evs(analysis: Analysis, valuation: Valuation, plan: Ints) -> tuple[Floats, Floats]:
    """How often each point and column comes up, and the mean ev of each move there."""
    space = analysis.space
    reach = analysis.reach(plan, _STRAY)
    weights = analysis.frequency(reach)
    sums = np.zeros((*weights.shape, len(MOVES)))
    for hand, weight, played in zip(analysis.hands, reach, valuation.by_hand, strict=True):
        for move, by_node in played.of_move.items():
            sums[..., move] += hand.by_point(weight * by_node)
    openings = analysis.openings
    np.add.at(sums[..., INSURE], openings.insurance_points, openings.insurance_gain)
    evs = sums / np.where(weights > 0, weights, np.inf)[..., None]

    # Resplits have no nodes of their own. They are rare, so they weigh next to nothing.
    for (node, split), played in zip(analysis.splits.items(), valuation.by_hand[1:], strict=True):
        for number, point in enumerate(space.points):
            if point.state == split.paired_state and Move.SPLIT in point.moves:
                for move, by_node in played.of_move.items():
                    evs[number, :, move] = by_node[:, 0, split.paired_node]
                with_split = split.best_ev(played, point.hands + 1, point.waiting + 2)
                without = split.best_ev(played, point.hands, point.waiting)
                evs[number, :, SPLIT] = with_split - without
                weights[number] = _STRAY**3 * (reach[0][:, 0, node] > 0)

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
    return _point_evs(analysis, analysis.value(None), _always_stand(analysis.space))


def _always_stand(space: StateSpace) -> Ints:
    return np.full((len(space.points), space.columns), STAND)
