"""Opening and reading tables, and saving what happens at them."""

import secrets
from typing import NamedTuple

from blackjack_schemas.shoes import ShoeRecord
from blackjack_schemas.tables import NewTable, TableState
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.setups import game_setup
from blackjack_service.play.tables.views import seconds_left, shoe_record, table_state
from blackjack_service.rules.table.play import run_clock
from blackjack_service.rules.table.round import TableRound
from blackjack_service.rules.table.state import Table, Terms, open_table
from blackjack_service.storage.records.tables import read_round, write_round
from blackjack_service.storage.tables import SHOES_KEPT, LogEntry

MISSING = "table_not_found"


class Current(NamedTuple):
    """A table as it was loaded at `now`."""

    id: str
    table: Table
    stamp: object
    now: float

    def state(self, table: Table | None = None) -> TableState:
        table = table or self.table
        return table_state(self.id, table, seconds_left(table, self.now))


def table_for(request: NewTable) -> Table:
    terms = Terms(*(getattr(request, name) for name in Terms._fields))
    return open_table(game_setup(request), terms)


async def create(services: Services, request: NewTable, owner: str = "") -> TableState:
    table = table_for(request)
    table_id = secrets.token_hex(16)  # it is typed in commands, so must never begin with "-"
    await services.store.tables.add(table_id, table, owner)
    return table_state(table_id, table, None)


async def read(services: Services, table_id: str) -> TableState:
    return (await load(services, table_id)).state()


async def read_shoe(services: Services, table_id: str, number: int) -> ShoeRecord:
    await load(services, table_id)
    found = await services.store.tables.load_shoe(table_id, number)
    if found is None:
        raise RefusalError(MISSING)
    table, log = found
    newest = table.shoe.number
    oldest = max(1, newest - SHOES_KEPT + 1)
    if not oldest <= number <= newest:
        kept = f"shoes {oldest} to {newest}" if oldest < newest else "only shoe 1"
        raise RefusalError("shoe_not_found", f"This table has the record of {kept}.")
    rounds = [read_round(table.setup.rules, entry) for entry in log]
    if _lacks_rounds(table, number, rounds):
        detail = f"The store has lost rounds of shoe {number}. Play at the table is not affected."
        raise RefusalError("damaged_record", detail)
    return shoe_record(table, number, rounds)


def _lacks_rounds(table: Table, shoe: int, rounds: list[TableRound]) -> bool:
    """Redis can evict a table's log and keep the table. Later rounds then start a new log."""
    in_play = shoe == table.shoe.number
    if not rounds:
        return not in_play or any(table.shoe.discards)
    dealt = 0
    for played in rounds:
        if sum(played.seen_before) != dealt:
            return True
        dealt += len(played.cards)
    return any(
        played.shoe == shoe and played.number > rounds[-1].number for played in table.settled
    )


async def load(services: Services, table_id: str, missing: str = MISSING) -> Current:
    """The table, with overdue timeouts applied and saved before anyone sees them.

    Otherwise a player could look at the cards that follow a timeout, and then make a move in time
    through a replica whose clock is behind.
    """
    while found := await services.store.tables.load(table_id):
        current = Current(table_id, *found, services.clock())
        table = run_clock(current.table, current.now)
        if table is current.table:
            return current
        if await save(services, current, table, renew=False):
            # The stamp is now out of date, so the caller's first save fails and it loads again.
            return current._replace(table=table)
    raise RefusalError(missing)


async def save(services: Services, current: Current, changed: Table, *, renew: bool = True) -> bool:
    """Returns False, and saves nothing, if another request changed the table first."""
    logged = current.table.rounds_settled
    log = [LogEntry(r.shoe, write_round(r)) for r in changed.settled if r.number > logged]
    return await services.store.tables.replace(
        current.id, changed, current.stamp, log=log, renew=renew
    )
