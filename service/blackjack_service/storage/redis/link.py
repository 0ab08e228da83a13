"""A worker's connections to Redis, and the deadline and the one retry that every command gets."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from blackjack_service.storage.redis.url import check_url
from blackjack_service.storage.repository import (
    DamagedRecordError,
    StoreFullError,
    StoreUnavailableError,
)

T = TypeVar("T")

CONNECTIONS = 32
ATTEMPT_SECONDS = 0.75  # for a free connection, connecting, and the reply, all together
SLOWEST_BYTES_PER_SECOND = 500_000  # a large record gets the time that such a link would need

# After a failover, the old primary says so. Its name may lead to the new one by now.
_DEMOTED = exceptions.ReadOnlyError, exceptions.MasterDownError
_PASSING = exceptions.ConnectionError, exceptions.TimeoutError, OSError, *_DEMOTED


class Link:
    def __init__(self, url: str) -> None:
        check_url(url)
        # `ask` owns the deadline and the one retry, so redis-py's own are all turned off.
        self._pool = BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            timeout=None,
            socket_timeout=None,
            socket_connect_timeout=ATTEMPT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        self.redis = Redis.from_pool(self._pool)

    async def ask(self, command: Callable[[], Awaitable[T]], size: int = 0) -> T:
        """Send a command that is safe to repeat, at most twice. It carries `size` bytes."""
        return (await self.ask_and_tell(command, size))[0]

    async def ask_and_tell(
        self, command: Callable[[], Awaitable[T]], size: int = 0
    ) -> tuple[T, bool]:
        """Also says whether the command was repeated, and so may have been carried out before."""
        seconds = ATTEMPT_SECONDS + size / SLOWEST_BYTES_PER_SECOND
        try:
            try:
                return await self._attempt(command, seconds), False
            except _PASSING:
                return await self._attempt(command, seconds), True
        except exceptions.OutOfMemoryError as error:
            raise StoreFullError from error
        except (exceptions.RedisError, OSError) as error:
            if "WRONGTYPE" in str(error):
                raise DamagedRecordError from error
            # Only the kind of error: its text may quote a key, which holds an id.
            raise StoreUnavailableError(type(error).__name__) from error

    async def _attempt(self, command: Callable[[], Awaitable[T]], seconds: float) -> T:
        async with asyncio.timeout(seconds):
            try:
                return await command()
            except _DEMOTED:
                await self._pool.update_active_connections_for_reconnect()  # type: ignore[no-untyped-call]
                await self._pool.disconnect(inuse_connections=False)
                raise
