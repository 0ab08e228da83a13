"""Shoes played by a strategy, each to its end or until the counter leaves it."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blackjack_schemas.count_limits import ALL_COUNTS, GROUPS, UNITS_PER_BET
from blackjack_service.bulk.engine.counts import Counting, no_results, results_by_count
from blackjack_service.bulk.engine.dealing import Dealing, empty_boxes
from blackjack_service.bulk.engine.lasting_shoes import LastingShoes, ShoeKind
from blackjack_service.bulk.engine.rows import Array, where
from blackjack_service.bulk.engine.tracked_shoes import TrackedShoes
from blackjack_service.bulk.simulations.estimates import UNITS_PER_TENTH, estimates_of
from blackjack_service.bulk.simulations.luck import DealingWithLuck
from blackjack_service.bulk.simulations.strategy import Strategy, strategy_of
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET
from blackjack_service.states.charts import INSURANCE_ROW, Chart
from blackjack_service.states.hands import NONE, Ints
from blackjack_service.states.plays import Play

_SHOES_AT_ONCE = 25_000  # enough that NumPy's cost per call is small; it bounds the memory, too
_MOVES_BETWEEN_DEALS = 2  # most rounds need no more, and the others do not hold them up


class Others(NamedTuple):
    """Other players, who sit before the counter, play one chart and never insure."""

    players: int
    chart: Chart


class SimulationSetup(NamedTuple):
    rules: Rules
    counting: Counting
    chart: Chart
    plays: tuple[Play, ...]
    seed: str
    shoes: range  # their numbers
    hands: int = 1  # the counter's boxes
    others: Others | None = None
    luck_adjusted: bool = False
    leave_below: int | None = None


class Played(NamedTuple):
    """One round from each of many shoes."""

    shoe: Array
    count_before: Array
    tenths: Array
    luck: Array | None  # in the estimates' units
    shoes_left: int  # how many of these shoes the counter then leaves early


class Results(NamedTuple):
    by_count: Array
    # The games, and the sum of their adjusted nets, each by count and group of shoes.
    adjusted: Array | None
    shoes_left: int


def simulate(setup: SimulationSetup) -> Results:
    by_count, adjusted = no_results(), np.zeros((2, len(ALL_COUNTS), GROUPS), np.int64)
    shoes_left = 0
    for played in play_shoes(setup):
        by_count += results_by_count(played.count_before, played.tenths)
        shoes_left += played.shoes_left
        if played.luck is not None:
            _add_adjusted(adjusted, played, played.luck)
    return Results(by_count, adjusted if setup.luck_adjusted else None, shoes_left)


def _add_adjusted(sums: Array, played: Played, luck: Array) -> None:
    """Each round is rounded to whole units, so that the sums do not depend on their order."""
    per_tenth = UNITS_PER_BET // BET
    whole_luck = np.rint(luck * (per_tenth / UNITS_PER_TENTH)).astype(np.int64)
    cells = np.multiply(played.count_before - ALL_COUNTS.start, GROUPS, dtype=np.intp)
    cells += played.shoe % GROUPS
    games, nets = sums
    np.add.at(games.ravel(), cells, 1)
    np.add.at(nets.ravel(), cells, played.tenths * np.int64(per_tenth) - whole_luck)


def play_shoes(setup: SimulationSetup) -> Iterator[Played]:
    rules, others = setup.rules, setup.others.players if setup.others else 0
    strategies = [strategy_of(rules, setup.chart, setup.plays)] * setup.hands
    if setup.others:
        never_insuring = {**setup.others.chart, INSURANCE_ROW: {"A": [Move.DECLINE_INSURANCE]}}
        strategies[:0] = [strategy_of(rules, never_insuring, ())] * others
    kind = ShoeKind(rules, setup.seed, setup.counting, len(strategies))
    for first in setup.shoes[::_SHOES_AT_ONCE]:
        count = min(_SHOES_AT_ONCE, setup.shoes.stop - first)
        boxes = empty_boxes(rules, count, len(strategies))
        if setup.luck_adjusted:
            tracked = TrackedShoes.new(kind, first, count)
            estimates = estimates_of(rules, setup.counting, strategies[-1])
            with_luck = DealingWithLuck(estimates, rules, tracked, *boxes, others=others)
            yield from _Tables(with_luck, tracked, strategies).play(
                setup.leave_below, with_luck.luck
            )
        else:
            shoes = LastingShoes.new(kind, first, count)
            dealing = Dealing(rules, shoes, *boxes, others=others)
            yield from _Tables(dealing, shoes, strategies).play(setup.leave_below, None)


class _Tables(NamedTuple):
    """A table for each shoe, with a strategy for each box."""

    dealing: Dealing
    shoes: LastingShoes
    strategies: list[Strategy]

    def play(self, leave_below: int | None, luck: Array | None) -> Iterator[Played]:
        dealing, shoes, strategies = self
        points, in_play = dealing.boxes[-1].point, np.ones(len(shoes), bool)
        rows = where(in_play)
        while in_play.any():
            dealing.open(rows)
            if len(strategies) > 1:
                self._play_up_to_last_box(rows)
            for _ in range(_MOVES_BETWEEN_DEALS):
                self._move(len(strategies) - 1, where(points != NONE))
            over = in_play & (points == NONE)
            rows = where(over)
            tenths = dealing.settle(rows)
            numbers, counts = shoes.number.take(rows), shoes.count_before.take(rows)
            rounds_luck = None if luck is None else luck.take(rows)
            in_play &= ~(over & shoes.spent)
            rows = where(over & in_play)
            shoes.next_round(rows)
            shoes_left = 0
            if leave_below is not None:
                leaves = shoes.count_before.take(rows) < leave_below
                in_play[rows[leaves]] = False
                rows, shoes_left = rows[~leaves], int(leaves.sum())
            yield Played(numbers, counts, tenths, rounds_luck, shoes_left)

    def _play_up_to_last_box(self, opened: Ints) -> None:
        """Every box answers insurance, and then all but the last are played out in turn."""
        boxes, dealer = self.dealing.boxes, self.dealing.lookups.dealer
        offered = opened[where(dealer.offers_insurance.take(boxes[0].column.take(opened)))]
        for box in range(len(boxes)):
            self._move(box, offered)
        for box, rounds in enumerate(boxes[:-1]):
            rows = where(rounds.point != NONE)
            while rows.size:
                self._move(box, rows)
                rows = rows.take(where(rounds.point.take(rows) != NONE))

    def _move(self, box: int, rows: Ints) -> None:
        moves = self.strategies[box].moves(self.dealing.boxes[box], self.shoes, rows)
        self.dealing.move(rows, moves, box)
