import math
from pathlib import Path

import numpy as np
import pytest

from blackjack_client import InvalidRequestError
from blackjack_schemas.indices import INDEX_PARTS
from blackjack_service.formats.plays.reader import read_plays
from blackjack_service.odds.indices.skewed_shoes import SKEWS
from tests.bulk.reference_counter import Situation, counter

EXAMPLES = Path(__file__).parents[2] / "examples"
LATE = {"surrender": "late", "max_hands": 1}  # splits are slow to solve, and not needed here
RAMP = {0: 10, 2: 40, 4: 100}
LAB = {"rules": {"decks": 1}}


@pytest.fixture(scope="module")
def casino(client):
    return client.indices("casino")


@pytest.fixture(scope="module")
def late(client):
    return client.indices("casino", rules=LATE)


def published(client, name, rules=None):
    content = (EXAMPLES / name).read_bytes()
    return read_plays(content, client.create_game("casino", rules=rules).rules).plays


def index_of(play):
    return play.below if play.from_ is None else play.from_


def in_cell(found, play):
    return [p for p in found.plays if (p.row, p.column) == (play.row, play.column)]


def test_hi_lo_is_within_one_of_the_illustrious_18(client, casino):
    illustrious = published(client, "illustrious-18.txt")
    assert len(illustrious) == 18
    for play in illustrious:
        (ours,) = in_cell(casino, play)
        assert (ours.moves[-1], ours.below is None) == (play.moves[-1], play.below is None)
        assert abs(index_of(ours) - index_of(play)) <= 1, play


def test_hi_lo_is_within_one_of_the_fab_4(late):
    # The chart surrenders 15 v 10 already, so there the index says when to stop.
    for row, column, move, index in [
        ("hard 14", "10", "surrender", 3),
        ("hard 15", "10", "hit", 0),
        ("hard 15", "9", "surrender", 2),
        ("hard 15", "A", "surrender", 1),
    ]:
        (ours,) = [p for p in late.plays if (p.row, p.column, p.moves) == (row, column, [move])]
        assert abs(index_of(ours) - index) <= 1


def test_plays_in_one_cell_do_not_hide_each_other(late):
    def cell(row):
        return [(p.moves, p.from_, p.below) for p in late.plays if (p.row, p.column) == (row, "10")]

    assert cell("hard 16") == [(["hit"], None, -3), (["surrender", "hit"], None, 0)]
    assert cell("hard 15") == [(["hit"], None, 0), (["surrender", "stand"], 4, None)]


def test_the_most_valuable_come_first_and_the_smallest_are_listed(casino, late):
    for found in (casino, late):
        gains = [index.gain for index in found.indices]
        assert gains == sorted(gains, reverse=True)
        assert 0 < gains[-1] < 1e-7
    assert {index_of(play) for play in casino.plays} == set(range(-10, 11))


def test_a_ramp_weights_the_gains_and_moves_no_index(client, casino):
    flat = client.indices("casino", ramp={0: 25})
    assert flat.plays == casino.plays
    assert [i.gain for i in flat.indices] == pytest.approx([25 * i.gain for i in casino.indices])

    watching = client.indices("casino", ramp={0: 0, 1: 10, 3: 100})
    assert all(play in casino.plays for play in watching.plays)
    assert all(index.gain > 0 for index in watching.indices)
    assert [play for play in watching.plays if play.below is not None and play.below <= 1] == []
    # Insurance is taken from +3, so every such decision has the top bet.
    insurance = next(index for index in casino.indices if index.play.row == "insurance")
    assert watching.indices[0].play == insurance.play
    assert watching.indices[0].gain == pytest.approx(100 * insurance.gain)


def test_insurance_gains_what_counting_the_tens_says(client, casino):
    """Every way to deal low cards, middle cards and high cards, with no solver."""
    log_factorial = np.array([math.lgamma(n + 1) for n in range(313)])

    def log_ways(cards, taken):
        return log_factorial[cards] - log_factorial[taken] - log_factorial[cards - taken]

    low, middle, high = np.meshgrid(np.arange(121), np.arange(73), np.arange(1, 120), sparse=True)
    unseen = low + middle + high  # beside the dealer's ace
    ways = log_ways(120, low) + log_ways(72, middle) + log_ways(119, high)
    chance = np.exp(ways - log_ways(311, unseen))
    dealt = 309 - unseen
    rounds = np.where(dealt == 0, 1, (dealt >= 3) * (dealt < 234) / 5.4)
    weight = chance * rounds / (chance * rounds).sum() / 13
    gain = weight * (1.5 * high * 96 / 119 / unseen - 0.5)
    count = (high - low) * 52 // unseen
    best = max(range(10), key=lambda index: gain[count >= index].sum())

    (ours,) = [index for index in casino.indices if index.play.row == "insurance"]
    assert ours.play.from_ == best == 3
    assert ours.gain == pytest.approx(gain[count >= best].sum(), rel=0.03)


def test_the_gains_add_up_to_what_a_simulation_finds(client):
    setup = {"preset": "sutton-barto", "rules": {"decks": 1}, "count": "zen", "penetration": 0.6}
    found = client.indices(**setup)
    plain, counted = (
        client.simulate(50_000, seed=1, plays=plays, luck_adjusted=True, **setup).adjusted
        for plays in (None, found.plays)
    )
    total, error = (
        sum(index.gain for index in found.indices),
        math.hypot(plain.stderr, counted.stderr),
    )
    assert total > 8 * error
    assert counted.mean - plain.mean == pytest.approx(total, abs=3 * error)


def test_the_whole_set_scores_at_least_as_well_as_the_illustrious_18(client, casino):
    ours, theirs = (
        client.simulate(30_000, "casino", seed=1, plays=plays, luck_adjusted=True, ramp=RAMP)
        for plays in (casino.plays, published(client, "illustrious-18.txt"))
    )
    assert ours.adjusted.mean > theirs.adjusted.mean
    assert ours.adjusted.betting.score > theirs.adjusted.betting.score


def test_rounding_to_the_nearest_never_lowers_an_index_nor_raises_it_by_two(client, casino):
    nearest = client.indices("casino", rounding="nearest")
    shifts = {index_of(in_cell(nearest, play)[0]) - index_of(play) for play in casino.plays[:40]}
    assert shifts == {0, 1}


def test_doubled_tags_have_doubled_indices(client):
    single = client.indices(count={2: 1, 3: 1, 4: 1, 5: 1, 10: -1}, **LAB)
    doubled = client.indices(count={2: 2, 3: 2, 4: 2, 5: 2, 10: -2}, **LAB)
    for play in single.plays[:4]:
        assert abs(index_of(in_cell(doubled, play)[0]) - 2 * index_of(play)) <= 1


@pytest.mark.parametrize(
    "setup",
    [
        {"count": "ko"},
        {"count": {"A": -4}, "penetration": 0.9},
        {"penetration": 0},
        {"deck_step": 52, "rounding": "truncate"},
        {"rules": {"decks": 1, "charlie": 5}},
    ],
)
def test_any_count_gives_the_same_plays_each_time_which_a_simulation_takes(client, setup):
    found = client.indices(**LAB | setup)
    assert found.plays
    assert found == client.indices(**LAB | setup)
    assert client.simulate(10, plays=found.plays, **LAB | setup).games >= 10


def test_a_part_only_prepares(client):
    assert len(SKEWS) == INDEX_PARTS
    assert client.indices(part=INDEX_PARTS, **LAB).indices == []


@pytest.mark.parametrize(
    ("setup", "cause"),
    [({}, "endless deck"), ({"count": {5: 0}, **LAB}, "same tag"), ({"part": 8, **LAB}, "part")],
)
def test_a_refusal_names_its_cause(client, setup, cause):
    with pytest.raises(InvalidRequestError, match=cause):
        client.indices(**setup)


def test_near_each_index_the_listed_plays_say_what_is_right(client, late):
    found = client.indices("casino", rules=LATE, top=30, near=True)
    assert found.plays == late.plays[:30]
    assert late.indices[0].near is None
    policy = counter(
        client.odds("casino", rules=LATE).chart,
        [p.model_dump(exclude_none=True) for p in found.plays],
    )
    for index in found.indices:
        kind, _, total = index.play.row.partition(" ")
        dealer = 1 if index.play.column == "A" else int(index.play.column)
        assert index.near
        for form in index.near:
            at = {each.count: each for each in form.by_count}
            above, below = at[index_of(index.play)], at[index_of(index.play) - 1]
            assert above.best != below.best
            assert max(above.costs[below.best], below.costs[above.best]) < 0.06
            hand = Situation(
                total=int(total or 0),
                soft=kind == "soft",
                pair=None,
                dealer=dealer,
                moves=form.moves,
                cards_to_charlie=None,
            )
            assert {count: each.best for count, each in at.items()} == {
                count: policy(hand, count) for count in at
            }
