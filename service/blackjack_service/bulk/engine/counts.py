"""The count of a shoe, and results gathered by it."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from blackjack_schemas.count_limits import ALL_COUNTS, MAX_COUNT
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.rules.cards import DECK

# How a true count becomes whole, by name.
_ROUNDINGS: dict[str, Callable[[Array], Array]] = {
    "floor": np.floor,
    "truncate": np.trunc,
    "nearest": lambda quotient: np.floor(quotient + 0.5),
}


class Counting(NamedTuple):
    """How deep lasting shoes are dealt, and how they are counted."""

    penetration: float
    tags: tuple[int, ...]  # by value, the ace first
    deck_step: int = 1  # the unseen cards are estimated to the nearest multiple of this
    rounding: str = "floor"


class Counter:
    """Turns the cards seen into the count that bets and plays go by."""

    def __init__(self, counting: Counting, decks: int) -> None:
        self.tags = np.array(counting.tags, np.int16)
        deck_sum = sum(counting.tags[card.value - 1] for card in DECK)
        self.balanced, self._start = deck_sum == 0, -deck_sum * (decks - 1)
        self._step, self._round = counting.deck_step, _ROUNDINGS[counting.rounding]

    def count(self, seen_sum: Array, unseen: Array) -> Array:
        """The true count if the tags are balanced, or else the running count.

        `seen_sum` is the sum of the tags of the cards seen, and `unseen` the number of the others.
        """
        if self.balanced:
            # Faster than dividing integers, and still exact: a quotient either is a multiple of
            # a half or is at least 1/832 away from one.
            count = self._round(seen_sum * np.float32(len(DECK)) / self._estimate(unseen))
        else:
            count = seen_sum + self._start
        return np.minimum(np.maximum(count, -MAX_COUNT), MAX_COUNT).astype(np.int8)

    def _estimate(self, unseen: Array) -> Array:
        if (step := self._step) > 1:
            unseen = (unseen + step // 2) // step * step
        estimate: Array = np.maximum(unseen, step)
        return estimate


def no_results() -> Array:
    """For each of ALL_COUNTS: the games, and the sums of their tenths and of those squared."""
    return np.zeros((len(ALL_COUNTS), 3), np.int64)


def results_by_count(counts: Array, tenths: Array) -> Array:
    most = int(np.abs(tenths).max(initial=0))
    nets = np.arange(-most, most + 1)
    cells = np.multiply(counts + MAX_COUNT, len(nets), dtype=np.intp) + (tenths + most)
    games = np.bincount(cells, minlength=len(ALL_COUNTS) * len(nets)).reshape(len(ALL_COUNTS), -1)
    return games @ nets[:, None] ** np.arange(3)
