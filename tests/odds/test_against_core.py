"""The solver against the dealing core itself, walked branch by branch."""

import pytest

from blackjack_client import chart_policy
from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.positions import position_of
from blackjack_service.odds.shoes import cards_left
from blackjack_service.rules.cards import count_values
from tests.bulk.direct_matches import play_games
from tests.deals import played, rules_of
from tests.odds.charts import reckless
from tests.odds.solutions import graded, solved
from tests.odds.walks import evs_in_shoe, walk_endless

ENDLESS = {"decks": None, "max_hands": 2}
RULE_SETS = [
    ("lab", {}),
    ("lab", {"ties": "dealer_unless_21", "dealer_hits_soft_17": True, "auto_stand_21": True}),
    ("lab", {"aces": "low", "ties": "dealer"}),
    ("lab", {"aces": "flexible"}),
    ("sutton-barto", {"blackjack_pays": "2:1", "double": "10-11", "surrender": "late"}),
    ("sutton-barto", {"naturals": "none", "double": "any", "ties": "dealer"}),
    ("casino", ENDLESS | {"peek": False, "surrender": "late", "double_after_split": False}),
    ("casino", ENDLESS | {"auto_stand_21": False, "blackjack_pays": "6:5", "double": "9-11"}),
    ("casino", ENDLESS | {"max_hands": 3, "hit_split_aces": True, "insurance": False}),
    ("casino", ENDLESS | {"max_hands": 4, "resplit_aces": True, "dealer_hits_soft_17": True}),
    ("european", {"decks": None, "surrender": "early"}),
    ("sutton-barto", {"naturals": "unless_tied", "blackjack_pays": "3:2", "auto_stand_21": True}),
]


@pytest.mark.parametrize(("preset", "options"), RULE_SETS)
def test_the_best_charts_walk_gives_the_solvers_ev(preset, options):
    rules = rules_of(preset, **options)
    walked = walk_endless(rules, chart_policy(solved(rules).best.chart))
    assert walked == pytest.approx(solved(rules).ev, abs=1e-12)


@pytest.mark.parametrize(("preset", "options"), RULE_SETS[1:2] + RULE_SETS[4:])
def test_a_bad_charts_walk_gives_its_grade(preset, options):
    rules, chart = rules_of(preset, **options), reckless()
    walked = walk_endless(rules, chart_policy(chart))
    assert walked == pytest.approx(graded(rules, chart).ev, abs=1e-12)


@pytest.mark.parametrize(
    ("options", "cards", "moves"),
    [
        ({"surrender": "late"}, "10 10 6 5", ""),
        ({"peek": False, "surrender": "late"}, "9 A 7 5", "insure"),
        ({"peek": False, "surrender": "early"}, "10 10 7 A", ""),
        ({"dealer_hits_soft_17": True, "ties": "dealer"}, "4 A 5 5 7", "insure hit"),
        ({"max_hands": 2}, "8 10 8 5 10 7", "split stand"),
        ({"max_hands": 2, "peek": False}, "9 10 9 5 2 8 7", "split double"),
    ],
)
def test_one_deck_advice_equals_brute_force(options, cards, moves):
    core = played(rules_of("casino", decks=1, **options), cards, moves)
    seen = count_values(card.value for draw, card in enumerate(core.shoe.dealt) if draw != 3)
    walked = evs_in_shoe(core.round, cards_left(core.setup.rules, seen))
    assert advice_for(position_of(core.round)).evs == pytest.approx(walked, abs=1e-12)


@pytest.mark.parametrize(
    ("preset", "options"),
    [
        ("lab", {"decks": 1, "ties": "dealer_unless_21"}),
        ("lab", {"decks": 2, "aces": "low", "auto_stand_21": True}),
        ("sutton-barto", {"decks": 1, "double": "9-11", "surrender": "late", "max_hands": 3}),
        ("casino", {"decks": 1, "resplit_aces": True, "hit_split_aces": True}),
        (
            "casino",
            {"decks": 2, "peek": False, "dealer_hits_soft_17": True, "blackjack_pays": "6:5"},
        ),
    ],
)
def test_seeded_play_on_finite_shoes_lands_within_its_error(preset, options):
    rules = rules_of(preset, **options)
    odds, bad = solved(rules), graded(rules, reckless())
    assert 0 <= odds.ev - odds.chart_ev < 0.001
    for chart, ev in ((odds.best.chart, odds.chart_ev), (reckless(), bad.ev)):
        score = play_games(rules, chart_policy(chart), 200_000, seed=1).score
        assert score.mean == pytest.approx(ev, abs=3.5 * score.stderr)
