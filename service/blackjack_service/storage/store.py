"""The store as a whole: in memory or on Redis, as the settings say."""

from typing import Protocol

from blackjack_service.bulk.matches.match import Match, MatchSetup
from blackjack_service.rules.game import Game
from blackjack_service.settings import Settings
from blackjack_service.storage.memory.store import MemoryStore
from blackjack_service.storage.repository import Repository
from blackjack_service.storage.tables import TableRepository
from blackjack_service.storage.watches import Watches


class MatchRepository(Repository[Match], Protocol):
    async def load_setup(self, match_id: str) -> MatchSetup | None:
        """Cheap however large the match, so that a request can be queued before it loads one."""


class Store(Protocol):
    @property
    def games(self) -> Repository[Game]: ...

    @property
    def matches(self) -> MatchRepository: ...

    @property
    def tables(self) -> TableRepository: ...

    @property
    def watches(self) -> Watches: ...

    async def ping(self) -> None:
        """Raise `StoreUnavailableError` unless the store can save a move."""

    async def close(self) -> None:
        """Release its connections. It can be used again, also from another event loop."""


def open_store(settings: Settings) -> Store:
    if not settings.redis_url:
        return MemoryStore(settings)

    from blackjack_service.storage.redis.store import RedisStore  # slow to import

    return RedisStore(settings.redis_url, settings)
