"""Blackjack-v1's `player` and `dealer`: plain lists, which a script may replace or edit."""

from collections.abc import Iterable
from typing import NamedTuple


class CardValues(NamedTuple):
    """An ace is 1, and the dealer's up card is first."""

    player: list[int]
    dealer: list[int]

    def __str__(self) -> str:
        return f"player {self.player} and dealer {self.dealer}"


class CardLists:
    """The lists that were handed out, and what they held when they last agreed with the game.

    An edit is applied only when the game is next needed, since both lists may be in mid-change.
    """

    def __init__(self, values: CardValues) -> None:
        self.shown = CardValues([], [])
        self._agreed: CardValues | None = None
        self.update(values)

    def update(self, values: CardValues) -> None:
        """In place, since a script may have kept a list."""
        self.shown.player[:], self.shown.dealer[:] = values
        self._agreed = values

    def assign(self, **hand: list[int]) -> None:
        """Counts as an edit even if the cards are the same, so that an ended game starts again."""
        self.shown, self._agreed = self.shown._replace(**hand), None

    def edits(self) -> CardValues | None:
        return None if self.shown == self._agreed else CardValues(*map(checked, self.shown))


def checked(values: Iterable[int]) -> list[int]:
    """A list stays the same object, so that later edits to it are seen."""
    listed = values if isinstance(values, list) else list(values)
    if wrong := [value for value in listed if value not in range(1, 11)]:
        raise ValueError(f"{wrong[0]!r} is not a card's value: use 1 for an ace, up to 10")
    return listed
