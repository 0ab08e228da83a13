"""The store as a whole, and which one the settings ask for."""

from blackjack_service.settings import Settings, SettingsError
from blackjack_service.storage.memory import MemoryStore
from blackjack_service.storage.repository import Store

__all__ = ["Store", "open_store"]


def open_store(settings: Settings) -> Store:
    if not settings.redis_url:
        return MemoryStore(settings.ttl_seconds, settings.max_games, settings.match_memory_mb << 20)

    from blackjack_service.storage.redis import RedisStore  # slow to import

    try:
        return RedisStore(settings.redis_url, settings.ttl_seconds)
    except (TypeError, ValueError):
        raise SettingsError("BLACKJACK_STORE: redis-py refuses an option after the `?`") from None
