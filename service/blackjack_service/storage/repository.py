"""What the service needs of a store."""

from typing import Protocol, TypeVar

from blackjack_service.matches.match import Match
from blackjack_service.rules.game import Game

Item = TypeVar("Item", Game, Match)


class StoreFullError(RuntimeError):
    """There is no room for a new item. Those in the store go on."""


class StoreUnavailableError(RuntimeError):
    """The store is out of reach. A write may or may not have happened."""


class DamagedRecordError(RuntimeError):
    """One record cannot be read."""


class NewerRecordError(RuntimeError):
    """One record is in a format that only a later release knows."""


class Repository(Protocol[Item]):
    """Items under ids that are never used twice. Each expires a while after its last write."""

    async def add(self, item_id: str, item: Item) -> None: ...

    async def load(self, item_id: str) -> tuple[Item, object] | None:
        """The item, and a stamp that stands for this very write of it."""

    async def replace(self, item_id: str, item: Item, stamp: object) -> bool:
        """Atomically save the item if the stamp's write is still the last. Says whether it was."""

    async def delete(self, item_id: str) -> bool:
        """Says whether there was such an item."""


class Store(Protocol):
    @property
    def games(self) -> Repository[Game]: ...

    @property
    def matches(self) -> Repository[Match]: ...

    async def ping(self) -> None:
        """Raise `StoreUnavailableError` unless the store answers."""

    async def close(self) -> None: ...


class TooManyStreamsError(RuntimeError):
    """This worker has as many streams open as it may."""
