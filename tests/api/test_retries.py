import asyncio
import itertools

import httpx
import pytest

from blackjack_service.app import create_app
from blackjack_service.settings import Settings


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


def test_every_if_match_line_counts(http, game):
    lines = [("If-Match", '"0"'), ("If-Match", '"7"')]
    assert http.post(f"{game}/hit", headers=lines).json()["version"] == 1


@pytest.mark.parametrize("collection", ["/games", "/matches"])
def test_a_delete_applies_only_to_the_version_named(http, collection):
    path = http.post(collection).headers["location"]
    assert http.delete(path, headers={"If-Match": '"1"'}).json()["code"] == "stale_version"
    assert http.delete(path, headers={"If-Match": '"0"'}).status_code == 204
    assert http.delete(path, headers={"If-Match": '"0"'}).status_code == 404


RACERS = 8


def race(cards, action, **options):
    """Every request has loaded the game before any saves it, as can happen on Redis."""
    app, all_loaded, loads = create_app(Settings()), asyncio.Barrier(RACERS), itertools.count()
    games = app.state.services.store.games
    load = games.load

    async def load_together(game_id):
        loaded = await load(game_id)
        if next(loads) < RACERS:
            await all_loaded.wait()
        return loaded

    async def run():
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app), trust_env=False) as http:
            dealt = await http.post("http://test/games", json={"cards": cards})
            url = f"http://test{dealt.headers['location']}/{action}"
            return await asyncio.gather(*(http.post(url, **options) for _ in range(RACERS)))

    games.load = load_together
    return asyncio.run(asyncio.wait_for(run(), 30))


def test_simultaneous_hits_with_one_version_draw_one_card():
    replies = race([2, 3, 4], "hit", headers={"If-Match": '"0"'})
    assert {reply.json()["hands"][0]["total"] for reply in replies} == {5}
    assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1


def test_simultaneous_hits_with_no_version_each_draw_a_card():
    totals = [reply.json()["hands"][0]["total"] for reply in race([2] * (RACERS + 1), "hit")]
    assert sorted(totals) == list(range(4, 4 + 2 * RACERS, 2))


def test_simultaneous_stands_settle_once():
    statuses = sorted(reply.status_code for reply in race([9], "stand"))
    assert statuses == [200] + [409] * (RACERS - 1)


def test_simultaneous_steps_of_a_big_match_are_made_once(live):
    """Such a step runs on a thread, so these overlap by themselves."""

    async def run():
        async with httpx.AsyncClient(base_url=live.url, trust_env=False, timeout=60) as http:
            match = await http.post("/matches", json={"games": 5000, "rules": {"aces": "low"}})
            path = match.headers["location"] + "/moves"
            step = {"json": {"moves": ["hit"] * 5000}, "headers": {"If-Match": '"0"'}}
            return await asyncio.gather(*(http.post(path, **step) for _ in range(RACERS)))

    replies = asyncio.run(run())
    assert len({reply.content for reply in replies}) == 1
    assert sum("idempotent-replayed" not in reply.headers for reply in replies) == 1
