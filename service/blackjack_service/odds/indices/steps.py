"""How the best moves for one cell of a chart change as the count rises or falls.

Each change is a *step*, and becomes a play. A step names the best moves for the whole cell, so its
play is right by itself: it says `surrender/stand`, never a `stand` that holds only where surrender
is closed.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.chart_cells import SOMETIMES_CLOSED
from blackjack_service.rules.moves import Move
from blackjack_service.states.hands import CODE, Floats

Cell = tuple[Move, ...]  # the first move that is open is played


class Decision(NamedTuple):
    """One of the decision points that share a cell."""

    moves: tuple[Move, ...]
    evs: Floats  # by count and move, weighted by how often each count is met


class Step(NamedTuple):
    threshold: int  # the play's index
    counts: range  # from the threshold up, or below it
    cell: Cell
    replaces: Cell  # that of the step before, or the chart's
    gain: float  # over the cell that it replaces

    @property
    def moves(self) -> Cell:
        """The cell, without the fallbacks that the replaced cell would supply anyway."""
        for length in range(1, len(self.cell)):
            own = self.cell[:length]
            if self.cell[length:] == tuple(move for move in self.replaces if move not in own):
                return own
        return self.cell


def steps_of(chart_cell: Cell, decisions: Sequence[Decision], counts: range) -> list[list[Step]]:
    """The steps as the count rises, and those as it falls. Each list goes away from the chart."""
    evs = {cell: _evs_under(cell, decisions) for cell in _possible_cells(decisions)}
    # The chart's cell may list moves that none of these hands would come to.
    of_chart = _evs_under(chart_cell, decisions)
    usual = next(cell for cell in evs if np.array_equal(evs[cell], of_chart))

    # Both lists start from the count that matters most among those where the chart is right.
    at_stake = np.sum([np.abs(each.evs) for each in decisions], axis=(0, 2))
    where_right = at_stake * (of_chart >= np.max([*evs.values()], axis=0))
    start = counts[int(np.argmax(where_right if where_right.any() else at_stake))]
    return [
        list(_steps_along(path, usual, evs, counts))
        for path in (range(start + 1, counts.stop), range(start - 1, counts.start - 1, -1))
    ]


def _steps_along(path: range, cell: Cell, evs: dict[Cell, Floats], counts: range) -> Iterator[Step]:
    """`path` has the counts still to be passed, in order."""
    while path:
        at = np.array(path) - counts.start
        changes = []  # the nearest is taken, and of those at one count, the best there
        for other in evs:
            # What the other cell gains if it is played from each count to the end of the path.
            gains = (evs[other] - evs[cell])[at][::-1].cumsum()
            if gains.max() > 0:
                first = len(path) - 1 - int(gains.argmax())
                changes.append((first, -evs[other][at[first]], other, float(gains.max())))
        if not changes:
            return
        first, _, better, gain = min(changes, key=lambda change: change[:2])
        if path.step > 0:
            yield Step(path[first], range(path[first], counts.stop), better, cell, gain)
        else:
            yield Step(path[first] + 1, range(counts.start, path[first] + 1), better, cell, gain)
        cell, path = better, path[first + 1 :]


def _possible_cells(decisions: Sequence[Decision]) -> Iterator[Cell]:
    """Shortest first, so that the simpler of two cells that play alike is chosen."""
    moves = [move for move in Move if any(move in each.moves for each in decisions)]
    optional = [move for move in moves if move in SOMETIMES_CLOSED]
    if Move.SPLIT in moves:  # a dealt pair has all its moves open, so it needs no fallback
        yield from ((move,) for move in moves)
        return
    for length in range(len(optional) + 1):
        for tried_first in permutations(optional, length):
            yield from ((*tried_first, last) for last in moves if last not in optional)


def _evs_under(cell: Cell, decisions: Sequence[Decision]) -> Floats:
    made = [(each.evs, next(move for move in cell if move in each.moves)) for each in decisions]
    by_count: Floats = np.sum([evs[:, CODE[move]] for evs, move in made], axis=0)
    return by_count
