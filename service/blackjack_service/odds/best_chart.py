"""The best chart, and what each move costs against it.

On a finite shoe the hands that share a cell differ a little, so each counts by how often the chart
itself gets there. The chart is improved until it stops changing.
"""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.analysis import INSURE, Analysis, Valuation
from blackjack_service.odds.lattice import SPLIT, STAND
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.charts import INSURANCE_ROW, column_name, own_row, plan_of, rows_of
from blackjack_service.states.hands import CODE, Floats, Ints
from blackjack_service.states.space import StateSpace

_STRAY = 1e-6  # weighs the hands that good play never meets, so that their cells are filled too
_NEXT_TO_NOTHING = 1e-150
_MOST_ROUNDS = 6
_SOMETIMES_CLOSED = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_ROW_ORDER = ("hard", "soft", "pair", "ace on", INSURANCE_ROW)


class BestChart(NamedTuple):
    chart: dict[str, dict[str, list[Move]]]
    plan: Ints
    costs: Floats  # (point, column, move): the ev that a move gives up against the chart's


class _Case(NamedTuple):
    """A point that a cell must decide."""

    weight: float
    evs: dict[Move, float]


def find_best_chart(analysis: Analysis, best_play: Valuation) -> BestChart:
    space, valuation = analysis.space, best_play
    plan = _always_stand(space)
    for _ in range(_MOST_ROUNDS):
        weights, evs = _point_evs(analysis, valuation, plan)
        chart = _fill_chart(space, weights, evs)
        previous, plan = plan, plan_of(space, chart)
        if np.array_equal(plan, previous):
            break
        valuation = analysis.value(plan, resplit_where_it_pays=True)
    planned = np.take_along_axis(evs, plan[..., None], axis=-1)
    return BestChart(chart, plan, np.maximum(planned - evs, 0))


def _point_evs(analysis: Analysis, valuation: Valuation, plan: Ints) -> tuple[Floats, Floats]:
    """How often each point and column comes up, and the mean ev of each move there."""
    space = analysis.space
    reach = analysis.reach(plan, _STRAY)
    weights = analysis.frequency(reach)
    hands = zip(reach, valuation.by_hand, strict=True)
    sums = analysis.by_point([np.einsum("csn,mcsn->mcn", r, evs.of_move) for r, evs in hands])
    openings = analysis.openings
    np.add.at(sums[..., INSURE], openings.insurance_points, openings.insurance_gain)
    evs = sums / np.where(weights > 0, weights, np.inf)[..., None]

    # Resplits have no nodes of their own. They are rare, so they weigh next to nothing.
    for (node, split), played in zip(analysis.splits.items(), valuation.by_hand[1:], strict=True):
        for number, point in enumerate(space.points):
            if point.state == split.paired_state and Move.SPLIT in point.moves:
                evs[number] = played.of_move[..., 0, split.paired_node].T
                with_split = split.best_ev(played, point.hands + 1, point.waiting + 2)
                without = split.best_ev(played, point.hands, point.waiting)
                evs[number, :, SPLIT] = with_split - without
                weights[number] = _STRAY**3 * (reach[0][:, 0, node] > 0)

    if any(analysis.removed):
        out_of_reach = weights <= 0
        endless_weights, endless_evs = _on_an_endless_deck(space.rules)
        weights[out_of_reach] = _NEXT_TO_NOTHING * endless_weights[out_of_reach]
        evs[out_of_reach] = endless_evs[out_of_reach]
    return weights, evs


@lru_cache(maxsize=8)
def _on_an_endless_deck(rules: Rules) -> tuple[Floats, Floats]:
    """For the cells that a shoe lacks the cards to reach, since a chart must still fill them."""
    analysis = Analysis(replace(rules, decks=None))
    return _point_evs(analysis, analysis.value(None), _always_stand(analysis.space))


def _always_stand(space: StateSpace) -> Ints:
    return np.full((len(space.points), space.columns), STAND)


def _fill_chart(
    space: StateSpace, weights: Floats, evs: Floats
) -> dict[str, dict[str, list[Move]]]:
    points_of_row: dict[str, list[int]] = defaultdict(list)
    for number, point in enumerate(space.points):
        points_of_row[own_row(space, point)].append(number)
    # A total that only a pair makes, such as hard 4, still gets its row, for when it cannot split.
    for number, point in enumerate(space.points):
        points_of_row.setdefault(rows_of(space, point)[-1], [number])

    chart: dict[str, dict[str, list[Move]]] = {}
    for row in sorted(points_of_row, key=_place_of_row):
        chart[row] = {}
        for column in [0] if row == INSURANCE_ROW else np.roll(range(space.columns), -1).tolist():
            cases = [
                _Case(
                    float(weights[number, column]),
                    {
                        move: float(evs[number, column, CODE[move]])
                        for move in space.points[number].moves
                        if move is not Move.SPLIT or row.startswith("pair")
                    },
                )
                for number in points_of_row[row]
            ]
            chart[row][column_name(space, column)] = _best_cell(cases)
    return chart


def _best_cell(cases: list[_Case]) -> list[Move]:
    """The order of moves that loses least, cut off where no later move could be played."""
    usual = max(cases, key=lambda case: (len(case.evs), case.weight))
    moves = sorted(
        {m for case in cases for m in case.evs}, key=lambda m: -usual.evs.get(m, -np.inf)
    )

    def cut(order: tuple[Move, ...]) -> tuple[Move, ...]:
        needed = max(order.index(_first_open(order, case)) for case in cases)
        always_open = next(n for n, move in enumerate(order) if move not in _SOMETIMES_CLOSED)
        return order[: max(needed, always_open) + 1]

    def loss(order: tuple[Move, ...]) -> float:
        return sum(c.weight * (max(c.evs.values()) - c.evs[_first_open(order, c)]) for c in cases)

    by_ev = tuple(moves)
    return list(cut(by_ev if loss(by_ev) == 0 else min(permutations(moves), key=loss)))


def _first_open(order: tuple[Move, ...], case: _Case) -> Move:
    return next(move for move in order if move in case.evs)


def _place_of_row(row: str) -> tuple[int, int]:
    kind, _, total = row.rpartition(" ")
    return _ROW_ORDER.index(kind or row), int(total) if total.isdigit() else 11
