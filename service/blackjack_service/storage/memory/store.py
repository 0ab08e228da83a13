"""The memory store: a repository for each kind of item."""

import math
import time
from collections.abc import Callable

from blackjack_service.rules.game import Game
from blackjack_service.settings import Settings
from blackjack_service.storage.memory.expiring_map import Retention
from blackjack_service.storage.memory.matches import MemoryMatches
from blackjack_service.storage.memory.repository import MemoryRepository
from blackjack_service.storage.memory.tables import MemoryTables
from blackjack_service.storage.watches import Watches


class MemoryStore:
    def __init__(
        self,
        settings: Settings,
        clock: Callable[[], float] = time.monotonic,
        *,
        private: bool = False,
    ) -> None:
        retention = Retention(math.inf if private else settings.ttl_seconds, clock, private)
        self._max_streams = settings.max_streams
        self.games = MemoryRepository[Game](settings.max_games, retention)
        self.matches = MemoryMatches(settings.match_memory_mb << 20, retention)
        self.tables = MemoryTables(settings.max_tables, retention)
        self.watches = Watches(self.tables, self._max_streams)

    async def ping(self) -> None:
        """Memory is always available."""

    async def close(self) -> None:
        """Keeps the items, in case the app is started again."""
        self.watches = Watches(self.tables, self._max_streams)
