"""The average mix of cards at a level of a count.

A shoe's *density* is the mean tag of its cards. Among all the shoes with one density, the average
one has more or fewer of each value in proportion to its tag. Its *skew* is how far its density is
from a full shoe's, in standard deviations of a card's tag. For Hi-Lo, a skew of -0.1 is a true
count of about +4.5.
"""

import numpy as np
from numpy.typing import ArrayLike

from blackjack_service.rules.cards import ONE_DECK
from blackjack_service.states.hands import Floats

_FULL_DECK = np.array(ONE_DECK) / sum(ONE_DECK)
_LEAST_LEFT = 0.05  # the share of a value's cards that any skew leaves


def tag_moments(tags: ArrayLike) -> tuple[float, float]:
    """The mean and the standard deviation of one card's tag. Tags are by value, the ace first."""
    mean = float(_FULL_DECK @ tags)
    return mean, float(np.sqrt(_FULL_DECK @ np.subtract(tags, mean) ** 2))


def skewed_deck(tags: ArrayLike, skew: float) -> Floats:
    """The share of each value. If all tags are alike, every skew gives a full deck."""
    mean, deviation = tag_moments(tags)
    weights = 1 + skew * np.subtract(tags, mean) / (deviation or 1)
    cards = _FULL_DECK * np.maximum(weights, _LEAST_LEFT)
    shares: Floats = cards / cards.sum()
    return shares
