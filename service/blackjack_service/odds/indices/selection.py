"""Listing the steps of every cell as plays, with the most valuable first.

A column's plays never affect another column.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import dropwhile
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.indices.steps import Decision, Step, steps_of
from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import Chart, column_name, plan_of, rows_of
from blackjack_service.states.hands import Floats, Ints
from blackjack_service.states.plays import Play, moves_with_plays
from blackjack_service.states.space import StateSpace

_ALWAYS_LISTED = range(-10, 11)
_LEAST_GAIN_BEYOND = 1e-6  # further out, an index is listed only if it gains this much


class Index(NamedTuple):
    play: Play
    gain: float  # over the chart and the plays before it


def select_plays(
    space: StateSpace, chart: Chart, evs: Floats, counts: range, bets: Floats
) -> list[Index]:
    """`evs` is by point, column, count and move, and is weighted by how often each is met.

    The `bets` at each count weight the gains. They never move an index.
    """
    plan = plan_of(space, chart)
    ranked = [
        entry
        for column in range(space.columns)
        for entry in _Column(
            space, chart, plan, column, evs[:, column], counts, bets
        ).ranked_plays()
    ]
    return [index for _, index in sorted(ranked, key=lambda entry: -entry[0])]


class _Column:
    def __init__(
        self,
        space: StateSpace,
        chart: Chart,
        plan: Ints,
        column: int,
        evs: Floats,
        counts: range,
        bets: Floats,
    ) -> None:
        self._space, self._plan, self._column = space, plan, column
        self._evs, self._counts, self._name = evs, counts, column_name(space, column)
        self._bets = bets
        self._cells = {row: tuple(c[self._name]) for row, c in chart.items() if self._name in c}
        self._points_of: dict[str, list[int]] = defaultdict(list)
        for point in np.flatnonzero(evs.any(axis=(1, 2))).tolist():
            for row in self._cells.keys() & rows_of(space, space.points[point]):
                self._points_of[row].append(point)
        # Each play, with those further out that take over from it and so must be tried first.
        self._overruled_by = dict(
            entry for row in sorted(self._points_of) for entry in self._plays_of(row)
        )

    def ranked_plays(self) -> list[tuple[float, Index]]:
        """Each with the gain to sort it by: its own, or that of a play that it must precede."""
        plays = self._plays_in_order()
        ranked: list[tuple[float, Index]] = []
        while plays:
            play = plays.pop()
            gain = self._gain(play, after=plays)
            later = [rank for rank, index in ranked if self._overlap(play, index.play)]
            overrules = any(play in self._overruled_by[index.play] for _, index in ranked)
            if gain > 0 or (overrules and self._has_a_bet(play)):
                ranked.insert(0, (max([gain, *later]), Index(play, gain)))
        return ranked

    def _plays_in_order(self) -> list[Play]:
        """Next comes the play that adds most, unless one that overrules it is still to come."""
        plays: list[Play] = []
        gains = {play: self._gain(play, after=plays) for play in self._overruled_by}
        while gains:
            play = max(gains, key=gains.__getitem__)
            while to_come := [other for other in self._overruled_by[play] if other in gains]:
                play = to_come[-1]
            plays.append(play)
            gains = {
                other: self._gain(other, after=plays) if self._overlap(play, other) else gain
                for other, gain in gains.items()
                if other != play
            }
        return plays

    def _plays_of(self, row: str) -> Iterator[tuple[Play, list[Play]]]:
        """Each of a row's plays, with those that overrule it."""
        if not (decisions := self._decisions_of(row)):
            return
        for steps in steps_of(self._cells[row], decisions, self._counts):
            if self._plays_as_its_total(row):  # then the total's plays serve, until it is split
                steps = list(dropwhile(lambda step: step.cell != (Move.SPLIT,), steps))
            listed = [(Play(row, self._name, s.counts, s.moves), s) for s in steps if _listed(s)]
            for at, (play, _) in enumerate(listed):
                further = listed[at + 1 :]
                yield play, [p for p, s in further if s.cell[: len(play.moves)] != play.moves]

    def _decisions_of(self, row: str) -> list[Decision]:
        """Those that a reader takes the row to mean: `10` includes 5,5, but `16` is not 8,8."""
        decisions = []
        for number in self._points_of[row]:
            point = self._space.points[number]
            own_row = next(r for r in rows_of(self._space, point) if r in self._cells)
            if row.startswith("pair"):
                if Move.SPLIT in point.moves:
                    decisions.append(Decision(point.moves, self._evs[number]))
            elif own_row == row or self._plays_as_its_total(own_row):
                moves = tuple(move for move in point.moves if move is not Move.SPLIT)
                decisions.append(Decision(moves, self._evs[number]))
        return decisions

    def _plays_as_its_total(self, row: str) -> bool:
        """Whether this is a pair whose first move in the chart is that of its total."""
        total = rows_of(self._space, self._space.points[self._points_of[row][0]])[-1]
        return row != total and self._cells[row][0] == self._cells[total][0]

    def _has_a_bet(self, play: Play) -> bool:
        return bool(self._bets[np.array(play.counts) - self._counts.start].any())

    def _gain(self, play: Play, after: list[Play]) -> float:
        gains = (
            self._evs_under(point, [*after, play]) - self._evs_under(point, after)
            for point in self._points_of[play.row]
        )
        return sum(float((by_count * self._bets).sum()) for by_count in gains)

    def _evs_under(self, point: int, plays: list[Play]) -> Floats:
        moves = moves_with_plays(self._space, point, self._plan[point], plays, self._counts)
        evs: Floats = self._evs[point, np.arange(len(self._counts)), moves[self._column]]
        return evs

    def _overlap(self, play: Play, other: Play) -> bool:
        share_hands = set(self._points_of[play.row]) & set(self._points_of[other.row])
        return bool(share_hands and set(play.counts) & set(other.counts))


def _listed(step: Step) -> bool:
    return step.threshold in _ALWAYS_LISTED or step.gain > _LEAST_GAIN_BEYOND
