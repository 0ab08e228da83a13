"""With one seed, a simulation, a match of shoes and a table agree round for round."""

import dataclasses
import random
from collections import Counter
from itertools import takewhile

import pytest

from blackjack_schemas.charts import value_name
from blackjack_schemas.counting import COUNTS, DECK_STEPS, ROUNDINGS, VALUES
from blackjack_service.bulk.engine import lasting_shoes
from blackjack_service.bulk.engine.counts import Counting
from blackjack_service.bulk.simulations.simulation import (
    Others,
    SimulationSetup,
    play_shoes,
    simulate,
)
from blackjack_service.play.counting import by_count_view
from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import rows_of
from blackjack_service.states.plays import Play
from blackjack_service.states.space import state_space
from tests.bulk.reference_counter import counter, play_direct_match, play_match, play_table
from tests.deals import random_rules, rules_of

HI_LO = tuple(COUNTS["hi-lo"].values())


def random_strategy(chance, rules):
    """A chart and plays that split and draw often, to reach the rare corners."""
    space = state_space(rules)
    columns = [value_name(value) for value in (range(1, 11) if space.columns > 1 else [None])]
    open_in = {}
    for point in space.points:
        for row in rows_of(space, point):
            open_in.setdefault(row, set()).update(map(str, point.moves))

    def cell(row):
        moves = chance.sample(sorted(open_in[row]), len(open_in[row]))
        keen = "split" if row.startswith("pair") else "hit"
        return [keen, *moves] if chance.random() < 0.5 else moves

    chart = {row: {column: cell(row) for column in columns} for row in open_in}
    plays = [
        {
            "row": row,
            "column": "A" if row == "insurance" else chance.choice(columns),
            chance.choice(["from", "below"]): chance.randint(-6, 6),
            "moves": cell(row)[: chance.randint(1, 2)],
        }
        for row in chance.choices(sorted(open_in), k=chance.choice([0, 20, 400]))
    ]
    return chart, plays


def setup_of(rules, seed, counting, shoes, chart, plays, **table):
    def counts(play):
        return range(play.get("from", -40), play.get("below", 41))

    plays = tuple(
        Play(p["row"], p["column"], counts(p), tuple(map(Move, p["moves"]))) for p in plays
    )
    return SimulationSetup(rules, counting, chart, plays, seed, range(1, shoes + 1), **table)


def simulated(*arguments, **table):
    rounds = {}
    for played in play_shoes(setup_of(*arguments, **table)):
        for shoe, count, tenths in zip(*(array.tolist() for array in played[:3]), strict=True):
            rounds.setdefault(shoe, []).append((count, tenths / 10))
    return rounds


def check_match(match, table):
    assert sorted(match) == sorted(table)
    for shoe, rounds in table.items():
        assert [played[:3] for played in match[shoe]] == [played[:3] for played in rounds]


def check_by_count(by_count, rounds):
    assert [(entry.count, entry.games) for entry in by_count] == sorted(
        Counter(played.count_before for played in rounds).items()
    )
    for entry in by_count:
        nets = [played.net for played in rounds if played.count_before == entry.count]
        assert (entry.net, entry.net_squared) == pytest.approx((sum(nets), sum(n**2 for n in nets)))


def all_agree(chance, rules, penetration, tags, shoes):
    """Returns the table's rounds."""
    seed, (chart, plays) = str(chance.random()), random_strategy(chance, rules)
    policy, counting = counter(chart, plays), Counting(penetration, tags)
    table = play_table(rules, seed, counting, shoes, policy)
    seats = chance.randint(shoes // 2, shoes)
    match, last = play_direct_match(rules, seed, counting, shoes, policy, seats)
    check_match(match, table)
    assert simulated(rules, seed, counting, shoes, chart, plays) == {
        shoe: [played[:2] for played in rounds] for shoe, rounds in table.items()
    }
    rounds = [played for shoe in table.values() for played in shoe]
    by_count = simulate(setup_of(rules, seed, counting, shoes, chart, plays)).by_count
    assert (by_count == last.by_count).all()
    check_by_count(by_count_view(by_count), rounds)
    assert (last.dealt, last.shoes_played) == (len(rounds), shoes)
    return rounds


@pytest.mark.parametrize(
    ("options", "tags"),
    [({"blackjack_pays": "6:5"}, HI_LO), ({"charlie": 5}, (-4, 1, 2, 3, 4, 0, 1, -2, 0, -1))],
)
def test_the_routes_agree_with_a_table_too(client, options, tags):
    rules = rules_of("casino", decks=1, **options)
    chart, plays = random_strategy(random.Random(5), rules)
    policy, count = counter(chart, plays), dict(zip(VALUES, tags, strict=True))
    table = play_table(rules, "s", Counting(0.6, tags), 20, policy)
    asked = {"rules": dataclasses.asdict(rules), "penetration": 0.6, "count": count, "seed": "s"}
    match, last = play_match(client, policy, shoes=20, seats=15, **asked)
    check_match(match, table)

    rounds = [played for shoe in table.values() for played in shoe]
    by_count = client.create_simulation(20, chart=chart, plays=plays, **asked).by_count
    assert by_count == last.score.by_count
    check_by_count(by_count, rounds)
    assert (last.games, last.score.shoes) == (len(rounds), 20)


@pytest.mark.parametrize("seed", range(14))
def test_random_rules_counts_and_plays(seed):
    chance = random.Random(seed)
    rules = random_rules(chance)
    rules = dataclasses.replace(rules, decks=rules.decks or 2)
    own_tags = tuple(chance.randint(-4, 4) for _ in VALUES)
    tags = chance.choice([own_tags, *(tuple(tags.values()) for tags in COUNTS.values())])
    penetration = chance.choice([0, 0.5, 0.75, 0.9, chance.uniform(0, 0.9)])
    shoes = round(1500 / (rules.decks * 52 * penetration + 6)) + 2
    all_agree(chance, rules, penetration, tags, shoes)


@pytest.mark.parametrize(("preset", "shoes"), [("casino", 80), ("european", 80)])
def test_shoes_that_run_dry(preset, shoes):
    rounds = all_agree(random.Random(1), rules_of(preset, decks=1), 0.9, HI_LO, shoes)
    assert sum(played.ran_dry for played in rounds) >= 3


def test_early_surrender():
    rules, zen = rules_of("european", surrender="early", decks=2), tuple(COUNTS["zen"].values())
    rounds = all_agree(random.Random(2), rules, 0.75, zen, 30)
    assert any(played.net == -0.5 and played.decisions[0][0].dealer == 1 for played in rounds)


def test_rounds_that_go_beyond_the_cards_shuffled_in_bulk(monkeypatch):
    monkeypatch.setattr(lasting_shoes, "_CARDS_PAST_CUT", -3)
    all_agree(random.Random(3), rules_of("casino"), 0.1, tuple(COUNTS["ko"].values()), 40)


def boxes_agree(chance, rules, counting, shoes, hands, others):
    """Returns the table's rounds. The others' chart may say to insure, which they must ignore."""
    seed, (chart, plays) = str(chance.random()), random_strategy(chance, rules)
    their_chart, _ = random_strategy(chance, rules)
    theirs = counter(their_chart | {"insurance": {"A": ["decline-insurance"]}}, [])
    policy = counter(chart, plays)
    table = play_table(rules, seed, counting, shoes, policy, hands, [theirs] * others)
    expected = {shoe: [played[:2] for played in rounds] for shoe, rounds in table.items()}
    seating = {"hands": hands, "others": Others(others, their_chart)}
    for adjusted in (False, True):
        options = seating | {"luck_adjusted": adjusted}
        assert simulated(rules, seed, counting, shoes, chart, plays, **options) == expected
    return [played for rounds in table.values() for played in rounds]


@pytest.mark.parametrize("seed", range(12))
def test_several_boxes_with_estimated_decks_and_any_rounding(seed):
    chance = random.Random(seed)
    rules = random_rules(chance)
    rules = dataclasses.replace(rules, decks=rules.decks or 2)
    tags = tuple(chance.choice(list(COUNTS.values())).values())
    counting = Counting(chance.uniform(0.3, 0.9), tags, DECK_STEPS[seed % 4], ROUNDINGS[seed % 3])
    hands = chance.randint(1, 3)
    boxes_agree(chance, rules, counting, 24 // rules.decks, hands, chance.randint(0, 7 - hands))


def test_a_full_table_that_runs_dry_in_the_deal():
    rules, counting = rules_of("casino", decks=1, charlie=5), Counting(0.9, HI_LO)
    rounds = boxes_agree(random.Random(1), rules, counting, 60, hands=3, others=4)
    assert sum(played.ran_dry for played in rounds) >= 20


@pytest.mark.parametrize("count", ["hi-lo", "ko"])
def test_a_round_that_takes_more_than_the_whole_shoe(count):
    """The chart never stands, so a round is long. The counter's plays depend on the count."""
    rules = rules_of("casino", decks=1, auto_stand_21=False, hit_split_aces=True, resplit_aces=True)
    counting = Counting(0.9, tuple(COUNTS[count].values()))
    chart, _ = random_strategy(random.Random(0), rules)
    moves = ["decline-insurance", "split", "hit"]
    chart = {row: dict.fromkeys(cells, moves) for row, cells in chart.items()}
    plays = [
        {"row": f"hard {total}", "column": column, "from": 4, "moves": ["stand"]}
        for total in (20, 21)
        for column in VALUES
    ]
    others = [counter(chart, [])] * 4
    table = play_table(rules, "0", counting, 170, counter(chart, plays), 3, others)
    assert max(played.cards for rounds in table.values() for played in rounds) > 53
    seating = {"hands": 3, "others": Others(4, chart), "luck_adjusted": True}
    assert simulated(rules, "0", counting, 170, chart, plays, **seating) == {
        shoe: [played[:2] for played in rounds] for shoe, rounds in table.items()
    }


def test_the_route_seats_the_others_first_and_gives_them_the_best_chart(client):
    rules, counting = rules_of("casino", decks=1), Counting(0.75, HI_LO, 26, "nearest")
    chart, plays = random_strategy(random.Random(5), rules)
    others = [counter(client.odds("casino", rules={"decks": 1}).chart, [])] * 2
    table = play_table(rules, "s", counting, 30, counter(chart, plays), 2, others)
    nets = Counter()
    for played in (played for rounds in table.values() for played in rounds):
        nets[played.count_before] += played.net
    options = {"others": 2, "hands": 2, "deck_step": 26, "rounding": "nearest", "seed": "s"}
    run = client.create_simulation(
        30, "casino", rules={"decks": 1}, chart=chart, plays=plays, **options
    )
    assert {entry.count: entry.net for entry in run.by_count} == nets


@pytest.mark.parametrize(("count", "leave_below"), [("hi-lo", 0), ("zen", -4), ("ko", -6)])
def test_leaving_cuts_the_shoes_of_a_match(client, count, leave_below):
    rules = rules_of("casino", decks=2)
    chart, plays = random_strategy(random.Random(count), rules)
    asked = {"rules": dataclasses.asdict(rules), "penetration": 0.7, "count": count, "seed": "s"}
    match, _ = play_match(client, counter(chart, plays), shoes=40, **asked)
    cut = {
        shoe: list(takewhile(lambda played: played.count_before >= leave_below, rounds))
        for shoe, rounds in match.items()
    }
    counting = Counting(0.7, tuple(COUNTS[count].values()))
    assert simulated(rules, "s", counting, 40, chart, plays, leave_below=leave_below) == {
        shoe: [played[:2] for played in rounds] for shoe, rounds in cut.items()
    }

    run = client.create_simulation(40, chart=chart, plays=plays, leave_below=leave_below, **asked)
    check_by_count(run.by_count, [played for rounds in cut.values() for played in rounds])
    left_early = sum(cut[shoe] != match[shoe] for shoe in match)
    assert 0 < left_early < 40
    assert run.walked == 6 * left_early
