"""The default store: game objects in this process, bounded and expiring."""

import time
from collections import OrderedDict
from collections.abc import Callable
from typing import Generic

from blackjack_service.matches.match import Match
from blackjack_service.rules.game import Game
from blackjack_service.storage.repository import Item, StoreFullError

# When room is needed, an item is safe for this long after its last write.
FINISHED_GRACE_SECONDS = 60
IDLE_GRACE_SECONDS = 300
_SWEPT_PER_ADD = 8  # more than one, to catch up; few, so that no request pays for a backlog


class MemoryRepository(Generic[Item]):
    """No method awaits, so each is atomic on the event loop."""

    def __init__(
        self, capacity: int, weigh: Callable[[Item], int], ttl: float, clock: Callable[[], float]
    ) -> None:
        self._capacity = self._room = capacity
        self._weigh: Callable[[Item], int] = weigh
        self._ttl, self._clock = ttl, clock
        # Each item with the time of its last write, oldest first.
        self._live: OrderedDict[str, tuple[Item, float]] = OrderedDict()
        self._finished: OrderedDict[str, tuple[Item, float]] = OrderedDict()

    async def add(self, item_id: str, item: Item) -> None:
        if self._weigh(item) > self._capacity:
            raise StoreFullError
        now = self._clock()
        for _ in range(_SWEPT_PER_ADD):
            if not self._drop_oldest(now - self._ttl, now - self._ttl):
                break
        while self._room < self._weigh(item):
            finished_before = now - min(FINISHED_GRACE_SECONDS, self._ttl)
            if not self._drop_oldest(finished_before, now - min(IDLE_GRACE_SECONDS, self._ttl)):
                raise StoreFullError
        self._put(item_id, item)

    async def load(self, item_id: str) -> tuple[Item, object] | None:
        entry = self._find(item_id)
        return entry and (entry[0], entry)

    async def replace(self, item_id: str, item: Item, stamp: object) -> bool:
        if self._find(item_id) is not stamp:
            return False
        self._drop(item_id)
        self._put(item_id, item)
        return True

    async def delete(self, item_id: str) -> bool:
        if found := self._find(item_id) is not None:
            self._drop(item_id)
        return found

    def _find(self, item_id: str) -> tuple[Item, float] | None:
        entry = self._live.get(item_id) or self._finished.get(item_id)
        return entry if entry and entry[1] >= self._clock() - self._ttl else None

    def _put(self, item_id: str, item: Item) -> None:
        (self._finished if item.finished else self._live)[item_id] = item, self._clock()
        self._room -= self._weigh(item)

    def _drop(self, item_id: str) -> None:
        item, _ = (self._live if item_id in self._live else self._finished).pop(item_id)
        self._room += self._weigh(item)

    def _drop_oldest(self, finished_before: float, live_before: float) -> bool:
        for entries, before in (self._finished, finished_before), (self._live, live_before):
            if entries and entries[oldest := next(iter(entries))][1] < before:
                self._drop(oldest)
                return True
        return False


class MemoryStore:
    def __init__(
        self,
        ttl: float,
        max_games: int,
        match_bytes: int,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.games = MemoryRepository[Game](max_games, lambda _: 1, ttl, clock)
        self.matches = MemoryRepository[Match](match_bytes, lambda m: m.most_bytes, ttl, clock)

    async def ping(self) -> None:
        """It is always there."""

    async def close(self) -> None:
        """It holds nothing to release."""
