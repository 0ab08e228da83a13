"""The store on Redis or Valkey, 7 or later. Every write is one atomic command on one key."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, Generic, TypeVar, cast

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from blackjack_service.storage.records import envelope
from blackjack_service.storage.records.kinds import GAME, MATCH
from blackjack_service.storage.repository import (
    DamagedRecordError,
    Item,
    StoreFullError,
    StoreUnavailableError,
)

T = TypeVar("T")

CONNECTIONS = 32
ATTEMPT_SECONDS = 0.75  # for a free connection, connecting, and the reply, all together

# A write that finds its own token was made already, and only its reply was lost. `allow-oom` lets
# games in play go on when Redis is full and refuses new ones.
_COMPARE_AND_SET = f"""#!lua flags=allow-oom
local start = redis.call('GETRANGE', KEYS[1], 0, {envelope.LONGEST_HEADER})
local tokens = string.match(start, '^%S+ %S+ (%S+)\\n') or ''
if string.find(tokens, ARGV[1], 1, true) then return 1 end
if string.sub(tokens, 1, #ARGV[2]) ~= ARGV[2] then return 0 end
redis.call('SET', KEYS[1], ARGV[3], 'EX', ARGV[4])
return 1
"""


async def _ask(command: Callable[[], Awaitable[T]]) -> tuple[T, bool]:
    """Send a command that is safe to repeat, at most twice. Also says whether it was repeated."""
    try:
        try:
            async with asyncio.timeout(ATTEMPT_SECONDS):
                return await command(), False
        except (exceptions.ConnectionError, exceptions.TimeoutError, OSError):
            async with asyncio.timeout(ATTEMPT_SECONDS):
                return await command(), True
    except exceptions.OutOfMemoryError as error:
        raise StoreFullError from error
    except (exceptions.RedisError, OSError) as error:
        if str(error).startswith("WRONGTYPE"):
            raise DamagedRecordError from error
        # Only the kind of error: its text may quote a key, which holds an id.
        raise StoreUnavailableError(type(error).__name__) from error


class RedisRepository(Generic[Item]):
    def __init__(self, redis: Redis, ttl: int, kind: envelope.Kind[Item]) -> None:
        self._redis, self._ttl, self._prefix = redis, ttl, f"blackjack:{kind.name}:"
        self._kind: envelope.Kind[Item] = kind
        self._compare_and_set = redis.register_script(_COMPARE_AND_SET)

    async def add(self, item_id: str, item: Item) -> None:
        record = await self._convert(envelope.wrap, item, [envelope.new_token()])
        # With NX, a repeat cannot undo a move that was made in between.
        await _ask(lambda: self._redis.set(self._prefix + item_id, record, ex=self._ttl, nx=True))

    async def load(self, item_id: str) -> tuple[Item, object] | None:
        record, _ = await _ask(lambda: self._redis.get(self._prefix + item_id))
        return None if record is None else await self._convert(envelope.unwrap, record)

    async def replace(self, item_id: str, item: Item, stamp: object) -> bool:
        tokens = [envelope.new_token(), *cast(list[bytes], stamp)]
        arguments = (
            tokens[0],
            tokens[1],
            await self._convert(envelope.wrap, item, tokens),
            self._ttl,
        )
        saved, _ = await _ask(lambda: self._compare_and_set([self._prefix + item_id], arguments))
        return bool(saved)

    async def delete(self, item_id: str) -> bool:
        deleted, repeated = await _ask(lambda: self._redis.delete(self._prefix + item_id))
        return bool(deleted) or repeated

    async def _convert(self, function: Callable[..., T], *args: Any) -> T:
        if self._kind.name == MATCH.name:
            return await asyncio.to_thread(function, self._kind, *args)
        return function(self._kind, *args)


class RedisStore:
    def __init__(self, url: str, ttl: int) -> None:
        # `_ask` owns the deadline and the one retry, so redis-py's own are all turned off.
        pool = BlockingConnectionPool.from_url(
            url,
            max_connections=CONNECTIONS,
            timeout=None,
            socket_timeout=None,
            socket_connect_timeout=ATTEMPT_SECONDS,
            retry=Retry(NoBackoff(), 0),
            protocol=2,
        )
        # This opens nothing, but refuses an unknown option in the URL now.
        pool.make_connection()  # type: ignore[no-untyped-call]
        self._redis = redis = Redis.from_pool(pool)
        self.games = RedisRepository(redis, ttl, GAME)
        self.matches = RedisRepository(redis, ttl, MATCH)

    async def ping(self) -> None:
        await _ask(self._redis.ping)

    async def close(self) -> None:
        await self._redis.aclose()
