"""A stored match plays on as it would have, even if states and decisions are renumbered."""

import json
import random
from pathlib import Path

import numpy as np
import pytest

from blackjack_schemas import NewMatch
from blackjack_service.bulk.engine.rows import Rows
from blackjack_service.bulk.matches import situations
from blackjack_service.bulk.matches.match import WAIT, start, step
from blackjack_service.play.matches import views as match_views
from blackjack_service.play.matches.steps import codes_of, match_setup
from blackjack_service.states import hands, space
from blackjack_service.storage.records import envelope, legends
from blackjack_service.storage.records.kinds import MATCH, SETUP_BYTES
from blackjack_service.storage.records.matches import read_setup
from tests.deals import keen_move

RELEASED = Path(__file__).parent
SPLITTING = {"resplit_aces": True, "hit_split_aces": True, "surrender": "late"}
REQUESTS = {
    "lab": {"games": 400, "seats": 150},
    "casino": {"preset": "casino", "rules": SPLITTING, "games": 1500, "seats": 1000},
    "shoes": {"preset": "european", "rules": {"decks": 1}, "shoes": 90, "penetration": 0.9},
    "charlie": {"preset": "casino", "rules": {"charlie": 5}, "games": 600, "seats": 400},
}
NUMBERED = (
    space.state_space,
    situations.catalogue_of,
    match_views._situations,
    legends._legends,
)


@pytest.fixture
def renumber(monkeypatch):
    """Shuffle the numbers of all states. Those of points and decisions follow them."""

    def forget():
        for cached in NUMBERED:
            cached.cache_clear()

    def shuffle():
        chance = random.Random(1)
        in_any_order = lambda shapes: chance.sample(sorted(shapes), len(shapes))  # noqa: E731
        monkeypatch.setattr(hands, "sorted", in_any_order, raising=False)
        forget()

    yield shuffle
    forget()


def shown(match):
    """All that a user can learn of a match, in terms that no numbering changes."""
    state = json.loads(match_views.match_json("id", match))
    listed = state.pop("situations")
    for part in ("open", "settled"):
        state[part]["situation"] = [listed[number] for number in state[part]["situation"]]
    states = space.state_space(match.setup.rules)
    state["decisions"] = {
        (states.shape(states.points[point]), *states.points[point][1:], move): made.tolist()
        for (point, move), made in zip(states.decisions, match.tally, strict=True)
        if made.any()
    }
    return state


def played_on(match, steps):
    chance, states = random.Random(2), [shown(match)]
    while len(states) <= steps and not match.finished:
        moves = [keen_move(chance, one["moves"]) for one in states[-1]["open"]["situation"]]
        match = step(match, codes_of(moves))
        states.append(shown(match))
    return match, states


def new_match(name):
    return start(match_setup(NewMatch(seed=name, **REQUESTS[name])))


@pytest.mark.parametrize("steps", [0, 3])
@pytest.mark.parametrize("name", REQUESTS)
def test_a_record_survives_a_renumbering(renumber, name, steps):
    match, _ = played_on(new_match(name), steps)
    record, (last, expected) = (
        envelope.wrap(MATCH, match, envelope.first_stamp("")),
        played_on(match, 100),
    )
    assert last.finished
    assert (
        shown(envelope.unwrap(MATCH, envelope.wrap(MATCH, last, envelope.first_stamp("")))[0])
        == expected[-1]
    )

    renumber()
    read, _ = envelope.unwrap(MATCH, record)
    for numbered in ("hand", "dealer", "point"):
        assert (getattr(read.rounds, numbered) != getattr(match.rounds, numbered)).any()
    assert played_on(read, 100)[1] == expected


@pytest.mark.parametrize("name", ["match-lab", "match-casino"])
def test_a_record_of_the_first_format_survives_it_too(renumber, name):
    record = (RELEASED / "1" / f"{name}.record").read_bytes()
    match, _ = envelope.unwrap(MATCH, record)
    _, expected = played_on(match, 100)
    assert expected[0]["decisions"]

    renumber()
    read, _ = envelope.unwrap(MATCH, record)
    assert (read.rounds.hand != match.rounds.hand).any()
    assert played_on(read, 100)[1] == expected
    migrated, _ = envelope.unwrap(MATCH, envelope.wrap(MATCH, read, envelope.first_stamp("")))
    assert played_on(migrated, 100)[1] == expected


@pytest.mark.parametrize("name", REQUESTS)
def test_the_setup_is_read_from_the_start_alone(name):
    match = new_match(name)
    start_of_it = envelope.wrap(MATCH, match, envelope.first_stamp(""))[:SETUP_BYTES]
    assert envelope.peek(read_setup, start_of_it) == match.setup


@pytest.mark.parametrize("name", REQUESTS)
def test_a_match_holds_no_more_than_it_says(name):
    match = new_match(name)
    match = step(match, bytes([WAIT] * len(match.open)))
    match, _ = played_on(match, 1)
    parts = [part.arrays.values() if isinstance(part, Rows) else [part] for part in match]
    held = sum(array.nbytes for part in parts for array in part if isinstance(array, np.ndarray))
    assert match.most_bytes / 3 < held < match.most_bytes
