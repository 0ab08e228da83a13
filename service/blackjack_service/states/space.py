"""The decision points of a set of rules, numbered so that plans and tallies can be arrays."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack_service.rules.moves import INSURANCE_CHOICE, Move, open_moves
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import cards_to_charlie
from blackjack_service.states.hands import (
    CODE,
    MOVES,
    NONE,
    DealerStates,
    Ints,
    PlayerStates,
    Shape,
)


class DecisionPoint(NamedTuple):
    state: int
    moves: tuple[Move, ...]
    # The player's hands, and those still to be played. They affect only the value of a split, so
    # both are 0 where no split is open.
    hands: int = 0
    waiting: int = 0


class StateSpace:
    """The states and points of one set of rules."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.dealer = DealerStates(rules)
        self.player = PlayerStates(rules, self.dealer)
        self.columns = 10 if self.dealer.shows_card else 1

        numbers: dict[DecisionPoint, int] = {}
        states = len(self.player.hands)
        # By state, number of hands and hands waiting; NONE where the hand has no move.
        self.point_at: Ints = np.full((states, rules.max_hands + 1, rules.max_hands), NONE)
        self.insurance_point: Ints = np.full(states, NONE)
        for state, hand in enumerate(self.player.hands):
            shape = self.player.shapes[state]
            if hand.owed:
                continue
            for hands in _hand_counts(shape, rules.max_hands):
                moves = open_moves(rules, hand, hands)
                for waiting in range(hands if moves else 0):
                    room = (hands, waiting) if Move.SPLIT in moves else ()
                    point = DecisionPoint(state, moves, *room)
                    self.point_at[state, hands, waiting] = numbers.setdefault(point, len(numbers))
            if rules.insurance and is_opening(shape):
                point = DecisionPoint(state, INSURANCE_CHOICE)
                self.insurance_point[state] = numbers.setdefault(point, len(numbers))
        self.points = list(numbers)

        # A decision is an open move at a point.
        self.decisions = [(n, move) for n, point in enumerate(self.points) for move in point.moves]
        self.decision: Ints = np.full((len(self.points), len(MOVES)), NONE)
        for decision, (number, move) in enumerate(self.decisions):
            self.decision[number, CODE[move]] = decision

    def shape(self, point: DecisionPoint) -> Shape:
        return self.player.shapes[point.state]

    def cards_to_charlie(self, state: int) -> int | None:
        return cards_to_charlie(self.rules, self.player.hands[state])

    def pair(self, shape: Shape) -> int | None:
        """Pairs mean something only in the standard deal."""
        return shape.pair if shape.pair and self.dealer.shows_card else None


def is_opening(shape: Shape) -> bool:
    """Whether these are the first two cards, before any move."""
    return shape.cards == 2 and not (shape.from_split or shape.owed or shape.ending)


def _hand_counts(shape: Shape, max_hands: int) -> range:
    if shape.cards > 2:
        return range(1, max_hands + 1)
    return range(2, max_hands + 1) if shape.from_split else range(1, 2)


@lru_cache(maxsize=32)  # each takes up to 1 MiB, in every solver process
def state_space(rules: Rules) -> StateSpace:
    return StateSpace(rules)
