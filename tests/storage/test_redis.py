"""The Redis store when replies are lost, records are damaged, memory runs out or it fails over."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import pytest

from blackjack_service.bulk.matches.match import MatchSetup, start
from blackjack_service.settings import Settings
from blackjack_service.storage.redis.store import RedisStore
from blackjack_service.storage.repository import (
    DamagedRecordError,
    StoreFullError,
    StoreUnavailableError,
)
from blackjack_service.storage.tables import LogEntry
from tests.deals import rules_of
from tests.lossy_proxy import LossyProxy
from tests.processes import free_port, wait_until
from tests.storage.tables import SEATED, save_next

TWOS = {"cards": [2] * 10}


@pytest.fixture
def proxy(redis):
    with LossyProxy(redis.port) as proxy:
        yield proxy


@pytest.fixture
def flaky(http_with, proxy):
    http = http_with(store=proxy.url)
    http.post(http.post("/games", json=TWOS).headers["location"] + "/hit")  # loads the script
    return http


def run_on(url, scenario):
    async def run():
        store = RedisStore(url, Settings())
        try:
            await scenario(store)
        finally:
            await store.close()

    asyncio.run(run())


def test_a_create_is_one_round_trip_and_a_move_two(flaky, proxy):
    before = proxy.requests
    game = flaky.post("/games", json=TWOS).headers["location"]
    dealt = proxy.requests
    flaky.post(f"{game}/hit")
    assert (dealt - before, proxy.requests - dealt) == (1, 2)


@pytest.mark.parametrize("headers", [{}, {"If-Match": '"0"'}])
@pytest.mark.parametrize("moves_in_between", [0, 3])
def test_a_move_whose_reply_is_lost_is_made_once_and_reported_made(
    flaky, proxy, redis, http_with, headers, moves_in_between
):
    other = http_with(store=redis.url)
    game = other.post("/games", json=TWOS).headers["location"]
    proxy.lose_reply_to(
        b"EVALSHA", lambda: [other.post(f"{game}/hit") for _ in range(moves_in_between)]
    )
    reply = flaky.post(f"{game}/hit", headers=headers)
    assert (proxy.lost, reply.status_code, reply.json()["version"]) == (1, 200, 1)
    assert other.get(game).json()["version"] == 1 + moves_in_between


def test_a_create_or_delete_whose_reply_is_lost_succeeds(flaky, proxy):
    proxy.lose_reply_to(b"EVALSHA")
    game = flaky.post("/games").headers["location"]
    assert flaky.get(game).status_code == 200
    flaky.delete("/games/none")  # loads the script
    proxy.lose_reply_to(b"EVALSHA")
    assert (flaky.delete(game).status_code, proxy.lost) == (204, 2)
    assert flaky.get(game).status_code == 404


@pytest.mark.parametrize("kind", ["game", "match"])
@pytest.mark.parametrize(
    ("damage", "code"),
    [
        (lambda redis, key: redis.set(key, b"\xff garbage"), "damaged_record"),
        (lambda redis, key: redis.set(key, redis.get(key)[:-9]), "damaged_record"),
        (lambda redis, key: (redis.delete(key), redis.lpush(key, 1)), "damaged_record"),
        (lambda redis, key: redis.setrange(key, len("blackjack/"), "9"), "newer_record"),
    ],
)
def test_a_damaged_record_fails_alone(http_with, redis, kind, damage, code):
    http, path = http_with(store=redis.url), "/games" if kind == "game" else "/matches"
    damaged, intact = (http.post(path).json()["id"] for _ in range(2))
    damage(redis.client, f"blackjack:{kind}:{damaged}")
    assert http.get(f"{path}/{damaged}").json()["code"] == code
    assert http.get(f"{path}/{intact}").status_code == http.get("/ready").status_code == 200
    assert http.delete(f"{path}/{damaged}").status_code == 204


def test_a_full_redis_refuses_new_games_and_those_in_play_go_on(http_with, redis):
    http = http_with(store=redis.url)
    game = http.post("/games", json=TWOS).headers["location"]
    match = http.post("/matches", json={"games": 1, "rules": {"aces": "low"}}).headers["location"]
    redis.client.config_set("maxmemory", 1)
    assert [http.post(path).json()["code"] for path in ("/games", "/matches")] == ["store_full"] * 2
    assert http.post(f"{game}/stand").json()["status"] == "finished"
    assert http.post(f"{match}/moves", json={"moves": ["stand"]}).json()["status"] == "finished"


@pytest.mark.parametrize(("saves_in_between", "can_tell"), [(0, True), (15, True), (16, False)])
def test_a_tables_lost_save_is_logged_once_and_never_reported_unsaved(
    redis, proxy, saves_in_between, can_tell
):
    async def others_play(store):
        for _ in range(saves_in_between):
            await save_next(store.tables, "a")

    async def scenario(store):
        await store.tables.add("a", SEATED)
        await save_next(store.tables, "a")  # loads the script
        proxy.lose_reply_to(b"EVALSHA", lambda: run_on(redis.url, others_play))
        with nullcontext() if can_tell else pytest.raises(StoreUnavailableError):
            await save_next(store.tables, "a", LogEntry(1, b"round"))
        assert (proxy.lost, (await store.tables.load_shoe("a", 1))[1]) == (1, [b"round"])

    run_on(proxy.url, scenario)


def test_a_damaged_log_entry_fails_its_shoe_alone(redis):
    async def scenario(store):
        await store.tables.add("a", SEATED)
        await save_next(store.tables, "a", LogEntry(1, b"round"))
        redis.client.lset("blackjack:log:a", 0, redis.client.lindex("blackjack:log:a", 0)[:-1])
        table = await save_next(store.tables, "a", LogEntry(2, b"round"))
        with pytest.raises(DamagedRecordError):
            await store.tables.load_shoe("a", 1)
        assert await store.tables.load_shoe("a", 2) == (table, [b"round"])

    run_on(redis.url, scenario)


def test_a_full_redis_is_ready_and_its_tables_go_on(redis):
    async def scenario(store):
        await store.tables.add("a", SEATED)
        redis.client.config_set("maxmemory", 1)
        with pytest.raises(StoreFullError):
            await store.tables.add("b", SEATED)
        table = await save_next(store.tables, "a", LogEntry(1, b"round"))
        assert await store.tables.load_shoe("a", 1) == (table, [b"round"])
        await store.ping()

    run_on(redis.url, scenario)


def test_a_large_record_is_saved_once_and_leaves_no_staged_key_even_in_a_full_redis(redis, proxy):
    match = start(MatchSetup(rules_of(), "s", True, 10_000, 10_000))

    async def scenario(store):
        await store.matches.add("a", match)
        for version, fault in enumerate(
            [
                lambda: None,
                lambda: proxy.lose_reply_to(b"EVALSHA"),
                lambda: proxy.lose_reply_to(b"blackjack:staged"),
                lambda: redis.client.config_set("maxmemory", 1),
            ],
            start=1,
        ):
            _, stamp = await store.matches.load("a")
            fault()
            assert await store.matches.replace("a", match._replace(version=version), stamp)
            assert not await store.matches.replace("a", match, stamp)
            assert (await store.matches.load("a"))[0].version == version
            assert redis.client.keys("blackjack:staged:*") == []
            assert redis.client.ttl("blackjack:match:a") > 3000
        assert proxy.lost == 2
        assert redis.client.info("commandstats")["cmdstat_rename"]["calls"] == 4

    run_on(proxy.url, scenario)


def test_a_large_record_gets_the_time_that_a_slow_network_needs(redis, proxy):
    match = start(MatchSetup(rules_of(), "s", True, 30_000, 30_000))

    async def scenario(store):
        await store.matches.add("a", match)
        proxy.bytes_per_second = redis.client.strlen("blackjack:match:a")  # over the usual deadline
        loaded, stamp = await store.matches.load("a")
        assert await store.matches.replace("a", loaded, stamp)

    run_on(proxy.url, scenario)


@pytest.mark.all_cores
@pytest.mark.parametrize("serves_stale_data", ["yes", "no"])
def test_after_a_failover_it_is_not_ready_until_the_name_leads_to_the_new_primary(
    flaky, proxy, redis, redis_with, serves_stale_data
):
    with redis_with() as promoted, ThreadPoolExecutor(8) as clients:
        games = list(clients.map(lambda _: flaky.post("/games", json=TWOS), range(16)))
        for key in redis.client.scan_iter("blackjack:game:*"):
            promoted.client.set(key, redis.client.get(key))
        redis.client.config_set("replica-serve-stale-data", serves_stale_data)
        promoted.client.execute_command("ACL SETUSER default -psync -sync")  # it keeps its own copy
        redis.client.replicaof("127.0.0.1", promoted.port)

        first = games[0].headers["location"]
        assert flaky.post(f"{first}/hit").json()["code"] == "store_unavailable"
        assert flaky.get("/ready").status_code == 503
        flaky.get(first)  # leaves a connection to the old primary open

        proxy.target_port = promoted.port
        moves = clients.map(lambda game: flaky.post(game.headers["location"] + "/hit"), games)
        assert {move.json().get("version") for move in moves} == {1}
        assert flaky.get("/ready").status_code == 200


def test_no_request_fails_while_some_connections_still_lead_to_the_old_primary(
    redis, redis_with, proxy
):
    async def open_table(store, name, pauses):
        for _ in range(pauses):
            await asyncio.sleep(0)
        await store.tables.load(name)
        await store.tables.add(name, SEATED)

    async def scenario(store):
        for attempt in range(10):
            for server in redis, promoted:
                server.client.script_flush()
            proxy.target_port = redis.port
            await asyncio.gather(*(store.tables.load("none") for _ in range(4)))
            proxy.target_port = promoted.port
            await asyncio.gather(*(open_table(store, f"{attempt} {n}", n) for n in range(8)))
            await store.close()

    with redis_with() as promoted:
        promoted.client.execute_command("ACL SETUSER default -psync -sync")
        redis.client.replicaof("127.0.0.1", promoted.port)
        run_on(proxy.url, scenario)
        assert len(promoted.client.keys("blackjack:table:*")) == 80


@pytest.mark.parametrize(
    ("permissions", "status"),
    [
        ("~blackjack:* &blackjack:* +@all -@dangerous", 200),
        ("~blackjack:* resetchannels +@all", 200),  # its streams poll instead
        ("resetkeys +@all", 503),
        ("~other:* +@all", 503),
        ("%R~* +@all", 503),
        ("~* +@scripting +@connection", 503),
        ("~* +@all -@write", 503),
        ("~* +@all -@scripting", 503),
    ],
)
def test_it_is_ready_only_if_its_user_may_play(redis, http_with, permissions, status):
    redis.client.execute_command(f"ACL SETUSER cards on >secret {permissions}")
    http = http_with(store=redis.url.replace("//", "//cards:secret@"))
    assert (http.get("/ready").status_code, redis.client.keys()) == (status, [])
    reply = http.post("/games", json=TWOS)
    if reply.is_success:
        reply = http.post(f"{reply.headers['location']}/hit")
    assert reply.status_code == status


def test_a_cluster_is_never_ready(redis_with, http_with):
    with redis_with("--cluster-enabled", "yes", "--cluster-port", str(free_port())) as node:
        http = http_with(store=node.url)
        assert http.get("/ready").status_code == 503
        node.client.execute_command("CLUSTER ADDSLOTSRANGE 0 16383")
        wait_until(lambda: node.client.cluster("info")["cluster_state"] == "ok")
        assert http.get("/ready").status_code == 503


def test_one_connection_is_enough_while_a_stream_is_open(redis):
    async def scenario(store):
        await store.tables.add("a", SEATED)
        woken = asyncio.Event()
        with store.tables.listen("a", woken.set):
            await asyncio.wait_for(woken.wait(), 30)  # by the subscription's confirmation
            woken.clear()
            await store.ping()
            await save_next(store.tables, "a")
            await asyncio.wait_for(woken.wait(), 30)

    run_on(f"{redis.url}?max_connections=1", scenario)
