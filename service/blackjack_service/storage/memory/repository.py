"""The in-memory repository, which holds the game objects."""

from typing import Generic

from blackjack_service.storage.memory.expiring_map import Eviction, ExpiringMap, Retention
from blackjack_service.storage.repository import Item, Loaded, Playable


def _eviction_of(item: Playable) -> Eviction:
    return Eviction.FIRST if item.finished else Eviction.IF_IDLE


class MemoryRepository(Generic[Item]):
    def __init__(self, capacity: int, retention: Retention) -> None:
        self._items: ExpiringMap[Item] = ExpiringMap(capacity, retention, _eviction_of)

    async def add(self, item_id: str, item: Item, owner: str = "") -> None:
        self._items.add(item_id, item, owner)

    async def load(self, item_id: str) -> Loaded[Item] | None:
        entry = self._items.find(item_id)
        return entry and (entry.value, entry)

    async def replace(self, item_id: str, item: Item, stamp: object) -> bool:
        return self._items.replace(item_id, item, stamp)

    async def delete(self, item_id: str, stamp: object = None) -> bool:
        return self._items.delete(item_id, stamp)
