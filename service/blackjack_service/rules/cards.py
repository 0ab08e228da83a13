"""Playing cards."""

from collections.abc import Iterable
from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("clubs", "diamonds", "hearts", "spades")
ACE = 1


class Card(NamedTuple):
    rank: int  # 1 is an ace; 11, 12 and 13 are jack, queen and king
    suit: str

    @property
    def value(self) -> int:
        """What the card counts, with an ace as 1."""
        return self.rank if self.rank < 10 else 10


class ScriptedCard(NamedTuple):
    """A card that the player asked for. Without a suit, the shoe picks one."""

    rank: int
    suit: str | None = None


# The order is part of what a seed deals.
DECK = tuple(Card(rank, suit) for rank in range(1, 14) for suit in SUITS)

Counts = tuple[int, ...]  # cards by value: aces, twos, and so on up to tens
NO_CARDS: Counts = (0,) * 10


def count_values(values: Iterable[int], start: Counts = NO_CARDS) -> Counts:
    counts = list(start)
    for value in values:
        counts[value - 1] += 1
    return tuple(counts)


ONE_DECK = count_values(card.value for card in DECK)
