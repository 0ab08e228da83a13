import asyncio

import httpx
import pytest


@pytest.fixture
def game(http):
    return http.post("/games", json={"cards": [2, 3, 4, 5]}).headers["location"]


def post(http, path, tag, **options):
    return http.post(path, headers={"If-Match": tag}, **options)


@pytest.mark.parametrize("tag", ['"0"', "0", '"0', 'W/"0"', '"7", "0"'])
def test_a_repeated_move_draws_no_card(http, game, tag):
    first, again = post(http, f"{game}/hit", tag), post(http, f"{game}/hit", tag)
    assert (first.json()["version"], "idempotent-replayed" in first.headers) == (1, False)
    assert (again.json(), again.headers["idempotent-replayed"]) == (first.json(), "true")


def test_a_star_matches_any_version(http, game):
    assert [post(http, f"{game}/hit", "*").json()["version"] for _ in range(2)] == [1, 2]


@pytest.mark.parametrize(
    ("action", "tag"),
    [
        ("stand", '"1"'),
        ("hit", '"0"'),
        ("hit", '"3"'),
        ("hit", "abc"),
        ("hit", ""),
        ("split", '"1"'),
    ],
)
def test_a_stale_version_is_refused_before_a_closed_move(http, game, action, tag):
    http.post(f"{game}/hit")
    state = http.post(f"{game}/hit").json()
    refusal = post(http, f"{game}/{action}", tag)
    assert (refusal.status_code, refusal.json()["version"]) == (412, 2)
    assert http.get(game).json() == state


def test_a_replay_comes_after_404_and_before_409(http, game):
    assert [post(http, f"{game}/stand", '"0"').status_code for _ in range(2)] == [200, 200]
    assert post(http, f"{game}/stand", '"1"').status_code == 409
    http.delete(game)
    assert post(http, f"{game}/stand", '"0"').status_code == 404


def test_the_other_value_of_an_ace_is_no_replay(http):
    path = http.post("/games", json={"cards": ["A"]}).headers["location"] + "/choose-ace"
    statuses = [post(http, path, '"0"', json={"value": v}).status_code for v in (11, 11, 1)]
    assert statuses == [200, 200, 412]


def at_once(live, path, **options):
    async def race():
        async with httpx.AsyncClient(base_url=live.url) as racers:
            return await asyncio.gather(*(racers.post(path, **options) for _ in range(40)))

    return asyncio.run(race())


def test_simultaneous_hits_with_one_version_draw_one_card(live):
    game = httpx.post(f"{live.url}/games", json={"cards": [2, 3, 4]}).headers["location"]
    replies = at_once(live, f"{game}/hit", headers={"If-Match": '"0"'})
    assert {reply.json()["hands"][0]["total"] for reply in replies} == {5}
    assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1


def test_simultaneous_stands_settle_once(live):
    game = httpx.post(f"{live.url}/games", json={"cards": [9]}).headers["location"]
    assert (
        sorted(reply.status_code for reply in at_once(live, f"{game}/stand")) == [200] + [409] * 39
    )


def test_simultaneous_steps_of_a_big_match_are_made_once(live):
    match = httpx.post(f"{live.url}/matches", json={"games": 5000, "rules": {"aces": "low"}})
    step = {"json": {"moves": ["hit"] * 5000}, "headers": {"If-Match": '"0"'}}
    replies = at_once(live, match.headers["location"] + "/moves", **step)
    assert len({reply.content for reply in replies}) == 1
    assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1
