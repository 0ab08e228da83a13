"""The order of play of `rules.round`, for arrays of rounds.

Totals, open moves, the dealer's policy and payouts all come from tables that `states` derives from
the core. Only the order of events is said again here, and differential tests hold it to the core
round by round.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from blackjack_service.matches.rows import Array, Rows, pick, where
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import needs_dealer, settle_insurance
from blackjack_service.states.hands import CODE, NONE, Ints
from blackjack_service.states.space import state_space

# Takes a card from the shoe of each of these rows, or of all, and returns its value - 1.
Draw = Callable[[Ints], Array]


@dataclass
class Rounds(Rows):
    point: Array  # the decision that is due; NONE once the player has finished
    dealer: Array  # state
    column: Array  # the up card's value - 1
    insured: Array
    hand: Array  # state of the hand in play
    hands: Array  # how many there are
    waiting: Array  # how many of them are still to be played
    waiting_hand: Array  # their state, which is the same for all
    played: Array  # states of the earlier hands


class Lookups:
    """The tables of a state space that dealing needs, small enough to stay in the CPU's cache."""

    def __init__(self, rules: Rules) -> None:
        space = state_space(rules)
        self.rules, self.player, self.dealer = rules, space.player, space.dealer
        self.after_card = space.player.after_card.astype(np.int16)
        self.after_move = space.player.after_move.astype(np.int16)
        self.dealer_after_card = space.dealer.after_card.astype(np.int16)
        self.point_at = space.point_at.astype(np.int16)
        self.insurance_point = space.insurance_point.astype(np.int16)
        self.asks_insurance = np.array([point.moves == INSURANCE_CHOICE for point in space.points])
        self.needs_dealer = space.player.where(lambda hand: needs_dealer(rules, hand))
        self.tenths = space.player.tenths[:, space.dealer.outcome].astype(np.int16)
        self.insurance_tenths = np.array(
            [settle_insurance(hand.is_dealt_21) for hand in space.dealer.hands], np.int16
        )


@lru_cache(maxsize=64)
def lookups_of(rules: Rules) -> Lookups:
    return Lookups(rules)


def deal(rules: Rules, draw: Draw, count: int) -> "Dealing":
    """Open a round at each of this many seats."""

    def each(value: int, dtype: type[np.generic] = np.int8) -> Array:
        return np.full(count, value, dtype)

    lookups = lookups_of(rules)
    rounds = Rounds(
        point=each(NONE, np.int16),
        dealer=each(lookups.dealer.first, np.int16),
        column=each(0),
        insured=each(False, np.bool_),
        hand=each(lookups.player.first, np.int16),
        hands=each(1),
        waiting=each(0),
        waiting_hand=each(NONE, np.int16),
        played=np.full((count, rules.max_hands - 1), NONE, np.int16),
    )
    dealing = Dealing(rules, draw, rounds)
    dealing.open()
    return dealing


class Dealing:
    """Changes its rounds in place."""

    def __init__(self, rules: Rules, draw: Draw, rounds: Rounds) -> None:
        self.lookups, self.draw, self.rounds = lookups_of(rules), draw, rounds

    def open(self) -> None:
        rounds, lookups, rows = self.rounds, self.lookups, np.arange(len(self.rounds))
        if not lookups.dealer.shows_card:
            self._play_on(rows, rounds.hand)
            return
        first, rounds.column, second, hole = (self.draw(rows) for _ in range(4))
        for own, dealers in ((first, rounds.column), (second, hole)):
            rounds.hand = pick(lookups.after_card, rounds.hand, own)
            rounds.dealer = pick(lookups.dealer_after_card, rounds.dealer, dealers)
        rounds.point = pick(lookups.point_at[:, 1, 0], rounds.hand)
        rounds.point[pick(lookups.dealer.ends_at_peek, rounds.dealer)] = NONE
        offered = where(pick(lookups.dealer.offers_insurance, rounds.column))
        rounds.point[offered] = pick(lookups.insurance_point, pick(rounds.hand, offered))

    def move(self, rows: Ints, moves: Array) -> None:
        """Make an open move in each of these rows."""
        rounds, lookups = self.rounds, self.lookups
        hands = pick(lookups.after_move, pick(rounds.hand, rows), moves)
        asked = where(pick(lookups.asks_insurance, pick(rounds.point, rows)))
        answered = rows[asked]
        hands[asked] = rounds.hand[answered]
        rounds.insured[answered] = moves[asked] == CODE[Move.INSURE]

        splitting = where(moves == CODE[Move.SPLIT])
        split = rows[splitting]
        rounds.hands[split] += 1
        rounds.waiting[split] += 1
        rounds.waiting_hand[split] = hands[splitting]

        self._play_on(rows, hands)
        rounds.point[answered[lookups.dealer.ends_at_peek[rounds.dealer[answered]]]] = NONE

    def _play_on(self, rows: Ints, hands: Array) -> None:
        """Deal these hands the card that they are owed, and go on to the next that has a move."""
        rounds, lookups = self.rounds, self.lookups
        while rows.size:
            owed = where(pick(lookups.player.takes_card, hands))
            hands[owed] = pick(lookups.after_card, pick(hands, owed), self.draw(pick(rows, owed)))
            waiting = pick(rounds.waiting, rows)
            points = pick(lookups.point_at, hands, pick(rounds.hands, rows), waiting)
            rounds.hand[rows], rounds.point[rows] = hands, points

            rows = rows.compress((points == NONE) & (waiting > 0))
            rounds.played[rows, rounds.hands[rows] - rounds.waiting[rows] - 1] = rounds.hand[rows]
            rounds.waiting[rows] -= 1
            hands = rounds.waiting_hand[rows]

    def settle(self, rows: Ints) -> Array:
        """Play the dealer's hand where the player has finished. Returns the nets, in tenths."""
        rounds, lookups = self.rounds, self.lookups
        last_hand, dealer = pick(rounds.hand, rows), pick(rounds.dealer, rows)
        split = where(pick(rounds.hands, rows) > 1)
        earlier = rounds.played[rows[split]]

        standing = pick(lookups.needs_dealer, last_hand)
        standing[split] |= (lookups.needs_dealer[earlier] & (earlier != NONE)).any(axis=1)
        drawing = where(standing & pick(lookups.dealer.takes_card, dealer))
        while drawing.size:
            cards = self.draw(pick(rows, drawing))
            dealer[drawing] = drawn = pick(lookups.dealer_after_card, pick(dealer, drawing), cards)
            drawing = drawing.compress(pick(lookups.dealer.takes_card, drawn))

        tenths = pick(lookups.tenths, last_hand, dealer)
        tenths[split] += lookups.tenths[earlier, dealer[split, None]].sum(1, where=earlier != NONE)
        insured = where(pick(rounds.insured, rows))
        tenths[insured] += lookups.insurance_tenths[dealer[insured]]
        return tenths
