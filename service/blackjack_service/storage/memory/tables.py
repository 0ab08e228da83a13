"""Tables in memory, each with its log."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from blackjack_service.rules.table.state import Table
from blackjack_service.storage.memory.expiring_map import Entry, Eviction, ExpiringMap, Retention
from blackjack_service.storage.tables import SHOES_KEPT, Listeners, LogEntry


class _LoggedTable(NamedTuple):
    table: Table
    log: dict[int, tuple[bytes, ...]]  # by shoe number; a save replaces it with a copy


def _eviction_of(logged: _LoggedTable) -> Eviction:
    """Leaving and cashing out renew a table, so it then stays for `IDLE_GRACE_SECONDS`.

    That gives a client whose reply was lost the time to ask again.
    """
    return Eviction.NEVER if logged.table.holds_chips else Eviction.IF_IDLE


class MemoryTables:
    def __init__(self, capacity: int, retention: Retention) -> None:
        self._items = ExpiringMap(capacity, retention, _eviction_of)
        self._listeners = Listeners()
        self.listen = self._listeners.listen

    async def add(self, table_id: str, table: Table, owner: str = "") -> None:
        self._items.add(table_id, _LoggedTable(table, {}), owner)

    async def load(self, table_id: str) -> tuple[Table, object] | None:
        entry = self._items.find(table_id)
        return entry and (entry.value.table, entry)

    async def replace(
        self,
        table_id: str,
        table: Table,
        stamp: object,
        log: Sequence[LogEntry] = (),
        *,
        renew: bool = True,
    ) -> bool:
        kept = cast("Entry[_LoggedTable]", stamp).value.log
        for shoe, data in log:
            kept = {number: kept[number] for number in kept if number > shoe - SHOES_KEPT}
            kept[shoe] = *kept.get(shoe, ()), data
        if saved := self._items.replace(table_id, _LoggedTable(table, kept), stamp, renew=renew):
            self._listeners.wake(table_id)
        return saved

    async def load_shoe(self, table_id: str, shoe: int) -> tuple[Table, list[bytes]] | None:
        if entry := self._items.find(table_id):
            return entry.value.table, list(entry.value.log.get(shoe, ()))
        return None
