"""The games at a match's seats: one row of each array for each game, in order of number."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_service.states.hands import Ints
from blackjack_service.states.space import StateSpace

Array = NDArray[Any]

UNINSURED, OFFERED, INSURED = range(3)


class Seats(NamedTuple):
    number: Array
    words: Array  # the first page of the game's draws
    drawn: Array
    shoe: Array  # for each value, the cards left of it or a lower one; no columns if endless
    dealer: Array  # state
    column: Array  # the up card's value - 1
    insurance: Array
    hand: Array  # state of the hand in play
    hands: Array  # how many there are
    waiting: Array  # how many of them are still to be played
    waiting_hand: Array  # their state, which is the same for all
    played: Array  # states of the earlier hands

    def rows(self, rows: Ints) -> "Seats":
        return Seats(*(array.take(rows, axis=0) for array in self))

    def copy(self) -> "Seats":
        return Seats(*(array.copy() for array in self))

    def followed_by(self, later: "Seats") -> "Seats":
        return Seats(*map(np.concatenate, zip(self, later, strict=True)))

    def points(self, space: StateSpace) -> Ints:
        """Where each open game stands."""
        points: Ints = space.point_at[self.hand, self.hands, self.waiting]
        offered = np.flatnonzero(self.insurance == OFFERED)
        points[offered] = space.insurance_point[self.hand[offered]]
        return points
