"""One heavy user of matches, and everybody else. benchmarks/crowds.py has the timings."""

import asyncio
import threading

import pytest

from blackjack_service.bulk.matches.match import MatchSetup
from blackjack_service.bulk.matches.situations import catalogue_of
from blackjack_service.play.matches import requests as matches
from blackjack_service.states.space import state_space
from blackjack_service.workers import match_scheduler
from blackjack_service.workers.callers import Caller
from tests.deals import rules_of
from tests.lossy_proxy import LossyProxy
from tests.workers.apps import connect, until_idle, with_app

SEATS = 2100
LARGE, WAIT = {"games": 10**6, "seats": SEATS}, {"moves": [None] * SEATS}


def large_turn(app):
    """Another caller's large match is being played, until the block ends."""
    setup = MatchSetup(rules_of(), "s", True, SEATS, SEATS)
    return app.state.services.match_scheduler.turn(Caller(), "another", setup)


async def create(http, **options):
    return (await http.post("/matches", json=options)).headers["location"]


async def refused_beyond(room, requests):
    """Send these requests, and return those that wait once the rest have been refused."""
    waiting = {asyncio.ensure_future(request) for request in requests}
    while len(waiting) > room:
        done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        assert {task.result().json()["code"] for task in done} == {"server_busy"}
    assert len(waiting) == room
    return waiting


async def statuses(requests):
    return {reply.status_code for reply in await asyncio.gather(*requests)}


def test_with_the_queue_of_large_matches_full_small_ones_and_games_go_on(monkeypatch):
    async def scenario(app):
        http = connect(app)
        await create(http, games=1)  # the first match of a set of rules uses the thread
        async with large_turn(app):
            waiting = await refused_beyond(
                10, (http.post("/matches", json=LARGE) for _ in range(12))
            )
            small = await create(http, games=10)
            assert (await http.post(f"{small}/moves", json={"moves": [None] * 10})).is_success
            assert (await http.post("/games")).is_success
        assert await statuses(waiting) == {201}

    monkeypatch.setattr(match_scheduler, "QUEUED_MOVES", 10 * SEATS)
    with_app(scenario)


def test_a_flood_of_requests_for_one_match_keeps_no_other_match_waiting(monkeypatch):
    async def scenario(app):
        async def note(name, request):
            if (await request).is_success:
                answered.append(name)

        http, answered = connect(app), []
        flooded, other = await create(http, **LARGE), await create(http, **LARGE)
        async with large_turn(app):
            flood = [note("flood", http.post(f"{flooded}/moves", json=WAIT)) for _ in range(20)]
            flood = asyncio.gather(*flood)
            await until_idle()
            others = asyncio.gather(
                note("new rules", http.post("/matches", json={"games": 1, "rules": {"decks": 3}})),
                note("other", http.get(other)),
            )
            await until_idle()
        await asyncio.gather(flood, others)
        assert answered == ["flood", "new rules", "other", *["flood"] * 7]

    monkeypatch.setattr(match_scheduler, "QUEUED_MOVES", 10 * SEATS)
    with_app(scenario)


def test_on_redis_a_large_match_is_loaded_only_in_its_turn(redis, monkeypatch):
    async def scenario(app):
        http = connect(app)
        match = await create(http, **LARGE)
        size, before = (
            redis.client.strlen(*redis.client.keys("blackjack:match:*")),
            proxy.reply_bytes,
        )
        async with large_turn(app):
            waiting = await refused_beyond(5, (http.get(match) for _ in range(6)))
            assert proxy.reply_bytes - before < size
        assert await statuses(waiting) == {200}

        first = {"If-Match": '"0"'}
        made, again = [await http.post(f"{match}/moves", json=WAIT, headers=first) for _ in "12"]
        assert (again.json(), again.headers["idempotent-replayed"]) == (made.json(), "true")
        closed = (await http.post(f"{match}/moves", json={"moves": ["split"] * SEATS})).json()
        assert (closed["code"], closed["position"]) == ("move_not_open", 0)
        assert (await http.delete(match, headers=first)).json()["version"] == 1
        assert (await http.delete(match, headers={"If-Match": '"1"'})).status_code == 204

    monkeypatch.setattr(match_scheduler, "QUEUED_MOVES", 5 * SEATS)
    with LossyProxy(redis.port) as proxy:
        with_app(scenario, store=proxy.url)


@pytest.fixture
def steps_taken(monkeypatch):
    """The thread of each step that is computed."""
    threads, take_step = [], matches.take_step

    def noting(*arguments):
        threads.append(threading.current_thread())
        return take_step(*arguments)

    monkeypatch.setattr(matches, "take_step", noting)
    return threads


@pytest.mark.parametrize(("store", "seats"), [("memory", SEATS), ("redis", 10), ("redis", SEATS)])
def test_steps_that_race_are_each_computed_once(request, steps_taken, store, seats):
    async def scenario(app):
        http = connect(app)
        match, wait = await create(http, games=seats), {"moves": [None] * seats}
        replies = await asyncio.gather(*(http.post(f"{match}/moves", json=wait) for _ in range(64)))
        assert sorted(reply.json()["version"] for reply in replies) == list(range(1, 65))
        assert len(steps_taken) == 64

    with_app(scenario, store=request.getfixturevalue(store).url if store == "redis" else store)


def test_a_small_step_leaves_the_event_loop_once_its_arrays_may_have_been_dropped(
    steps_taken, monkeypatch
):
    async def scenario(app):
        http = connect(app)
        paths = [await create(http, games=1, rules={"aces": a}) for a in ("low", "chosen")]
        for match in paths[0], paths[0], paths[1], paths[0]:
            await http.post(f"{match}/moves", json={"moves": [None]})
        on_the_loop = [thread is threading.current_thread() for thread in steps_taken]
        assert on_the_loop == [False, True, False, False]

    for cached in state_space, catalogue_of:
        assert cached.cache_info().maxsize >= 2 * match_scheduler.RECENT_RULES
    monkeypatch.setattr(match_scheduler, "RECENT_RULES", 1)
    with_app(scenario)


def test_the_first_reply_under_new_rules_is_written_off_the_event_loop(monkeypatch):
    on_the_loop, match_json = [], matches.match_json

    def noting(*arguments):
        on_the_loop.append(threading.current_thread() is loop_thread)
        return match_json(*arguments)

    async def scenario(app):
        for _ in range(2):
            await create(connect(app), games=1)

    loop_thread = threading.current_thread()
    monkeypatch.setattr(matches, "match_json", noting)
    with_app(scenario)
    assert on_the_loop == [False, True]
