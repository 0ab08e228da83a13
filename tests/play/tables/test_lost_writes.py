"""Redis loses data: a failover rolls a table back, or eviction removes its log."""

from contextlib import ExitStack, closing
from types import SimpleNamespace

import httpx
import pytest

from blackjack_client import AsyncClient, Client
from blackjack_service.server.in_process import InProcessTransport
from blackjack_service.settings import Settings
from tests.client.blocking import Blocking
from tests.play.tables.seats import OpenTable, events, refusal
from tests.processes import RedisServer
from tests.shared_routes import new_app

TENS = ["10"] * 12


@pytest.fixture(scope="module")
def service(need):
    need("redis-server")
    with ExitStack() as running:
        redis = running.enter_context(RedisServer())
        transport = running.enter_context(InProcessTransport(new_app(Settings(store=redis.url))))
        http = httpx.Client(base_url="http://test", transport=transport, trust_env=False)
        yield SimpleNamespace(redis=redis.client, transport=transport, http=http)


@pytest.fixture
def snapshot(service):
    """Returns a function that puts the table back as it is now."""

    def take(table):
        key = f"blackjack:table:{table.id}"
        record = service.redis.get(key)

        def roll_back():
            service.redis.set(key, record, keepttl=True)
            service.redis.publish(key, "")  # after a real failover, subscribing again does this

        return roll_back

    return take


@pytest.fixture(params=["blocking", "async"])
def client(request, service, monkeypatch):
    monkeypatch.setattr("blackjack_client.tables.readers._QUIET_SECONDS", 0.05)
    transport = httpx.MockTransport(service.transport.handle_request)  # closing it does nothing
    options = {"url": "http://test", "transport": transport, "trust_env": False}
    blocking = request.param == "blocking"
    with closing(Client(**options) if blocking else Blocking(AsyncClient(**options))) as client:
        yield client


def test_the_stream_sends_a_lower_version_and_the_same_version_with_other_content(
    service, snapshot
):
    table = OpenTable(service.http)
    north = table.join()
    roll_back, before = snapshot(table), table.state
    north.do("sit-out")
    roll_forward, sitting_out = snapshot(table), table.state
    with service.http.stream("GET", f"{table.path}/events") as stream:
        changes = events(stream)
        assert next(changes) == ("table", "2", sitting_out)
        roll_back()
        assert next(changes) == ("table", "1", before)
        table.join()
        assert next(changes) == ("table", "2", table.state)
        roll_forward()
        assert next(changes) == ("table", "2", sitting_out)


def test_watch_follows_a_rollback(client, snapshot):
    table = client.open_table()
    roll_back = snapshot(table)
    north = client.join(table, "north")
    with closing(client.watch(table)) as watching:
        assert next(watching) == north.table
        roll_back()
        assert next(watching) == table
        south = client.join(table, "south")
        assert next(watching) == south.table


def test_turns_asks_again_for_the_actions_that_were_lost(client, snapshot):
    me = client.join(client.open_table("casino", cards=TENS))
    roll_back = snapshot(me.table)
    with closing(client.turns(me)) as turns:
        client.stand(client.bet(next(turns), 10))
        assert next(turns).version == 2
        roll_back()
        assert next(turns) == me
        dealt = client.bet(me, 20)
        assert next(turns) == dealt


def test_turns_notices_a_lost_action_that_the_stream_never_showed(client, service, snapshot):
    me = client.join(client.open_table("casino", cards=TENS))
    roll_back = snapshot(me.table)
    with closing(client.turns(me)) as turns:
        next(turns)
        service.redis.execute_command("ACL SETUSER default -publish")
        try:
            client.bet(me, 10)
        finally:
            service.redis.execute_command("ACL SETUSER default +publish")
        roll_back()
        assert me in turns  # it may first offer the move that followed the lost bet


def test_turns_ends_if_the_join_was_lost(client, snapshot):
    table = client.open_table()
    roll_back = snapshot(table)
    turns = client.turns(client.join(table))
    next(turns)
    roll_back()
    client.join(table)
    assert list(turns) == []


def test_a_shoe_that_lost_rounds_is_damaged_and_later_shoes_are_whole(service):
    table = OpenTable(service.http, seed=1, rules={"decks": 1}, penetration=0.25)
    north = table.join()

    def play_until_shoe(number):
        while table.play_round(north)["shoe"]["number"] < number:
            pass

    def statuses():
        shoes = range(1, table.state["shoe"]["number"] + 1)
        return [service.http.get(f"{table.path}/shoes/{number}").status_code for number in shoes]

    play_until_shoe(2)
    assert statuses() == [200, 200]
    table.play_round(north)
    service.redis.delete(f"blackjack:log:{table.id}")
    assert statuses() == [500, 500]
    play_until_shoe(3)
    assert statuses() == [500, 500, 200]
    play_until_shoe(4)
    assert statuses() == [500, 500, 200, 200]
    assert refusal(service.http.get(f"{table.path}/shoes/2")) == (500, "damaged_record")
