"""Matches in memory. They vary in size, so their limit is in bytes."""

from blackjack_service.bulk.matches.match import Match, MatchSetup
from blackjack_service.storage.memory.repository import MemoryRepository

LARGE_MATCH_BYTES = 2 << 20  # larger matches leave an eighth of the room to smaller ones


class MemoryMatches(MemoryRepository[Match]):
    async def add(self, item_id: str, item: Match, owner: str = "") -> None:
        kept_for_small = self._items.capacity // 8 if item.most_bytes > LARGE_MATCH_BYTES else 0
        self._items.add(item_id, item, owner, weight=item.most_bytes, leave_free=kept_for_small)

    async def load_setup(self, match_id: str) -> MatchSetup | None:
        entry = self._items.find(match_id)
        return entry and entry.value.setup
