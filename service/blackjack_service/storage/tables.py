"""What the service needs of a repository of tables."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import NamedTuple, Protocol

from blackjack_service.rules.table.state import Table

SHOES_KEPT = 4  # the one in play, and the last three


class LogEntry(NamedTuple):
    shoe: int
    data: bytes


class TableRepository(Protocol):
    """Tables, each with a log beside it, so that a move never rewrites earlier rounds."""

    async def add(self, table_id: str, table: Table, owner: str = "") -> None: ...

    async def load(self, table_id: str) -> tuple[Table, object] | None: ...

    async def replace(
        self,
        table_id: str,
        table: Table,
        stamp: object,
        log: Sequence[LogEntry] = (),
        *,
        renew: bool = True,
    ) -> bool:
        """Like `Repository.replace`, and appends to the log in the same atomic step.

        `renew` restarts the table's time to live.
        """

    async def load_shoe(self, table_id: str, shoe: int) -> tuple[Table, list[bytes]] | None:
        """The table and one shoe's entries, as they stood at one moment."""

    def listen(self, table_id: str, wake: Callable[[], None]) -> AbstractContextManager[None]:
        """Call `wake` after each save. A call may be lost. A table has at most one listener."""


class Listeners:
    """The callbacks that `listen` has registered in this worker."""

    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self._on_change = on_change
        self._of_table: dict[str, Callable[[], None]] = {}

    @property
    def table_ids(self) -> set[str]:
        return set(self._of_table)

    @contextmanager
    def listen(self, table_id: str, wake: Callable[[], None]) -> Iterator[None]:
        self._of_table[table_id] = wake
        self._on_change()
        try:
            yield
        finally:
            del self._of_table[table_id]
            self._on_change()

    def wake(self, table_id: str) -> None:
        if wake := self._of_table.get(table_id):
            wake()
