"""What a full memory store evicts, and whom it refuses."""

import asyncio
import gc
import weakref

import pytest

from blackjack_service.bulk.matches.match import MatchSetup, start
from blackjack_service.rules.table.play import collect, leave
from blackjack_service.settings import Settings
from blackjack_service.storage.memory.store import MemoryStore
from blackjack_service.storage.repository import StoreFullError
from tests.deals import played, rules_of
from tests.storage.tables import EMPTY, SEATED
from tests.workers.apps import connect, with_app

LIVE, FINISHED = played(rules_of(), "7"), played(rules_of(), "7", "stand")


class StoreWithClock:
    def __init__(self, kind="games", megabytes=1, limit=3):
        self.now = 0
        settings = Settings(max_games=limit, max_tables=limit, match_memory_mb=megabytes)
        self.repository = getattr(MemoryStore(settings, lambda: self.now), kind)

    def add(self, at, name, item=LIVE, owner=""):
        self.now = at
        asyncio.run(self.repository.add(name, item, owner))

    def save(self, at, name, item):
        self.now = at
        _, stamp = asyncio.run(self.repository.load(name))
        assert asyncio.run(self.repository.replace(name, item, stamp))

    def holds(self, names):
        return "".join(name for name in names if asyncio.run(self.repository.load(name)))


def test_finished_games_go_first_then_idle_ones_and_no_others():
    store = StoreWithClock()
    store.add(0, "a")
    store.add(100, "b")
    store.add(290, "c", FINISHED)
    with pytest.raises(StoreFullError):
        store.add(299, "d")
    store.add(351, "d")
    assert store.holds("abcd") == "abd"
    store.add(352, "e")
    assert store.holds("abcde") == "bde"
    with pytest.raises(StoreFullError):
        store.add(353, "f")
    assert store.holds("abcdef") == "bde"


def test_matches_are_bounded_by_their_bytes_and_expired_ones_are_released():
    match = start(MatchSetup(rules_of(), "s", True, 1000, 1000))
    store = StoreWithClock("matches")
    for name in range((1 << 20) // match.most_bytes):
        store.add(0, str(name), match)
    with pytest.raises(StoreFullError):
        store.add(1, "c", match)

    tally = weakref.ref(match.tally)
    del match
    store.add(3601, "c", start(MatchSetup(rules_of(), "s", True, 1, 1)))
    gc.collect()
    assert tally() is None


def test_a_match_that_can_never_fit_evicts_nothing():
    store = StoreWithClock("matches")
    store.add(0, "a", start(MatchSetup(rules_of(), "s", True, 10, 10)))
    with pytest.raises(StoreFullError):
        store.add(400, "b", start(MatchSetup(rules_of(), "s", True, 10_000, 10_000)))
    assert store.holds("ab") == "a"


def test_large_matches_leave_an_eighth_of_the_room_to_small_ones():
    large, small = (start(MatchSetup(rules_of(), "s", True, n, n)) for n in (17_000, 1000))
    store, names = StoreWithClock("matches", megabytes=32), map(str, range(10_000))

    def fill_with(match):
        with pytest.raises(StoreFullError):  # noqa: PT012
            for taken, name in enumerate(names):  # noqa: B007
                store.add(0, name, match)
        return taken * match.most_bytes

    assert fill_with(large) > 24 << 20
    assert fill_with(small) > (4 << 20) - small.most_bytes


def test_a_match_that_needs_nearly_all_the_room_fits_alone():
    sizes = (start(MatchSetup(rules_of(), "s", True, n, n)) for n in range(32_000, 0, -500))
    store = StoreWithClock("matches", megabytes=4)
    store.add(0, "a", next(match for match in sizes if match.most_bytes <= 4 << 20))
    assert store.holds("a") == "a"


def test_a_finished_game_goes_whoever_owns_it_but_an_idle_one_only_from_whoever_holds_most():
    store = StoreWithClock(limit=8)
    store.add(0, "a", owner="light")
    store.add(0, "b", FINISHED, owner="light")
    for name in "cdefgh":
        store.add(200, name, owner="heavy")
    store.add(400, "i", owner="heavy")
    with pytest.raises(StoreFullError):
        store.add(400, "j", owner="heavy")
    assert store.holds("abcdefghij") == "acdefghi"
    store.add(501, "j", owner="light")
    assert store.holds("abcdefghij") == "adefghij"


def test_of_owners_who_hold_as_much_as_each_other_any_may_lose_an_idle_game():
    store = StoreWithClock()
    for name in "abc":
        store.add(0, name, owner=name)
    store.save(200, "a", LIVE)
    store.add(301, "d", owner="d")
    assert store.holds("abcd") == "acd"


def test_occupied_tables_do_not_hide_an_abandoned_one():
    store = StoreWithClock("tables", limit=100)
    for number in range(99):
        store.add(0, str(number), SEATED, owner=str(number))
    store.add(0, "a", EMPTY, owner="a")
    store.add(301, "b", EMPTY, owner="b")
    assert store.holds("ab") == "b"


LEFT = leave(SEATED, 1, now=0)
COLLECTED = collect(LEFT, LEFT.departures[0])


@pytest.mark.parametrize("table", [SEATED, LEFT], ids=["seated", "uncollected"])
def test_a_table_that_holds_chips_lasts_its_whole_ttl(table):
    store = StoreWithClock("tables", limit=1)
    store.add(0, "a", EMPTY)
    store.save(0, "a", table)
    with pytest.raises(StoreFullError):
        store.add(3600, "b", EMPTY)
    assert store.holds("ab") == "a"
    store.add(3601, "b", EMPTY)


def test_a_table_may_go_five_minutes_after_its_last_chips_were_collected():
    store = StoreWithClock("tables", limit=1)
    store.add(0, "a", SEATED)
    store.save(1000, "a", COLLECTED)
    with pytest.raises(StoreFullError):
        store.add(1300, "b", EMPTY)
    store.add(1301, "b", EMPTY)
    assert store.holds("ab") == "b"


def test_a_loop_of_new_tables_costs_no_other_address_even_an_empty_one():
    store = StoreWithClock("tables", limit=8)
    store.add(0, "a", SEATED, owner="class")
    store.add(0, "b", EMPTY, owner="class")
    for minute in range(59):
        store.add(60 * minute, f"loop {minute}", EMPTY, owner="loop")
    assert store.holds("ab") == "ab"


def test_only_while_one_owner_holds_over_half_do_others_get_extra_room():
    store = StoreWithClock()
    for name in "abc":
        store.add(0, name, owner="heavy")
    store.add(0, "d", owner="light")
    for owner in "heavy", "light", "third":
        with pytest.raises(StoreFullError):
            store.add(0, "e", owner=owner)

    for name in "ab":
        asyncio.run(store.repository.delete(name))
    store.add(0, "e", owner="third")
    with pytest.raises(StoreFullError):
        store.add(0, "f", owner="fourth")
    assert store.holds("abcdef") == "cde"


@pytest.mark.parametrize("path", ["/games", "/matches", "/tables"])
def test_an_address_that_fills_the_store_locks_nobody_else_out_and_loses_nothing(path):
    async def scenario(app):
        heavy, light, kept = connect(app), connect(app, "192.0.2.2"), []
        body = {"games": 500} if path == "/matches" else {}
        while (reply := await heavy.post(path, json=body)).is_success:
            kept.append(reply.headers["location"])
            if path == "/tables":
                (await heavy.post(f"{kept[-1]}/players")).raise_for_status()
        assert reply.json()["code"] == "store_full"
        assert (await light.post(path, json=body)).status_code == 201
        assert {(await heavy.get(item)).status_code for item in kept} == {200}

    with_app(scenario, max_games=10, max_tables=10, match_memory_mb=1)


def test_a_match_that_can_never_fit_is_told_what_to_change(http_with):
    problem = http_with(match_memory_mb=1).post("/matches", json={"games": 10_000}).json()
    assert (problem["code"], "fewer `seats`" in problem["detail"]) == ("store_full", True)
