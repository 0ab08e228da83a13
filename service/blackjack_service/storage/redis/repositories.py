"""Games, matches and tables as records, each under one key."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import partial
from typing import Any, Generic, TypeVar, cast

from redis.commands.core import AsyncScript

from blackjack_service.bulk.matches.match import Match, MatchSetup
from blackjack_service.rules.table.state import Table
from blackjack_service.storage.records import envelope
from blackjack_service.storage.records.envelope import Stamp
from blackjack_service.storage.records.kinds import LOG_ENTRY, MATCH, SETUP_BYTES, TABLE
from blackjack_service.storage.records.matches import read_setup
from blackjack_service.storage.redis import scripts
from blackjack_service.storage.redis.connections import Connections, Reply
from blackjack_service.storage.redis.wakeups import Wakeups
from blackjack_service.storage.repository import (
    ShareUsedError,
    StoreFullError,
    StoreUnavailableError,
)
from blackjack_service.storage.tables import LogEntry

T = TypeVar("T")
Stored = TypeVar("Stored")

STAGED_FROM_BYTES = 256 << 10
STAGED_SECONDS = 60  # a staged record expires, in case its writer dies
_LOG_STAMP = Stamp((b"-",))  # an entry is never written again, so it needs no token
_NO_SHARES = "The Redis user may not run INFO, so one address can fill the store. Grant +info."


def key_prefix(kind: envelope.Kind[Any]) -> str:
    return f"blackjack:{kind.name}:"


class RedisRepository(Generic[Stored]):
    def __init__(self, connections: Connections, ttl: int, kind: envelope.Kind[Stored]) -> None:
        self._execute, self._redis = connections.execute, connections.redis
        self._ttl, self._kind, self._prefix = ttl, kind, key_prefix(kind)
        self._warned = False
        self._add = self._redis.register_script(scripts.ADD)
        self._replace = self._redis.register_script(scripts.REPLACE)
        self._delete = self._redis.register_script(scripts.DELETE)

    async def add(self, item_id: str, item: Stored, owner: str = "") -> None:
        keys, stamp = [self._prefix + item_id], envelope.first_stamp(owner)
        outcome, _ = await self._write(self._add, keys, item, stamp, self._ttl, stamp.owner)
        if outcome == b"over share":
            raise ShareUsedError
        if outcome == b"added without a share" and not self._warned:
            self._warned = True
            logging.getLogger("blackjack").warning(_NO_SHARES)

    async def load(self, item_id: str) -> tuple[Stored, object] | None:
        record = await self._get(self._prefix + item_id)
        return None if record is None else await self._convert(envelope.unwrap, record)

    async def replace(self, item_id: str, item: Stored, stamp: object) -> bool:
        return await self._compare_and_set([self._prefix + item_id], item, stamp, self._ttl)

    async def delete(self, item_id: str, stamp: object = None) -> bool:
        keys, last_token = [self._prefix + item_id], cast(Stamp, stamp).tokens[:1] if stamp else ()
        deleted, retried = await self._execute(lambda: self._delete(keys, last_token))
        return bool(deleted == 1 or (deleted == 0 and retried))

    async def _compare_and_set(
        self, keys: list[str], item: Stored, stamp: object, seconds: int, *log: bytes
    ) -> bool:
        new = cast(Stamp, stamp).next()
        saved, retried = await self._write(
            self._replace, keys, item, new, seconds, *new.tokens[:2], *log
        )
        # The first attempt may have saved. Returning False could get the move made twice.
        if saved == -1 and retried:
            raise StoreUnavailableError("LostReply")
        return saved == 1

    async def _write(
        self, script: AsyncScript, keys: list[str], item: Stored, stamp: Stamp, *more: int | bytes
    ) -> Reply[object]:
        record = await self._convert(envelope.wrap, item, stamp)
        if staged := await self._stage(record, stamp):
            write = partial(script, [*keys, staged], (b"", *more))
        else:
            write = partial(script, keys, (record, *more))
        return await self._execute(write, len(record))

    async def _stage(self, record: bytes, stamp: Stamp) -> str | None:
        """Upload a large record to a temporary key, and return that key. Otherwise None."""
        return None

    async def _get(self, key: str) -> object:
        return (await self._execute(lambda: self._redis.get(key))).value

    async def _convert(self, function: Callable[..., T], *args: Any) -> T:
        return function(self._kind, *args)


class RedisMatches(RedisRepository[Match]):
    """A record can be megabytes long, so it gets a longer deadline and is converted in a thread."""

    def __init__(self, connections: Connections, ttl: int) -> None:
        super().__init__(connections, ttl, MATCH)

    async def load_setup(self, match_id: str) -> MatchSetup | None:
        key, end = self._prefix + match_id, envelope.LONGEST_HEADER + SETUP_BYTES
        start = (await self._execute(lambda: self._redis.getrange(key, 0, end))).value
        return envelope.peek(read_setup, cast(bytes, start)) if start else None

    async def _stage(self, record: bytes, stamp: Stamp) -> str | None:
        """Passing megabytes to a script stalls Redis ten times as long as a plain SET does."""
        if len(record) > STAGED_FROM_BYTES:
            key = f"blackjack:staged:{stamp.tokens[0].decode()}"
            with suppress(StoreFullError):  # a full Redis takes writes only from a script
                stage = partial(self._redis.set, key, record, ex=STAGED_SECONDS)
                await self._execute(stage, len(record))
                return key
        return None

    async def _get(self, key: str) -> object:
        size = (await self._execute(lambda: self._redis.strlen(key))).value
        return (await self._execute(lambda: self._redis.get(key), size)).value

    async def _convert(self, function: Callable[..., T], *args: Any) -> T:
        return await asyncio.to_thread(function, self._kind, *args)


class RedisTables(RedisRepository[Table]):
    """A table's log is a list under a second key, which expires with it."""

    def __init__(self, connections: Connections, ttl: int) -> None:
        super().__init__(connections, ttl, TABLE)
        self._replace = self._redis.register_script(scripts.REPLACE_TABLE)
        self._load_with_log = self._redis.register_script(scripts.LOAD_WITH_LOG)
        self.wakeups = Wakeups(connections.subscriber, self._prefix)

    async def replace(
        self,
        table_id: str,
        table: Table,
        stamp: object,
        log: Sequence[LogEntry] = (),
        *,
        renew: bool = True,
    ) -> bool:
        entries = [b"%d %s" % (n, envelope.wrap(LOG_ENTRY, data, _LOG_STAMP)) for n, data in log]
        seconds = self._ttl if renew else 0
        return await self._compare_and_set(self._keys(table_id), table, stamp, seconds, *entries)

    async def load_shoe(self, table_id: str, shoe: int) -> tuple[Table, list[bytes]] | None:
        record, log = (await self._execute(lambda: self._load_with_log(self._keys(table_id)))).value
        if not record:
            return None
        mark = b"%d " % shoe
        entries = [entry.removeprefix(mark) for entry in log if entry.startswith(mark)]
        table, _ = envelope.unwrap(TABLE, record)
        return table, [envelope.unwrap(LOG_ENTRY, entry)[0] for entry in entries]

    def listen(self, table_id: str, wake: Callable[[], None]) -> AbstractContextManager[None]:
        return self.wakeups.listen(table_id, wake)

    def _keys(self, table_id: str) -> list[str]:
        return [self._prefix + table_id, key_prefix(LOG_ENTRY) + table_id]
