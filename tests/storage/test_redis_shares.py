"""One address cannot fill a Redis that has a `maxmemory`."""

import time

import pytest

from tests.workers.apps import connect, with_app

ROOM = 8 << 20
MATCH = {"games": 2000}
STAGED_MATCH = {"games": 8000}


def limit_memory(redis, room=ROOM, policy="noeviction"):
    """Returns the bytes that an empty Redis uses."""
    empty = redis.client.info("memory")["used_memory"]
    redis.client.config_set("maxmemory", empty + room, "maxmemory-policy", policy)
    return empty


async def fill(http, path, body):
    made = []
    while (reply := await http.post(path, json=body)).is_success:
        made.append(reply.headers["location"])
        assert len(made) < 3000
    assert (reply.json()["code"], "your address" in reply.text.lower()) == ("store_full", True)
    return made


def charged(redis):
    ledgers = redis.client.keys("blackjack:share:*")
    return sum(int(size) for ledger in ledgers for size in redis.client.hvals(ledger))


@pytest.mark.parametrize("body", [MATCH, STAGED_MATCH], ids=["small", "staged"])
def test_a_flood_stops_at_about_three_quarters_and_others_still_play(redis, http_with, body):
    async def scenario(app):
        heavy, light, empty = connect(app), connect(app, "192.0.2.2"), limit_memory(redis)
        made = await fill(heavy, "/matches", body)
        assert 0.6 < (redis.client.info("memory")["used_memory"] - empty) / ROOM < 0.85
        assert redis.client.keys("blackjack:staged:*") == []
        for path in "/games", "/tables", "/matches":
            assert (await light.post(path, json=body if path == "/matches" else {})).is_success

        for match in made[: len(made) // 2]:
            await heavy.delete(match)
        assert (await heavy.post("/matches", json=body)).is_success

    with_app(scenario, store=redis.url)


def test_a_redis_that_evicts_has_shares_though_it_is_always_full(redis):
    async def scenario(app):
        limit_memory(redis, policy="volatile-ttl")
        for number in range(100):
            redis.client.set(f"another program's {number}", bytes(100_000), ex=100)
        heavy, light = connect(app), connect(app, "192.0.2.2")
        await fill(heavy, "/matches", MATCH)
        assert 0.7 < charged(redis) / redis.client.info("memory")["maxmemory"] <= 0.75
        for _ in range(20):
            assert (await light.post("/matches", json=MATCH)).is_success

    with_app(scenario, store=redis.url)


def test_the_charge_follows_a_record_as_it_grows_is_renewed_and_is_deleted(redis, http_with):
    http = http_with(store=redis.url, ttl_seconds=600)
    game = http.post("/games", json={"cards": [2] * 10}).headers["location"]
    dealt = charged(redis)
    http_with(store=redis.url, ttl_seconds=6000).post(f"{game}/hit")
    (ledger,) = redis.client.keys("blackjack:share:*")
    assert charged(redis) > dealt > 0
    assert (redis.client.hlen(ledger), redis.client.ttl(ledger) > 5900) == (1, True)
    http.delete(game)
    assert redis.client.keys() == []


def test_a_table_and_its_log_count_against_its_opener(redis):
    async def scenario(app):
        opener, guest = connect(app), connect(app, "192.0.2.2")
        body = {"preset": "casino", "cards": ["A", 9, "K", 8] * 20}
        table = (await opener.post("/tables", json=body)).headers["location"]
        player = (await guest.post(f"{table}/players")).headers["location"]
        for _ in range(20):
            (await guest.post(f"{player}/bet", json={"amount": 10})).raise_for_status()
        record = redis.client.strlen(*redis.client.keys("blackjack:table:*"))
        log = sum(map(len, redis.client.lrange(*redis.client.keys("blackjack:log:*"), 0, -1)))
        assert len(redis.client.keys("blackjack:share:*")) == 1
        assert charged(redis) == pytest.approx(record + log, rel=0.15)

    with_app(scenario, store=redis.url)


def test_what_has_expired_is_not_held_and_leaves_the_ledger(redis, http_with):
    http = http_with(store=redis.url, ttl_seconds=60)
    http.post("/games")
    (ledger,), held = redis.client.keys("blackjack:share:*"), charged(redis)
    past = int(time.time() / 60)
    redis.client.hset(ledger, mapping={past - minutes: 10**9 for minutes in range(5)})
    limit_memory(redis, room=300_000)  # so little that the ledger is added up
    assert http.post("/games").status_code == 201
    assert charged(redis) == 2 * held


def test_a_user_who_may_not_read_maxmemory_has_no_shares_and_the_log_says_so(
    redis, http_with, caplog
):
    redis.client.execute_command("ACL SETUSER default -info")
    http = http_with(store=redis.url)
    assert [http.post("/games").status_code for _ in range(2)] == [201, 201]
    assert caplog.text.count("Grant +info") == 1
