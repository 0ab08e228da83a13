"""Following tables as they change, for streams.

A wake-up carries no data: it only triggers a load. Each table is also polled every few seconds, so
a lost wake-up delays a change but never loses it.
"""

import asyncio
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import ExitStack, asynccontextmanager, suppress

from blackjack_service.rules.table.state import Table
from blackjack_service.storage.repository import (
    DamagedRecordError,
    NewerRecordError,
    StoreUnavailableError,
    TooManyStreamsError,
)
from blackjack_service.storage.tables import TableRepository

POLL_SECONDS = 3
# An address may hold up to this many streams for each one that is still free. One address can then
# fill three quarters of the places, which is enough for a class and leaves room for others.
_HELD_PER_FREE = 3


async def _wait(event: asyncio.Event, seconds: float | None) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await event.wait()
    event.clear()


class Watch:
    """One stream's view of a table. Only the newest state is kept, so a slow reader skips."""

    def __init__(self, refresh: Callable[[], Awaitable[None]], *, ended: bool) -> None:
        self.table: Table | None = None  # a new object after each change; None once it is gone
        self.refresh = refresh
        self._ended = ended
        self._changed = asyncio.Event()

    async def wait(self, seconds: float | None = None) -> bool:
        """Wait for a change, at most this long. False means that the stream must end."""
        if not self._ended:
            await _wait(self._changed, seconds)
        return not self._ended

    def show(self, table: Table | None) -> None:
        if self.table and table is not self.table:
            self._changed.set()
        self.table = table

    def end(self) -> None:
        self._ended = True
        self._changed.set()


class _Feed:
    """Loads a table once for each change, and shows it to all of its watches in this worker."""

    def __init__(self, tables: TableRepository, table_id: str) -> None:
        self._tables, self._table_id = tables, table_id
        self._loading = asyncio.Lock()  # otherwise an older load could finish after a newer one
        self._table: Table | None = None
        self.watches: set[Watch] = set()
        self._woken, self._running = asyncio.Event(), ExitStack()
        self._running.enter_context(tables.listen(table_id, self._woken.set))
        self._running.callback(asyncio.create_task(self._follow()).cancel)

    def close(self) -> None:
        self._running.close()

    async def refresh(self) -> None:
        async with self._loading:
            found = await self._tables.load(self._table_id)
        table = found[0] if found else None
        # Compare whole tables, since a failover can roll a version back and then reuse it.
        if table != self._table:
            self._table = table
        for watch in self.watches:
            watch.show(self._table)

    def end(self) -> None:
        for watch in self.watches:
            watch.end()

    async def _follow(self) -> None:
        # Not `while True`, since an error during a load can swallow the cancellation.
        while self.watches:
            await _wait(self._woken, POLL_SECONDS)
            try:
                await self.refresh()
            except StoreUnavailableError:
                continue  # nobody can move during an outage
            except (DamagedRecordError, NewerRecordError):
                self.end()  # a reader that reconnects gets the error


class Watches:
    def __init__(self, tables: TableRepository, limit: int) -> None:
        self._tables, self._free = tables, limit
        self._held: Counter[str] = Counter()  # by address
        self._feeds: dict[str, _Feed] = {}
        self._ended = False

    @asynccontextmanager
    async def open(self, table_id: str, address: str = "") -> AsyncIterator[Watch]:
        if self._held[address] >= _HELD_PER_FREE * self._free:
            raise TooManyStreamsError
        if table_id not in self._feeds:
            self._feeds[table_id] = _Feed(self._tables, table_id)
        feed = self._feeds[table_id]
        watch = Watch(feed.refresh, ended=self._ended)
        feed.watches.add(watch)
        self._free -= 1
        self._held[address] += 1
        try:
            await feed.refresh()
            yield watch
        finally:
            self._free += 1
            self._held[address] -= 1
            if not self._held[address]:
                del self._held[address]
            feed.watches.remove(watch)
            if not feed.watches:
                self._feeds.pop(table_id).close()

    def end(self) -> None:
        """The server is stopping. From now on a stream sends its table once, and ends."""
        self._ended = True
        for feed in self._feeds.values():
            feed.end()
