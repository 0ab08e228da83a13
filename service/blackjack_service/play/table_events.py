"""A table's stream: the table as it stands, then as it changes."""

from collections.abc import AsyncIterator
from functools import lru_cache
from typing import NamedTuple

import orjson

from blackjack_service.play import tables
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.table_views import seconds_left, table_state
from blackjack_service.rules.table import Table
from blackjack_service.storage.repository import StoreUnavailableError
from blackjack_service.storage.watches import Watch

_RETRY_SECONDS = 1


class Event(NamedTuple):
    name: str
    json: str
    id: str | None = None


async def events(services: Services, table_id: str, watch: Watch) -> AsyncIterator[Event]:
    """Ends without `gone` when the server stops, so that the reader goes on at another."""
    shown = -1
    while table := watch.table:
        try:
            if table.deadline is not None and table.deadline <= services.clock():
                table = (await tables.load(services, table_id)).table
        except RefusalError:
            break
        except StoreUnavailableError:
            pass
        if table.version > shown:
            shown, left = table.version, seconds_left(table, services.clock())
            yield _table_event(table_id, table, left)
        if not await watch.wait(_patience(table, services.clock())):
            return
    yield Event("gone", orjson.dumps({"id": table_id}).decode())


def _patience(table: Table, now: float) -> float | None:
    """Nothing else runs the clock of a table that is only watched."""
    if table.deadline is None:
        return None
    return table.deadline - now if table.deadline > now else _RETRY_SECONDS


@lru_cache(maxsize=64)  # a table's streams all send the same event
def _table_event(table_id: str, table: Table, left: float | None) -> Event:
    return Event("table", table_state(table_id, table, left).model_dump_json(), str(table.version))
