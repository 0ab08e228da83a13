import asyncio
from contextlib import ExitStack

import httpx
import pytest

from blackjack_service.app import create_app
from blackjack_service.settings import Settings
from tests.play.tables.seats import Guest, OpenTable, events, of_boxes, refusal
from tests.processes import wait_until
from tests.warm.interpreter import server

TENS = "10 " * 12


def until(changes, condition):
    return next(table for _, _, table in changes if condition(table))


def test_it_sends_the_table_as_it_stands_and_then_each_change(remote):
    table = OpenTable(remote, TENS)
    north = table.join()
    with remote.stream("GET", f"{table.path}/events") as stream:
        assert stream.headers["content-type"].startswith("text/event-stream")
        assert stream.headers["cache-control"] == "no-store"
        changes = events(stream)
        assert next(changes) == ("table", "1", table.state)
        dealt = north.bet()["table"]
        assert next(changes) == ("table", "2", dealt)
        assert north.post("split").status_code == 200
        assert next(changes) == ("table", "3", table.state)


def test_the_clock_acts_on_a_table_that_is_only_watched(remote):
    table = OpenTable(remote, TENS, turn_seconds=1)
    north, _ = table.seat(2)
    with remote.stream("GET", f"{table.path}/events") as stream:
        north.bet()
        settled = until(events(stream), lambda table: table["last_round"])
    assert of_boxes(settled["last_round"], "history") == [["stand"]]


def test_a_bot_plays_from_the_stream_alone(remote):
    table = OpenTable(remote, seed=1)
    bots = table.seat(2)
    with remote.stream("GET", f"{table.path}/events") as stream:
        for _, _, state in events(stream):
            if (state["last_round"] or {}).get("number") == 5:
                break
            for bot, seen in zip(bots, state["players"], strict=True):
                for action in {"bet", "stand", "insure"}.intersection(seen["actions"]):
                    body = {"amount": 10} if action == "bet" else None
                    assert bot.post(action, body, seen["version"]).status_code in (200, 412)
    assert all(len(round_["boxes"]) == 2 for round_ in table.shoe(1)["rounds"])


def test_a_dropped_connection_costs_neither_the_seat_nor_the_hand(remote, live):
    table = OpenTable(remote, "10 10 6 10", seats=1)
    with httpx.Client(base_url=live.url) as own, own.stream("GET", f"{table.path}/events"):
        player = own.post(f"{table.path}/players").json()
        dealt = Guest(own, player).bet(500)
    with remote.stream("GET", f"{table.path}/events", headers={"Last-Event-ID": "2"}) as stream:
        assert next(events(stream))[2] == dealt["table"]
    assert Guest(remote, player).do("stand")["chips"] == 500


@pytest.fixture
def cramped():
    """A server for each test, since it frees a closed stream's place only a moment later."""
    with (
        server(ttl_seconds=2, max_streams=2, rate_limit="off") as running,
        httpx.Client(base_url=running.url, timeout=30) as http,
    ):
        yield http


def test_a_reader_who_disconnects_frees_the_place(cramped):
    def watch(opened):
        return opened.enter_context(cramped.stream("GET", f"{OpenTable(cramped).path}/events"))

    with ExitStack() as opened:
        first, _, third = (watch(opened) for _ in range(3))
        third.read()
        assert refusal(third) == (503, "too_many_streams")
        first.close()
        wait_until(lambda: watch(opened).status_code == 200)


def test_watching_does_not_keep_a_table_and_gone_ends_the_stream(cramped):
    table = OpenTable(cramped)
    with cramped.stream("GET", f"{table.path}/events") as stream:
        assert [(name, data["id"]) for name, _, data in events(stream)] == [
            ("table", table.id),
            ("gone", table.id),
        ]
    assert refusal(cramped.get(table.path)) == (404, "table_not_found")


class Reader:
    """A stream read straight from the app, one piece at a time, with no buffer in between."""

    def __init__(self, app, path):
        self.pieces = asyncio.Queue(1)
        scope = {"type": "http", "method": "GET", "path": path, "query_string": b"", "headers": []}
        self.disconnect = asyncio.Event()
        self.task = asyncio.create_task(app(scope, self._receive, self.pieces.put))

    async def _receive(self):
        await self.disconnect.wait()
        return {"type": "http.disconnect"}

    async def next(self):
        return (await asyncio.wait_for(self.pieces.get(), 30)).get("body", b"")


def with_a_reader(test):
    async def run():
        app = create_app(Settings(rate_limit="off"))
        async with httpx.AsyncClient(
            transport=httpx.ASGITransport(app), base_url="http://t"
        ) as http:
            path = f"/tables/{(await http.post('/tables')).json()['id']}"
            player = (await http.post(f"{path}/players")).json()
            reader = Reader(app, f"{path}/events")
            await test(reader, lambda: http.post(f"/players/{player['id']}/sit-out"))
            reader.task.cancel()

    asyncio.run(run())


def test_a_slow_reader_skips_to_the_newest():
    async def read_late(reader, change):
        for _ in range(50):
            await change()
            await asyncio.sleep(0)
        pieces = 1
        while b"id: 51\n" not in await reader.next():
            pieces += 1
        assert pieces < 10

    with_a_reader(read_late)


def test_a_stalled_reader_who_disconnects_is_no_error():
    async def stall_and_disconnect(reader, change):
        for _ in range(20):
            await change()
            await asyncio.sleep(0)
        reader.disconnect.set()
        await asyncio.wait([reader.task], timeout=30)
        assert reader.task.exception() is None

    with_a_reader(stall_and_disconnect)


def test_a_quiet_stream_gets_comments(monkeypatch):
    async def read_on(reader, _):
        pieces = [await reader.next() for _ in range(4)]
        assert any(piece.startswith(b":") for piece in pieces)

    monkeypatch.setattr("fastapi.routing._PING_INTERVAL", 0.01)
    with_a_reader(read_on)


def test_a_head_of_the_stream_ends(http):
    reply = http.head(http.post("/tables").headers["location"] + "/events")
    assert (reply.status_code, reply.headers["content-type"][:17]) == (200, "text/event-stream")
