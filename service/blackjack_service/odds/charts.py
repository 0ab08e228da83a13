"""Charts: `{row: {column: [moves]}}`, of which the first open move is played."""

from collections.abc import Mapping, Sequence

import numpy as np

from blackjack_service.odds.spots import Layout, Spot
from blackjack_service.odds.states import CODE, NONE, Ints, Shape
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move

Chart = Mapping[str, Mapping[str, Sequence[Move]]]

INSURANCE_ROW = "insurance"


def value_name(value: int) -> str:
    return "A" if value == 1 else str(value)


def column_name(layout: Layout, column: int) -> str:
    return value_name(column + 1) if layout.dealer.shows_card else "none"


def total_row(shape: Shape) -> str:
    kind = "ace on" if shape.awaits_ace else "soft" if shape.soft else "hard"
    return f"{kind} {shape.total}"


def rows_of(layout: Layout, spot: Spot) -> tuple[str, ...]:
    """The rows that may decide a spot, in the order that they are asked."""
    shape = layout.shape(spot)
    if spot.moves == INSURANCE_CHOICE:
        return (INSURANCE_ROW,)
    if pair := layout.pair(shape):
        return (f"pair {value_name(pair)}", total_row(shape))
    return (total_row(shape),)


def own_row(layout: Layout, spot: Spot) -> str:
    """The row that a spot is listed under: a pair has one only where pairs can split."""
    return rows_of(layout, spot)[0 if layout.rules.max_hands > 1 else -1]


def plan_of(layout: Layout, chart: Chart) -> Ints:
    """The chart's move for each spot and column, and NONE where it has none."""
    chart = {INSURANCE_ROW: {"A": [Move.DECLINE_INSURANCE]}, **chart}
    plan = np.full((len(layout.spots), layout.columns), NONE)
    for number, spot in enumerate(layout.spots):
        rows = [chart.get(row, {}) for row in rows_of(layout, spot)]
        for column in range(layout.columns):
            name = column_name(layout, column)
            listed = (move for row in rows for move in row.get(name, ()))
            plan[number, column] = next((CODE[m] for m in listed if m in spot.moves), NONE)
    return plan
