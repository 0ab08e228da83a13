"""Who makes room when the memory store is full."""

import asyncio
import gc
import weakref

import pytest

from blackjack_service.matches.match import MatchSetup, start
from blackjack_service.storage.memory import MemoryStore
from blackjack_service.storage.repository import StoreFullError
from tests.deals import played, rules_of

LIVE, FINISHED = played(rules_of(), "7"), played(rules_of(), "7", "stand")


class Clocked:
    def __init__(self, kind="games", match_bytes=1 << 20):
        self.now = 0
        self.repository = getattr(MemoryStore(3600, 3, match_bytes, lambda: self.now), kind)

    def add(self, at, name, item=LIVE):
        self.now = at
        asyncio.run(self.repository.add(name, item))

    def holds(self, names):
        return "".join(name for name in names if asyncio.run(self.repository.load(name)))


def test_finished_games_go_first_then_idle_ones_and_no_others():
    store = Clocked()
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
    assert (
        sum(array.nbytes for array in (*match.open, *match.settled, match.tally)) < match.most_bytes
    )
    store = Clocked("matches", match_bytes=2 * match.most_bytes)
    store.add(0, "a", match)
    store.add(0, "b", match)
    with pytest.raises(StoreFullError):
        store.add(1, "c", match)

    tally = weakref.ref(match.tally)
    del match
    store.add(3601, "c", start(MatchSetup(rules_of(), "s", True, 1, 1)))
    gc.collect()
    assert tally() is None


def test_a_match_that_can_never_fit_evicts_nothing():
    store = Clocked("matches")
    store.add(0, "a", start(MatchSetup(rules_of(), "s", True, 10, 10)))
    with pytest.raises(StoreFullError):
        store.add(400, "b", start(MatchSetup(rules_of(), "s", True, 10_000, 10_000)))
    assert store.holds("ab") == "a"
