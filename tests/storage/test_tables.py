"""What both stores promise for tables and their logs."""

import asyncio

from blackjack_service.storage.tables import LogEntry
from tests.storage.tables import EMPTY, SEATED, save_next


def test_of_many_racing_saves_one_is_kept_with_its_entries_alone(with_store):
    async def scenario(store):
        await store.tables.add("a", EMPTY)
        table, stamp = await store.tables.load("a")
        assert table == EMPTY
        logs = [[LogEntry(1, b"%d\n\xff" % n), LogEntry(1, b"")] for n in range(20)]
        saved = await asyncio.gather(*(store.tables.replace("a", SEATED, stamp, x) for x in logs))
        assert saved.count(True) == 1
        entries = [entry.data for entry in logs[saved.index(True)]]
        assert await store.tables.load_shoe("a", 1) == (SEATED, entries)
        assert await store.tables.load_shoe("b", 1) is None

    with_store(scenario)


def test_the_log_keeps_the_last_four_shoes(with_store):
    async def scenario(store):
        await store.tables.add("a", SEATED)
        for shoe in range(1, 13):
            for data in b"first", b"second":
                await save_next(store.tables, "a", LogEntry(shoe, b"%s of %d" % (data, shoe)))
        logs = {shoe: (await store.tables.load_shoe("a", shoe))[1] for shoe in range(1, 14)}
        assert {shoe: log for shoe, log in logs.items() if log} == {
            shoe: [b"first of %d" % shoe, b"second of %d" % shoe] for shoe in (9, 10, 11, 12)
        }

    with_store(scenario)


def test_only_a_save_that_renews_restarts_the_expiry_and_the_log_lasts_as_long(with_store, backend):
    async def scenario(store):
        for table_id in "ab":
            await store.tables.add(table_id, SEATED)
            await save_next(store.tables, table_id, LogEntry(1, b"round"), renew=False)
        backend.let_pass(600)
        await save_next(store.tables, "a", renew=False)
        renewed = await save_next(store.tables, "b")
        _, stamp = await store.tables.load("a")
        backend.let_pass(600)
        assert await store.tables.load_shoe("b", 1) == (renewed, [b"round"])
        assert not await store.tables.replace("a", SEATED, stamp, [LogEntry(1, b"late")])
        assert await store.tables.load("a") is await store.tables.load_shoe("a", 1) is None
        backend.let_pass(600)
        assert await store.tables.load("b") is None

    with_store(scenario)
