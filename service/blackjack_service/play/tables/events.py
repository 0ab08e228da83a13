"""A table's stream: the table as it stands, then as it changes."""

from collections.abc import AsyncIterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

import orjson

from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.tables import lifecycle as tables
from blackjack_service.play.tables.views import seconds_left, table_state
from blackjack_service.rules.table.state import Table
from blackjack_service.storage.repository import (
    DamagedRecordError,
    NewerRecordError,
    StoreUnavailableError,
)
from blackjack_service.storage.watches import Watch

_RETRY_SECONDS = 1


class Event(NamedTuple):
    name: str
    json: str
    id: str | None = None


async def events(services: Services, table_id: str, watch: Watch) -> AsyncIterator[Event]:
    """Sends the states in the order in which the store held them, whatever their versions.

    When the server stops it ends without `gone`, so that the reader reconnects.
    """
    sent, pause = None, 0
    while True:
        if watch.table and _seconds_to_deadline(services, watch.table) == 0:
            pause = await _run_clock(services, table_id, watch)
        if not (table := watch.table):
            break
        if table is not sent:
            sent = table
            yield _table_event(table_id, table, seconds_left(table, services.clock()))
        seconds = _seconds_to_deadline(services, table)
        if not await watch.wait(pause if seconds == 0 else seconds):
            return
    yield Event("gone", orjson.dumps({"id": table_id}).decode())


def _seconds_to_deadline(services: Services, table: Table) -> float | None:
    deadline = table.deadline
    return None if deadline is None else max(deadline - services.clock(), 0)


async def _run_clock(services: Services, table_id: str, watch: Watch) -> int:
    """Apply an overdue timeout. If the table is only being watched, no request will do so.

    Returns the seconds to wait before trying again.
    """
    try:
        with suppress(RefusalError):  # the table is gone, which the refresh will show
            await tables.load(services, table_id)
        await watch.refresh()
    except (StoreUnavailableError, DamagedRecordError, NewerRecordError):
        return _RETRY_SECONDS
    return 0


@lru_cache(maxsize=64)  # a table's streams all send the same event
def _table_event(table_id: str, table: Table, left: float | None) -> Event:
    return Event("table", table_state(table_id, table, left).model_dump_json(), str(table.version))
