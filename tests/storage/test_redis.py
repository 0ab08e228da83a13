"""The Redis store when replies are lost, records are spoilt or memory runs out."""

import pytest

from tests.lossy_proxy import LossyProxy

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
    proxy.lose_reply_to(b"SET")
    game = flaky.post("/games").headers["location"]
    assert flaky.get(game).status_code == 200
    flaky.delete("/games/none")  # loads the script
    proxy.lose_reply_to(b"EVALSHA")
    assert (flaky.delete(game).status_code, proxy.lost) == (204, 2)
    assert flaky.get(game).status_code == 404


@pytest.mark.parametrize("kind", ["game", "match"])
@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda redis, key: redis.set(key, b"\xff garbage"), "damaged_record"),
        (lambda redis, key: redis.set(key, redis.get(key)[:-9]), "damaged_record"),
        (lambda redis, key: (redis.delete(key), redis.lpush(key, 1)), "damaged_record"),
        (lambda redis, key: redis.setrange(key, len("blackjack/"), "9"), "newer_record"),
    ],
)
def test_a_spoilt_record_fails_alone(http_with, redis, kind, spoil, code):
    http, path = http_with(store=redis.url), "/games" if kind == "game" else "/matches"
    spoilt, sound = (http.post(path).json()["id"] for _ in range(2))
    spoil(redis.client, f"blackjack:{kind}:{spoilt}")
    assert http.get(f"{path}/{spoilt}").json()["code"] == code
    assert http.get(f"{path}/{sound}").status_code == http.get("/ready").status_code == 200
    assert http.delete(f"{path}/{spoilt}").status_code == 204


def test_a_full_redis_refuses_new_games_and_those_in_play_go_on(http_with, redis):
    http = http_with(store=redis.url)
    game = http.post("/games", json=TWOS).headers["location"]
    match = http.post("/matches", json={"games": 1, "rules": {"aces": "low"}}).headers["location"]
    redis.client.config_set("maxmemory", 1)
    assert [http.post(path).json()["code"] for path in ("/games", "/matches")] == ["store_full"] * 2
    assert http.post(f"{game}/stand").json()["status"] == "finished"
    assert http.post(f"{match}/moves", json={"moves": ["stand"]}).json()["status"] == "finished"
