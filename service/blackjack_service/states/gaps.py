"""Refusing a chart that has no move for a decision that it can reach."""

import numpy as np

from blackjack_service.states.charts import column_name, rows_of
from blackjack_service.states.hands import Bools
from blackjack_service.states.space import StateSpace

_GAPS_NAMED = 5


class ChartGapError(ValueError):
    """A chart can reach a situation for which it has no move."""


def refuse_gaps(space: StateSpace, gaps: Bools) -> None:
    """`gaps` is by decision point and column. The error names the first few cells."""
    cells: dict[str, str] = {}
    for number, column in np.argwhere(gaps).tolist():
        point = space.points[number]
        rows = " or ".join(f"`{row}`" for row in rows_of(space, point))
        cell = f"row {rows}, column `{column_name(space, column)}`"
        cells.setdefault(cell, f"{cell} (open: {', '.join(point.moves)})")
    if cells:
        named = "; ".join(list(cells.values())[:_GAPS_NAMED])
        more = f"; and {len(cells) - _GAPS_NAMED} more" if len(cells) > _GAPS_NAMED else ""
        raise ChartGapError(f"The chart has no open move for {named}{more}.")
