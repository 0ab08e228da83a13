"""From the evs of moves to a chart, in which one list of moves must serve several decisions."""

from collections import defaultdict
from itertools import permutations
from typing import NamedTuple

import numpy as np

from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import INSURANCE_ROW, column_name, own_row, rows_of
from blackjack_service.states.hands import CODE, Floats
from blackjack_service.states.space import StateSpace

FilledChart = dict[str, dict[str, list[Move]]]

SOMETIMES_CLOSED = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_ROW_ORDER = ("hard", "soft", "pair", "ace on", INSURANCE_ROW)


class _Case(NamedTuple):
    """One of the decision points that share a cell."""

    weight: float
    evs: dict[Move, float]


def fill_chart(space: StateSpace, weights: Floats, evs: Floats) -> FilledChart:
    """`weights` is by point and column, and `evs` by those and move."""
    points_of_row: dict[str, list[int]] = defaultdict(list)
    for number, point in enumerate(space.points):
        points_of_row[own_row(space, point)].append(number)
    # A total that only a pair makes, such as hard 4, still gets its row, for when it cannot split.
    for number, point in enumerate(space.points):
        points_of_row.setdefault(rows_of(space, point)[-1], [number])

    weight_at, ev_at = weights.tolist(), evs.round(12).tolist()  # so that noise breaks no tie
    chart: FilledChart = {}
    for row in sorted(points_of_row, key=_place_of_row):
        chart[row] = {}
        for column in [0] if row == INSURANCE_ROW else np.roll(range(space.columns), -1).tolist():
            cases = [
                _Case(
                    weight_at[number][column],
                    {
                        move: ev_at[number][column][CODE[move]]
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
    # In a fixed order, so that every process breaks a tie the same way.
    listed = [move for move in Move if any(move in case.evs for case in cases)]
    moves = sorted(listed, key=lambda move: -usual.evs.get(move, -np.inf))

    def cut(order: tuple[Move, ...]) -> tuple[Move, ...]:
        needed = max(order.index(_first_open(order, case)) for case in cases)
        always_open = next(n for n, move in enumerate(order) if move not in SOMETIMES_CLOSED)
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
