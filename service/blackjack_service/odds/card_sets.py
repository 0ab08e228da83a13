"""The cards of one hand, in any order, as one number, so that NumPy can sort and match hands."""

import numpy as np

from blackjack_service.states.hands import Ints

_BITS_PER_VALUE = 5
_SHIFTS = _BITS_PER_VALUE * np.arange(10)

MOST_OF_A_VALUE = (1 << _BITS_PER_VALUE) - 1  # enough for any hand, but not for a shoe
BITS = 10 * _BITS_PER_VALUE
ONE_CARD: Ints = 1 << _SHIFTS  # by value - 1. Packed sets add up


def pack(counts: Ints) -> Ints:
    """From counts by value and hand."""
    packed: Ints = ONE_CARD[: len(counts)] @ counts
    return packed


def unpack(packed: Ints) -> Ints:
    """To counts by value and hand. Bits above the lowest `BITS` are ignored."""
    counts: Ints = (packed >> _SHIFTS[:, None]) & MOST_OF_A_VALUE
    return counts
