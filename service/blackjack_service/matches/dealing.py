"""The order of play of `rules.round`, for arrays of games.

Totals, open moves, the dealer's policy and payouts all come from tables that `states.hands` derives
from the core. Only the order of events is said again here, and a differential test holds it to the
core game by game.
"""

from typing import NamedTuple

import numpy as np

from blackjack_service.matches import shoes
from blackjack_service.matches.seats import INSURED, OFFERED, UNINSURED, Array, Seats
from blackjack_service.rules.moves import Move
from blackjack_service.rules.payout import settle_insurance
from blackjack_service.states.hands import CODE, NONE, Ints
from blackjack_service.states.space import StateSpace


class Settled(NamedTuple):
    number: Array
    hand: Array  # state of the last hand
    column: Array
    tenths: Array

    def followed_by(self, later: "Settled") -> "Settled":
        return Settled(*map(np.concatenate, zip(self, later, strict=True)))


def deal_games(space: StateSpace, seed: str, first: int, count: int) -> tuple[Seats, Settled]:
    """Deal new games. Returns those that await a move, and those that ended at once."""

    def each(value: int, dtype: type[np.integer] = np.int8) -> Array:
        return np.full(count, value, dtype)

    seats = Seats(
        number=np.arange(first, first + count, dtype=np.int32),
        words=shoes.first_words(seed, first, count),
        drawn=each(0),
        shoe=shoes.full_shoes(space.rules.decks, count),
        dealer=each(space.dealer.first, np.int16),
        column=each(0),
        insurance=each(UNINSURED),
        hand=each(space.player.first, np.int16),
        hands=each(1),
        waiting=each(0),
        waiting_hand=each(NONE, np.int16),
        played=np.full((count, space.rules.max_hands - 1), NONE, np.int16),
    )
    return _Dealing(space, seed, seats).open()


def make_moves(
    space: StateSpace, seed: str, seats: Seats, rows: Ints, moves: Array
) -> tuple[Seats, Settled]:
    """Make an open move in each of these rows. Returns the games left, and those that ended."""
    return _Dealing(space, seed, seats.copy()).move(rows, moves)


class _Dealing:
    """Changes its own copy of the seats in place."""

    def __init__(self, space: StateSpace, seed: str, seats: Seats) -> None:
        self.space, self.seed, self.seats = space, seed, seats
        self.over = np.zeros(len(seats.number), bool)

    def open(self) -> tuple[Seats, Settled]:
        seats, dealer = self.seats, self.space.dealer
        rows = np.arange(len(seats.number))
        if dealer.shows_card:
            self._card_to_player(rows)
            seats.column[:] = self._card_to_dealer(rows)
            self._card_to_player(rows)
            self._card_to_dealer(rows)
            offered = dealer.offers_insurance.take(seats.column)
            seats.insurance[offered] = OFFERED
            rows = np.flatnonzero(~offered)
        return self._play_on(rows)

    def move(self, rows: Ints, moves: Array) -> tuple[Seats, Settled]:
        seats = self.seats
        asked = seats.insurance.take(rows) == OFFERED
        seats.insurance[rows[asked]] = np.where(
            moves[asked] == CODE[Move.INSURE], INSURED, UNINSURED
        )
        hands = seats.hand.take(rows)
        seats.hand[rows] = np.where(
            asked, hands, _look_up(self.space.player.after_move, hands, moves)
        )
        split = rows[moves == CODE[Move.SPLIT]]
        seats.hands[split] += 1
        seats.waiting[split] += 1
        seats.waiting_hand[split] = seats.hand[split]
        return self._play_on(rows)

    def _play_on(self, rows: Ints) -> tuple[Seats, Settled]:
        seats, space = self.seats, self.space
        peeked = space.dealer.ends_at_peek.take(seats.dealer.take(rows))
        self.over[rows] = peeked
        rows = rows.compress(~peeked)
        while rows.size:
            self._card_to_player(rows.compress(space.player.takes_card.take(seats.hand.take(rows))))
            points = _look_up(space.point_at[..., 0], seats.hand.take(rows), seats.hands.take(rows))
            played_out = rows.compress(points == NONE)
            last = seats.waiting.take(played_out) == 0
            self.over[played_out] = last
            rows = played_out.compress(~last)
            seats.played[rows, seats.hands[rows] - seats.waiting[rows] - 1] = seats.hand[rows]
            seats.hand[rows] = seats.waiting_hand[rows]
            seats.waiting[rows] -= 1
        return seats.rows(np.flatnonzero(~self.over)), self._settle(np.flatnonzero(self.over))

    def _settle(self, rows: Ints) -> Settled:
        seats, player, dealer = self.seats, self.space.player, self.space.dealer
        # He draws even when no hand stands: nobody sees those cards, and they change no payout.
        drawing = rows
        while (
            drawing := drawing.compress(dealer.takes_card.take(seats.dealer.take(drawing)))
        ).size:
            self._card_to_dealer(drawing)

        outcome, last_hand = dealer.outcome.take(seats.dealer.take(rows)), seats.hand.take(rows)
        tenths = _look_up(player.tenths, last_hand, outcome)
        for earlier in seats.played.take(rows, axis=0).T:
            split = np.flatnonzero(earlier != NONE)
            tenths[split] += player.tenths[earlier[split], outcome[split]]
        insured = np.flatnonzero(seats.insurance.take(rows) == INSURED)
        pays = np.array([settle_insurance(hand.is_dealt_21) for hand in dealer.outcome_examples])
        tenths[insured] += pays[outcome[insured]]
        return Settled(seats.number.take(rows), last_hand, seats.column.take(rows), tenths)

    def _card_to_player(self, rows: Ints) -> None:
        self._card(rows, self.seats.hand, self.space.player.after_card)

    def _card_to_dealer(self, rows: Ints) -> Ints:
        return self._card(rows, self.seats.dealer, self.space.dealer.after_card)

    def _card(self, rows: Ints, states: Array, after_card: Ints) -> Ints:
        values = shoes.draw(self.seats, rows, self.seed)
        states[rows] = _look_up(after_card, states.take(rows), values)
        return values


def _look_up(table: Ints, rows: Array, columns: Array) -> Ints:
    """`table[rows, columns]`, a few times faster."""
    found: Ints = table.take(rows.astype(np.intp) * table.shape[1] + columns)
    return found
