"""The right move at the counts on either side of each index, and what the others cost there."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.indices.by_count import EvsByCount
from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import Chart, column_name, plan_of
from blackjack_service.states.forms import Judgement, forms_by_row, judge
from blackjack_service.states.hands import Ints
from blackjack_service.states.plays import Play, moves_with_plays
from blackjack_service.states.space import StateSpace

COUNTS_ON_EACH_SIDE = 3


class NearIndex(NamedTuple):
    moves: tuple[Move, ...]  # those open in one form of the play's cell
    by_count: dict[int, Judgement]


def near_indices(
    space: StateSpace, chart: Chart, evs: EvsByCount, counts: range, plays: Sequence[Play]
) -> list[list[NearIndex]]:
    """For each play, the forms whose move changes at its index, under the chart and all `plays`."""
    plan, rows = plan_of(space, chart), forms_by_row(space)
    columns = {column_name(space, column): column for column in range(space.columns)}

    @cache
    def planned_in(row: str) -> Ints:
        """By point, column and count. Only this row's points are filled in."""
        planned = np.zeros((*plan.shape, len(counts)), np.intp)
        for point in (point for form in rows[row] for point in form.points):
            planned[point] = moves_with_plays(space, point, plan[point], plays, counts)
        return planned

    def near(play: Play) -> list[NearIndex]:
        index = play.counts.start if play.counts.stop == counts.stop else play.counts.stop
        row, column, at = rows[play.row], columns[play.column], index - counts.start
        planned = planned_in(play.row)[:, column]
        times, sums = evs.times[:, column], evs.sums[:, column]
        places = range(max(at - COUNTS_ON_EACH_SIDE, 0), min(at + COUNTS_ON_EACH_SIDE, len(counts)))
        return [
            NearIndex(
                form.moves,
                {
                    counts[place]: judge(
                        form, row, planned[:, place], times[:, place], sums[:, place]
                    )
                    for place in places
                    if times[form.points, place].sum() > 0
                },
            )
            for form in row
            if planned[form.points[0], at] != planned[form.points[0], at - 1]
            and times[form.points].any()
        ]

    return [near(play) for play in plays]
