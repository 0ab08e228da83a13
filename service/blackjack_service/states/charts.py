"""Charts: `{row: {column: [moves]}}`, of which the first open move is played."""

from collections.abc import Mapping, Sequence

import numpy as np

from blackjack_service.rules.moves import INSURANCE_CHOICE, Move
from blackjack_service.states.hands import CODE, NONE, Ints, Shape
from blackjack_service.states.space import DecisionPoint, StateSpace

Chart = Mapping[str, Mapping[str, Sequence[Move]]]

INSURANCE_ROW = "insurance"


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


def column_name(space: StateSpace, column: int) -> str:
    return value_name(column + 1) if space.dealer.shows_card else "none"


def total_row(shape: Shape) -> str:
    kind = "ace on" if shape.awaits_ace else "soft" if shape.soft else "hard"
    return f"{kind} {shape.total}"


def rows_of(space: StateSpace, point: DecisionPoint) -> tuple[str, ...]:
    """The rows that may decide a point, in the order that they are asked."""
    shape = space.shape(point)
    if point.moves == INSURANCE_CHOICE:
        return (INSURANCE_ROW,)
    if pair := space.pair(shape):
        return (f"pair {value_name(pair)}", total_row(shape))
    return (total_row(shape),)


def own_row(space: StateSpace, point: DecisionPoint) -> str:
    """The row that a point is listed under: a pair has one only where pairs can split."""
    return rows_of(space, point)[0 if space.rules.max_hands > 1 else -1]


def plan_of(space: StateSpace, chart: Chart) -> Ints:
    """The chart's move for each point and column, and NONE where it has none."""
    chart = {INSURANCE_ROW: {"A": [Move.DECLINE_INSURANCE]}, **chart}
    plan = np.full((len(space.points), space.columns), NONE)
    for number, point in enumerate(space.points):
        rows = [chart.get(row, {}) for row in rows_of(space, point)]
        for column in range(space.columns):
            name = column_name(space, column)
            listed = (move for row in rows for move in row.get(name, ()))
            plan[number, column] = next((CODE[m] for m in listed if m in point.moves), NONE)
    return plan
