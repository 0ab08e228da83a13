"""A worker's connections to Redis. Every command gets a deadline and one retry."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, NamedTuple, TypeVar

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from blackjack_service.storage.repository import (
    DamagedRecordError,
    StoreFullError,
    StoreUnavailableError,
)

T = TypeVar("T")

MAX_CONNECTIONS = 32
ATTEMPT_SECONDS = 0.75  # for a free connection, connecting, and the reply, all together
SLOWEST_BYTES_PER_SECOND = 500_000  # a large record's deadline is extended at this rate

# Errors from a former primary after a failover. Its host name may point to the new primary by now.
# NoScriptError is one of them: redis-py loads a missing script and runs it again, so if the script
# is still missing, the load and the run went to different servers.
_DEMOTED = exceptions.ReadOnlyError, exceptions.MasterDownError, exceptions.NoScriptError
_RETRYABLE = exceptions.ConnectionError, exceptions.TimeoutError, OSError, *_DEMOTED


class Reply(NamedTuple, Generic[T]):
    value: T
    retried: bool  # if so, the first attempt may have taken effect too


class Connections:
    def __init__(self, url: str) -> None:
        self._url = url
        self.redis = Redis.from_pool(_new_pool(url))
        # A pool of its own, since a subscription never gives its connection back.
        self.subscriber = Redis.from_pool(_new_pool(url))

    async def execute(self, command: Callable[[], Awaitable[T]], size: int = 0) -> Reply[T]:
        """Send a command that is safe to repeat, at most twice. It transfers `size` bytes."""
        seconds = ATTEMPT_SECONDS + size / SLOWEST_BYTES_PER_SECOND
        try:
            try:
                return Reply(await self._attempt(command, seconds), retried=False)
            except _RETRYABLE:
                return Reply(await self._attempt(command, seconds), retried=True)
        except exceptions.OutOfMemoryError as error:
            raise StoreFullError from error
        except (exceptions.RedisError, OSError) as error:
            if "WRONGTYPE" in str(error):
                raise DamagedRecordError from error
            # Only the kind of error: its text may quote a key, which holds an id.
            raise StoreUnavailableError(type(error).__name__) from error

    async def close(self) -> None:
        await self.subscriber.aclose()
        await self.redis.aclose()

    async def _attempt(self, command: Callable[[], Awaitable[T]], seconds: float) -> T:
        pool = self.redis.connection_pool
        try:
            async with asyncio.timeout(seconds):
                return await command()
        except _DEMOTED:
            if pool is self.redis.connection_pool:
                await self._reconnect()
            raise
        finally:
            if pool is not self.redis.connection_pool:
                await pool.disconnect(inuse_connections=False)

    async def _reconnect(self) -> None:
        """Send later commands through a new pool, which looks the host up again.

        Closing the idle connections of a pool that is still in use is not safe: another request may
        take one just before it closes, and so lose its only retry.
        """
        self.redis.connection_pool = _new_pool(self._url)
        subscriptions = self.subscriber.connection_pool
        await subscriptions.update_active_connections_for_reconnect()  # type: ignore[no-untyped-call]


def _new_pool(url: str) -> BlockingConnectionPool:
    """`execute` owns the deadline and the retry, so redis-py's own are turned off."""
    return BlockingConnectionPool.from_url(
        url,
        max_connections=MAX_CONNECTIONS,
        timeout=None,
        socket_timeout=None,
        socket_connect_timeout=ATTEMPT_SECONDS,
        retry=Retry(NoBackoff(), 0),
        protocol=2,
    )
