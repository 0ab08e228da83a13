"""The places where a player decides, numbered, so that plans and tallies can be arrays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.states import CODE, MOVES, NONE, DealerStates, Ints, PlayerStates, Shape
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move, open_moves
from blackjack_service.rules.table import TableRules


class Spot(NamedTuple):
    state: int
    moves: tuple[Move, ...]
    # What a split is worth depends on these two. Where no split is open, both are 0.
    hands: int = 0
    waiting: int = 0


class Layout:
    """The states and spots of one set of rules."""

    def __init__(self, rules: TableRules) -> None:
        self.rules = rules
        self.dealer = DealerStates(rules)
        self.player = PlayerStates(rules, self.dealer)
        self.columns = 10 if self.dealer.shows_card else 1

        numbers: dict[Spot, int] = {}
        states = len(self.player.hands)
        # By state, number of hands and hands waiting; NONE where the hand has no move.
        self.spot_at: Ints = np.full((states, rules.max_hands + 1, rules.max_hands), NONE)
        self.insurance_spot: Ints = np.full(states, NONE)
        for state, hand in enumerate(self.player.hands):
            shape = self.player.shapes[state]
            if hand.owed:
                continue
            for hands in _hand_counts(shape, rules.max_hands):
                moves = open_moves(rules, hand, hands)
                for waiting in range(hands if moves else 0):
                    room = (hands, waiting) if Move.SPLIT in moves else ()
                    spot = Spot(state, moves, *room)
                    self.spot_at[state, hands, waiting] = numbers.setdefault(spot, len(numbers))
            if rules.insurance and is_opening(shape):
                spot = Spot(state, INSURANCE_CHOICE)
                self.insurance_spot[state] = numbers.setdefault(spot, len(numbers))
        self.spots = list(numbers)

        # A decision is an open move at a spot.
        self.decisions = [(n, move) for n, spot in enumerate(self.spots) for move in spot.moves]
        self.decision: Ints = np.full((len(self.spots), len(MOVES)), NONE)
        for decision, (number, move) in enumerate(self.decisions):
            self.decision[number, CODE[move]] = decision

    def shape(self, spot: Spot) -> Shape:
        return self.player.shapes[spot.state]

    def pair(self, shape: Shape) -> int | None:
        """Pairs mean something only in the standard deal."""
        return shape.pair if shape.pair and self.dealer.shows_card else None


def is_opening(shape: Shape) -> bool:
    """Whether these are the first two cards, untouched."""
    return shape.cards == 2 and not (shape.from_split or shape.owed or shape.ending)


def _hand_counts(shape: Shape, max_hands: int) -> range:
    if shape.cards > 2:
        return range(1, max_hands + 1)
    return range(2, max_hands + 1) if shape.from_split else range(1, 2)


@lru_cache(maxsize=64)
def layout_of(rules: TableRules) -> Layout:
    return Layout(rules)
