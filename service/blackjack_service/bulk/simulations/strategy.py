"""A chart, and the plays that depart from it at some counts, as one array of moves."""

import json
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_service.bulk.engine.dealing import Rounds
from blackjack_service.bulk.engine.lasting_shoes import LastingShoes
from blackjack_service.bulk.engine.rows import Array, look_up, where
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.charts import INSURANCE_ROW, Chart, column_name, plan_of, rows_of
from blackjack_service.states.gaps import refuse_gaps
from blackjack_service.states.hands import CODE, NONE, Bools, Ints
from blackjack_service.states.plays import Play, moves_with_plays
from blackjack_service.states.space import StateSpace, state_space


class UnknownCellError(ValueError):
    """A play names a cell that the rules lack. `args` are its position, its field and the fault."""


class Strategy:
    def __init__(self, space: StateSpace, chart: Chart, plays: Sequence[Play]) -> None:
        self._columns = np.int16(space.columns)
        self.plan = _moves_by_count(space, chart, plays)  # by point, column and count
        self._by_count = self.plan.reshape(-1, len(ALL_COUNTS))
        # Most cells do not depend on the count, and there it is not worked out.
        fixed = (self._by_count == self._by_count[:, :1]).all(axis=1)
        self._fixed = np.where(fixed, self._by_count[:, 0], np.int8(NONE))

    def moves(self, rounds: Rounds, shoes: LastingShoes, rows: Ints) -> Array:
        cells = rounds.point.take(rows) * self._columns + rounds.column.take(rows)
        moves = self._fixed.take(cells)
        if (by_count := where(moves == NONE)).size:
            counts = shoes.count_now(rows.take(by_count))
            moves[by_count] = look_up(
                self._by_count, cells.take(by_count), counts - ALL_COUNTS.start
            )
        return moves


def strategy_of(rules: Rules, chart: Chart, plays: tuple[Play, ...]) -> Strategy:
    """Cached, since a long run comes as many requests."""
    return _cached_strategy(rules, json.dumps(chart), plays)


@lru_cache(maxsize=8)
def _cached_strategy(rules: Rules, chart_json: str, plays: tuple[Play, ...]) -> Strategy:
    return Strategy(state_space(rules), json.loads(chart_json), plays)


def _moves_by_count(space: StateSpace, chart: Chart, plays: Sequence[Play]) -> Array:
    """The code of a move for each decision point, column and count that play can reach."""
    _refuse_unknown_cells(space, plays)
    by_point = [
        moves_with_plays(space, point, planned, plays, ALL_COUNTS)
        for point, planned in enumerate(plan_of(space, chart))
    ]
    strategy = np.array(by_point, np.int8)
    refuse_gaps(space, _gaps(space, strategy))
    return strategy


def _refuse_unknown_cells(space: StateSpace, plays: Sequence[Play]) -> None:
    """One list of plays must suit many sets of rules, so a row is allowed where its move is not."""
    rows = {row for point in space.points for row in rows_of(space, point)}
    rows |= {INSURANCE_ROW, "hard 21", "soft 21"}
    columns = [column_name(space, column) for column in range(space.columns)]
    for position, play in enumerate(plays):
        if play.row not in rows:
            raise UnknownCellError(position, "row", f"these rules have no move on `{play.row}`")
        known = ["A"] if play.row == INSURANCE_ROW and "A" in columns else columns
        if play.column not in known:
            fault = f"`{play.row}` has no column `{play.column}` here: use {', '.join(known)}"
            raise UnknownCellError(position, "column", fault)


def _gaps(space: StateSpace, strategy: Array) -> Bools:
    """By point and column, where play can arrive and find no move."""
    reached = np.zeros(strategy.shape[:2], bool)
    for column in range(space.columns):
        reached[list(_points_reached(space, strategy[:, column])), column] = True
        if space.dealer.offers_insurance[column]:
            reached[space.insurance_point[space.insurance_point != NONE], column] = True
    gaps: Bools = reached & (strategy == NONE).any(axis=-1)
    return gaps


def _points_reached(space: StateSpace, moves: Array) -> set[int]:
    player, points = space.player, set()
    unexplored = [(player.first, 1)]  # a state, and how many hands there are
    found = set(unexplored)
    for state, hands in unexplored:
        if player.takes_card[state]:
            following = {(after, hands) for after in player.after_card[state].tolist()}
        elif (point := space.point_at[state, hands, 0]) != NONE:
            points.add(int(point))
            following = {
                (int(player.after_move[state, move]), hands + (move == CODE[Move.SPLIT]))
                for move in set(moves[point].tolist()) - {NONE}
            }
        else:
            continue
        unexplored += following - found
        found |= following
    return points
