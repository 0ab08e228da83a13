"""From the evs of moves to a chart, in which one list of moves must serve several decisions."""

from collections import defaultdict
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import INSURANCE_ROW, column_name, own_row, rows_of
from blackjack_service.states.hands import CODE, MOVES, Bools, Floats, Ints
from blackjack_service.states.space import StateSpace

FilledChart = dict[str, dict[str, list[Move]]]

SOMETIMES_CLOSED = (Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
_ROW_ORDER = ("hard", "soft", "pair", "ace on", INSURANCE_ROW)


class _Orders(NamedTuple):
    """Every order in which a cell could list the moves of a row's decision points."""

    is_open: Bools  # by point and move
    codes: Ints  # by order and place
    made: Ints  # by order and point: the code of the first open move
    cells: list[list[Move]]  # each order, cut off where no later move could be played


def fill_chart(space: StateSpace, weights: Floats, evs: Floats) -> FilledChart:
    """`weights` is by point and column, and `evs` by those and move."""
    points_of_row: dict[str, list[int]] = defaultdict(list)
    for number, point in enumerate(space.points):
        points_of_row[own_row(space, point)].append(number)
    # A total that only a pair makes, such as hard 4, still gets its row, for when it cannot split.
    for number, point in enumerate(space.points):
        points_of_row.setdefault(rows_of(space, point)[-1], [number])

    evs = evs.round(12)  # so that noise breaks no tie
    ace_last = [*range(1, space.columns), 0]
    chart: FilledChart = {}
    for row in sorted(points_of_row, key=_place_of_row):
        points, may_split = points_of_row[row], row.startswith("pair")
        open_moves = tuple(
            tuple(move for move in space.points[n].moves if may_split or move is not Move.SPLIT)
            for n in points
        )
        cells = _best_cells(_orders_of(open_moves), weights[points], evs[points])
        columns = [0] if row == INSURANCE_ROW else ace_last
        chart[row] = {column_name(space, column): cells[column] for column in columns}
    return chart


def _best_cells(orders: _Orders, weights: Floats, evs: Floats) -> list[list[Move]]:
    """By column, the order of moves that loses least over a row's points."""
    evs = np.where(orders.is_open[:, None], evs, -np.inf)
    points, columns = map(np.arange, weights.shape)
    loss = (weights * (evs.max(axis=-1) - evs[points, :, orders.made])).sum(axis=1)

    # Of orders that lose the same, take the first by the evs at the row's usual point: the
    # commonest of those with the most open moves.
    open_count = orders.is_open.sum(axis=1, keepdims=True)
    usual = np.where(open_count == open_count.max(), weights, -np.inf).argmax(axis=0)
    rank = (-evs[usual, columns]).argsort(kind="stable").argsort()  # by column and move
    ranks_by_place = rank[:, orders.codes].transpose(2, 0, 1)
    best = np.lexsort([*ranks_by_place[::-1], loss.T])[:, 0]
    return [orders.cells[order].copy() for order in best]


@lru_cache(maxsize=256)
def _orders_of(open_moves: tuple[tuple[Move, ...], ...]) -> _Orders:
    """`open_moves` is by point."""
    is_open = np.array([[move in moves for move in MOVES] for moves in open_moves])
    codes = np.array(list(permutations(np.flatnonzero(is_open.any(axis=0)))))
    first_open = is_open[:, codes].argmax(axis=-1).T
    always_open = np.isin(codes, [CODE[move] for move in SOMETIMES_CLOSED], invert=True)
    lengths = 1 + np.maximum(first_open.max(axis=1), always_open.argmax(axis=1))
    cells = [[MOVES[code] for code in order[:n]] for order, n in zip(codes, lengths, strict=True)]
    return _Orders(is_open, codes, np.take_along_axis(codes, first_open, axis=1), cells)


def _place_of_row(row: str) -> tuple[int, int]:
    kind, _, total = row.rpartition(" ")
    return _ROW_ORDER.index(kind or row), int(total) if total.isdigit() else 11
