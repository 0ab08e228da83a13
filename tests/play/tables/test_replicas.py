"""One table on two servers, with a real Redis between them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from threading import Barrier, Event
from types import SimpleNamespace

import httpx
import pytest

from tests.play.tables.seats import Guest, OpenTable, events, expect, of_boxes, of_players
from tests.processes import RedisServer, wait_until
from tests.warm.interpreter import server

pytestmark = pytest.mark.all_cores

RACERS = 8


@pytest.fixture(scope="module")
def cluster(need):
    need("redis-server")
    with ExitStack() as running:
        redis = running.enter_context(RedisServer())
        servers = [running.enter_context(server(store=redis.url, rate_limit="off")) for _ in "ab"]
        https = [
            running.enter_context(
                httpx.Client(base_url=servers[n % 2].url, timeout=30, verify=False)
            )
            for n in range(RACERS)
        ]
        yield SimpleNamespace(redis=redis, servers=servers, https=https, a=https[0], b=https[1])


def race(cluster, send):
    """Every racer sends at the same moment, half of them to each server."""
    start = Barrier(RACERS)

    def run(http):
        start.wait()
        return send(http)

    with ThreadPoolExecutor(RACERS) as threads:
        return list(threads.map(run, cluster.https))


def statuses(replies):
    return Counter(reply.status_code for reply in replies)


def at(http, guest):
    return Guest(http, vars(guest))


@pytest.mark.parametrize("attempt", range(5))
class TestRaces:
    def test_one_gets_the_last_seat(self, cluster, attempt):
        table = OpenTable(cluster.a, seats=2)
        table.join()
        replies = race(cluster, lambda http: http.post(f"{table.path}/players"))
        assert statuses(replies) == {201: 1, 409: RACERS - 1}
        assert of_players(table.state, "seat") == [1, 2]

    def test_a_retried_join_takes_one_seat(self, cluster, attempt):
        table, key = OpenTable(cluster.a), {"Idempotency-Key": "the very same key"}
        replies = race(cluster, lambda http: http.post(f"{table.path}/players", headers=key))
        assert len({expect(201, reply)["id"] for reply in replies}) == 1
        assert of_players(table.state, "seat") == [1]

    def test_one_move_gets_the_turn(self, cluster, attempt):
        table = OpenTable(cluster.a, "5 10 10 6 10 10 10")
        north, _ = table.deal(10, 10)
        replies = race(cluster, lambda http: at(http, north).post("double"))
        assert statuses(replies) == {200: 1, 409: RACERS - 1}
        assert (north.chips, table.state["shoe"]["unseen"]) == (980, 306)

    def test_a_retried_bet_is_placed_and_paid_once(self, cluster, attempt):
        table = OpenTable(cluster.a, "A 9 K 9")
        north = table.join()
        replies = race(cluster, lambda http: at(http, north).post("bet", {"amount": 10}, version=0))
        assert [expect(200, reply)["chips"] for reply in replies] == [1015] * RACERS
        assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1
        assert len(table.shoe(1)["rounds"]) == 1

    def test_a_retried_rebuy_is_added_once(self, cluster, attempt):
        north = OpenTable(cluster.a).join(buy_in=100)
        replies = race(cluster, lambda http: at(http, north).post("rebuy", {"amount": 50}, 0))
        assert [expect(200, reply)["chips"] for reply in replies] == [150] * RACERS
        assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1

    def test_raced_rebuys_cannot_pass_max_buy_in(self, cluster, attempt):
        north = OpenTable(cluster.a).join(buy_in=100)
        replies = race(cluster, lambda http: at(http, north).post("rebuy", {"amount": 500}))
        assert (statuses(replies), north.chips) == ({200: 1, 422: RACERS - 1}, 600)

    def test_bets_made_at_once_all_get_a_box(self, cluster, attempt):
        table = OpenTable(cluster.a, "10 " * 16)
        guests = iter([*table.seat(7), None])
        race(cluster, lambda http: (guest := next(guests)) and at(http, guest).bet(guest.seat * 10))
        assert of_boxes(table.state["round"], "bet") == [10, 20, 30, 40, 50, 60, 70]


def test_a_move_on_one_wakes_the_streams_of_the_other_even_if_the_message_is_lost(cluster):
    table = OpenTable(cluster.a, "10 10 10 10")
    with cluster.b.stream("GET", f"{table.path}/events") as stream:
        changes = events(stream)
        next(changes)
        north = table.join()
        assert next(changes)[2] == table.state
        cluster.redis.client.client_kill_filter(_type="pubsub")
        dealt = north.bet()["table"]
        assert next(changes)[2] == dealt


def test_the_clock_settles_once_however_many_look_and_does_not_renew_the_table(cluster):
    table = OpenTable(cluster.a, "10 " * 6, turn_seconds=1)
    north, _ = table.seat(2)
    north.bet()
    keys = cluster.redis.client.keys(f"*{table.id}*")
    expiry = max(map(cluster.redis.client.pexpiretime, keys))
    wait_until(lambda: race(cluster, lambda http: http.get(table.path))[0].json()["last_round"])
    assert (len(table.shoe(1)["rounds"]), north.state["version"]) == (1, 3)
    keys = cluster.redis.client.keys(f"*{table.id}*")
    assert max(map(cluster.redis.client.pexpiretime, keys)) <= expiry + 50


def test_killing_a_server_in_mid_round_loses_and_doubles_nothing(cluster):
    """The same play at a twin table, on the server that lives, is what must come out."""

    def play(table, guests, https):
        state = table.state
        while (state["last_round"] or {}).get("number") != 12:
            seen = next(player for player in state["players"] if player["actions"])
            action = next(a for a in ("bet", "insure", "double", "stand") if a in seen["actions"])
            body = {"amount": 10} if action == "bet" else None
            for http in https:
                with suppress(httpx.TransportError):
                    reply = at(http, guests[seen["seat"] - 1]).post(action, body, seen["version"])
                    break
            state = expect(200, reply)["table"]
            if state["last_round"] and state["round"]:
                in_mid_round.set()

    table, twin = (OpenTable(cluster.b, seed="twins", turn_seconds=600) for _ in range(2))
    in_mid_round = Event()
    with ThreadPoolExecutor(1) as thread:
        playing = thread.submit(play, table, table.seat(3), [cluster.a, cluster.b])
        assert in_mid_round.wait(30)
        cluster.servers[0].kill()
        playing.result()
    play(twin, twin.seat(3), [cluster.b])
    assert table.state == twin.state | {"id": table.id}
    assert table.shoe(1) == twin.shoe(1)
    assert len(table.shoe(1)["rounds"]) == 12
    cluster.servers[0].start()
