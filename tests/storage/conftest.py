import asyncio

import pytest

from blackjack_service.settings import Settings
from blackjack_service.storage.memory.store import MemoryStore
from blackjack_service.storage.redis.store import RedisStore

TTL = 1000


class InMemory:
    now = 0

    def open(self, settings):
        return MemoryStore(settings, lambda: self.now)

    def let_pass(self, seconds):
        self.now += seconds


class OnRedis:
    def __init__(self, redis):
        self.redis = redis

    def open(self, settings):
        return RedisStore(self.redis.url, settings)

    def let_pass(self, seconds):
        client = self.redis.client
        for key in client.keys():  # noqa: SIM118
            assert client.pttl(key) > 0, "every key must expire"
            client.pexpire(key, client.pttl(key) - seconds * 1000)


@pytest.fixture(params=["memory", "redis"])
def backend(request):
    return InMemory() if request.param == "memory" else OnRedis(request.getfixturevalue("redis"))


@pytest.fixture
def with_store(backend):
    """Run a scenario against a new store, whose items last 1,000 seconds."""

    async def run(scenario, settings):
        store = backend.open(Settings(ttl_seconds=TTL, **settings))
        try:
            await store.ping()
            await asyncio.wait_for(scenario(store), 60)
        finally:
            await store.close()

    return lambda scenario, **settings: asyncio.run(run(scenario, settings))
