"""The repositories, on one link."""

from blackjack_service.settings import Settings
from blackjack_service.storage.records.kinds import GAME
from blackjack_service.storage.redis import scripts
from blackjack_service.storage.redis.link import Link
from blackjack_service.storage.redis.repositories import RedisMatches, RedisRepository, RedisTables
from blackjack_service.storage.watches import Watches


class RedisStore:
    def __init__(self, url: str, settings: Settings) -> None:
        self._link = link = Link(url)
        self.games = RedisRepository(link, settings.ttl_seconds, GAME)
        self.matches = RedisMatches(link, settings.ttl_seconds)
        self.tables = RedisTables(link, settings.ttl_seconds)
        self.watches = Watches(self.tables, settings.max_streams)

    async def ping(self) -> None:
        await self._link.ask(lambda: self._link.redis.eval(scripts.PROBE, 0))

    async def close(self) -> None:
        await self.tables.wakeups.close()
        await self._link.redis.aclose()
