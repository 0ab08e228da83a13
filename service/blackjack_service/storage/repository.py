"""What the service needs of a repository, and the ways in which a store can fail."""

from typing import Protocol, TypeVar


class Playable(Protocol):
    @property
    def version(self) -> int: ...

    @property
    def finished(self) -> bool: ...


Item = TypeVar("Item", bound=Playable)
Loaded = tuple[Item, object]  # an item, and a stamp that identifies this write of it


class StoreFullError(RuntimeError):
    """There is no room for a new item. Items already in the store can still be played."""


class ItemTooLargeError(StoreFullError):
    """The item would not fit even in an empty store."""


class ShareUsedError(StoreFullError):
    """The owner holds its whole share. The rest of the store is kept for others."""


class StoreUnavailableError(RuntimeError):
    """The store cannot be reached. A write may or may not have happened."""


class DamagedRecordError(RuntimeError):
    """One record cannot be read."""


class NewerRecordError(RuntimeError):
    """One record has a format or an option that only a later release knows."""


class TooManyStreamsError(RuntimeError):
    """This worker has reached its limit on open streams."""


class Repository(Protocol[Item]):
    """Items under ids that are never used twice. Each expires a while after its last write."""

    async def add(self, item_id: str, item: Item, owner: str = "") -> None:
        """`owner` is the client's address. Each address may hold only a share of the store."""

    async def load(self, item_id: str) -> Loaded[Item] | None: ...

    async def replace(self, item_id: str, item: Item, stamp: object) -> bool:
        """Atomically save the item unless it was written since the stamp. Says whether it saved."""

    async def delete(self, item_id: str, stamp: object = None) -> bool:
        """Returns whether it deleted. With a stamp, an item written since then is kept."""
