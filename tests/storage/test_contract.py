"""What both repositories promise, for games and for matches."""

import asyncio

import pytest

from blackjack_service.matches.match import WAIT, MatchSetup, start, step
from blackjack_service.play.game_views import game_state
from blackjack_service.play.match_views import match_json
from blackjack_service.rules.game import play
from blackjack_service.rules.moves import Move
from blackjack_service.storage.memory import MemoryStore
from blackjack_service.storage.redis import RedisStore
from tests.deals import played, rules_of


class Games:
    name, view = "games", staticmethod(game_state)
    first = played(rules_of("casino", decks=2), "2h 9 2 9 2 2 2", seed='a "seed" ♥')

    @staticmethod
    def moved(game):
        return play(game, Move.HIT)


class Matches:
    name, view = "matches", staticmethod(match_json)
    first = start(MatchSetup(rules_of("casino"), "seed", False, 100, 20))

    @staticmethod
    def moved(match):
        return step(match, bytes([WAIT] * len(match.open.number)))


@pytest.fixture(params=[Games, Matches])
def kind(request):
    return request.param


@pytest.fixture(params=["memory", "redis"])
def run(request, kind):
    """Run a scenario against a new repository."""
    url = request.getfixturevalue("redis").url if request.param == "redis" else None

    async def against_store(scenario, ttl):
        store = RedisStore(url, ttl) if url else MemoryStore(ttl, 1000, 1 << 30)
        try:
            await store.ping()
            repository = getattr(store, kind.name)
            await repository.add("a", kind.first)
            await scenario(repository)
        finally:
            await store.close()

    return lambda scenario, ttl=60: asyncio.run(against_store(scenario, ttl))


def test_what_was_added_loads_whole_until_it_is_deleted(run, kind):
    async def scenario(repository):
        item, _ = await repository.load("a")
        assert kind.view("a", item) == kind.view("a", kind.first)
        assert await repository.load("b") is None
        assert [await repository.delete("a") for _ in range(2)] == [True, False]
        assert await repository.load("a") is None

    run(scenario)


def test_of_many_racing_writes_exactly_one_is_saved(run, kind):
    async def scenario(repository):
        item, stamp = await repository.load("a")
        moved = kind.moved(item)
        saved = await asyncio.gather(*(repository.replace("a", moved, stamp) for _ in range(150)))
        assert saved.count(True) == 1
        item, _ = await repository.load("a")
        assert kind.view("a", item) == kind.view("a", moved)

    run(scenario)


def test_a_write_does_not_bring_back_what_was_deleted(run, kind):
    async def scenario(repository):
        item, stamp = await repository.load("a")
        await repository.delete("a")
        assert not await repository.replace("a", kind.moved(item), stamp)
        assert await repository.load("a") is None

    run(scenario)


def test_a_write_starts_the_time_again_and_a_read_does_not(run, kind):
    async def scenario(repository):
        await repository.add("b", kind.first)
        item, stamp = await repository.load("b")
        await asyncio.sleep(1.2)
        await repository.load("a")
        assert await repository.replace("b", kind.moved(item), stamp)
        await asyncio.sleep(0.9)
        assert await repository.load("a") is None
        assert not await repository.delete("a")
        assert await repository.load("b")

    run(scenario, ttl=2)
