"""The Redis store: its repositories, which share one set of connections."""

from blackjack_service.settings import Settings
from blackjack_service.storage.records.kinds import GAME, LOG_ENTRY, MATCH, TABLE
from blackjack_service.storage.redis import scripts, shares
from blackjack_service.storage.redis.connections import Connections
from blackjack_service.storage.redis.repositories import (
    RedisMatches,
    RedisRepository,
    RedisTables,
    key_prefix,
)
from blackjack_service.storage.redis.url import check_url
from blackjack_service.storage.watches import Watches

_PREFIXES = [key_prefix(kind) for kind in (GAME, MATCH, TABLE, LOG_ENTRY)]
_PROBE_KEYS = [f"{prefix}probe" for prefix in (*_PREFIXES, shares.PREFIX)]


class RedisStore:
    def __init__(self, url: str, settings: Settings) -> None:
        check_url(url)
        self._url, self._settings = url, settings
        self._create_repositories()

    async def ping(self) -> None:
        await self._connections.execute(lambda: self._probe(_PROBE_KEYS))

    async def close(self) -> None:
        await self.tables.wakeups.close()
        await self._connections.close()
        self._create_repositories()  # the old ones are bound to this event loop

    def _create_repositories(self) -> None:
        """Nothing connects until the first command."""
        self._connections, ttl = Connections(self._url), self._settings.ttl_seconds
        self._probe = self._connections.redis.register_script(scripts.PROBE)
        self.games = RedisRepository(self._connections, ttl, GAME)
        self.matches = RedisMatches(self._connections, ttl)
        self.tables = RedisTables(self._connections, ttl)
        self.watches = Watches(self.tables, self._settings.max_streams)
