"""Shoes small enough to try every order of their cards, down to those that run dry."""

import dataclasses
import random
from collections import Counter

import pytest

from blackjack_client import chart_policy
from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.grading import grade
from blackjack_service.odds.positions import position_of
from blackjack_service.odds.shoes import CARD_VALUES, cards_left
from blackjack_service.odds.solution import best_ev, solve
from blackjack_service.rules.cards import count_values
from blackjack_service.rules.moves import Move
from blackjack_service.rules.round import begin, choose, receive
from blackjack_service.states.hands import CARDS
from tests.deals import random_rules, rules_of
from tests.odds.charts import reckless
from tests.odds.walks import ShoeRanDryError, evs_in_shoe, walk_shoe


def shoe_of(cards):
    return count_values(1 if card == "A" else int(card) for card in cards.split())


def leaving(rules, shoe):
    """What to remove, which is what a shoe that had lost these cards would have left."""
    return cards_left(rules, shoe)


def dealt(rules, values, boxes=1):
    round_ = begin(rules, boxes)
    for value in values:
        round_ = receive(round_, CARDS[value - 1])
    return round_


def decisions(chance, rules, shoe, boxes=1):
    """A round played at random while the cards last: each decision, with the cards then unseen."""
    round_, shoe = begin(rules, boxes), chance.sample(shoe, len(shoe))
    while round_.moves or (round_.due and shoe):
        if round_.due:
            round_ = receive(round_, CARDS[shoe.pop() - 1])
        else:
            yield round_, count_values([*shoe, *(card.value for card in round_.dealer.cards[1:])])
            round_ = choose(round_, chance.choice(round_.moves))


def a_few_values(chance, cards):
    return chance.choices(
        chance.choices([*CARD_VALUES, 1, 10, 10], k=chance.randint(2, 5)), k=cards
    )


def test_advice_equals_brute_force_wherever_it_claims_to_be_exact():
    met = Counter()
    for chance in map(random.Random, range(30)):
        rules = dataclasses.replace(random_rules(chance), decks=8, max_hands=1)
        for _ in range(4):
            for round_, unseen in decisions(
                chance, rules, a_few_values(chance, chance.randint(4, 14))
            ):
                advice = advice_for(position_of(round_, unseen))
                try:
                    walked = evs_in_shoe(round_, unseen)
                except ShoeRanDryError:
                    assert not advice.exact
                    met["dry"] += 1
                else:
                    assert advice.evs == pytest.approx(walked, abs=1e-12)
                    met["exact" if advice.exact else "wary"] += 1
    assert met["exact"] > 75
    assert met["dry"] > 20
    assert met["wary"] < met["dry"]


@pytest.mark.parametrize(
    ("preset", "options", "cards"),
    [
        ("casino", {}, "A A A 5 5 6 6 10 10 10 10 10 10"),
        ("casino", {"surrender": "late"}, "A A A A A 10 10 10 10 10 10 10 10 10"),
        ("european", {"surrender": "early"}, "A A 4 4 7 7 7 9 9 9 9 9 9"),
        ("european", {"auto_stand_21": False}, "A 6 6 6 6 10 10 10 10 10 10 10 10"),
        ("lab", {"decks": 6}, "A A 5 5 5 8 8 8 8 10 10 10 10"),
    ],
)
def test_a_games_ev_equals_brute_force(preset, options, cards):
    rules, shoe = rules_of(preset, max_hands=1, **options), shoe_of(cards)
    ev, exact = best_ev(rules, leaving(rules, shoe))
    assert ev == pytest.approx(walk_shoe(begin(rules), shoe), abs=1e-12)
    assert exact


@pytest.mark.parametrize(
    ("options", "cards"),
    [
        ({"max_hands": 4}, "8 " * 6 + "10 " * 10),
        ({"max_hands": 3, "resplit_aces": True}, "A " * 4 + "10 " * 12),
        ({"max_hands": 2, "peek": False}, "A 6 6 6 " + "10 " * 11),
    ],
)
def test_a_charts_ev_is_exact_with_its_splits(options, cards):
    rules, shoe = rules_of("casino", **options), shoe_of(cards)
    chart = {row: cells for row, cells in reckless().items() if row != "pair 10"}
    removed = leaving(rules, shoe)
    ev = grade(rules, chart, solve(rules, removed).best.plan, removed).ev
    assert ev == pytest.approx(walk_shoe(begin(rules), shoe, chart_policy(chart)), abs=1e-12)


def test_a_game_that_could_empty_the_shoe_is_not_exact():
    rules, shoe = rules_of("casino", max_hands=1), shoe_of("2 " * 10 + "3 3 3")
    with pytest.raises(ShoeRanDryError):
        walk_shoe(begin(rules), shoe)
    assert not best_ev(rules, leaving(rules, shoe)).exact


def test_an_empty_shoe_is_played_as_an_endless_deck():
    empty, endless = (
        advice_for(position_of(dealt(rules_of(decks=decks), [7]), unseen))
        for decks, unseen in ((1, shoe_of("")), (None, None))
    )
    assert empty.evs == pytest.approx(endless.evs, abs=1e-12)
    assert (empty.exact, endless.exact) == (False, True)


def test_the_last_card_unseen_is_the_hole_card():
    round_ = dealt(rules_of("casino"), [10, 9, 8, 8])
    advice = advice_for(position_of(round_, shoe_of("8")))
    assert advice.evs[Move.STAND] == 1
    assert advice.bust_if_hit == pytest.approx(10 / 13)


def test_the_dealer_takes_the_last_cards_before_any_fresh_one():
    round_ = dealt(rules_of("casino"), [10, 10, 10, 2])
    advice = advice_for(position_of(round_, shoe_of("2 4")))
    # From 16, the dealer beats 20 with a 5, ties with a 4, and loses with the other 11 ranks.
    assert advice.evs[Move.STAND] == pytest.approx((11 - 1) / 13)


def test_a_table_has_advice_however_few_cards_are_left():
    met = Counter()
    # Only a one-card deal, which has no hole card, can leave no card unseen.
    games = [(random_rules(random.Random(seed)), 8, 16) for seed in range(12)]
    for seed, (options, fewest, most) in enumerate([*games, *[(rules_of("lab"), 3, 8)] * 3]):
        chance, rules = random.Random(seed), dataclasses.replace(options, decks=8)
        for _ in range(4):
            shoe = a_few_values(chance, chance.randint(fewest, most))
            for round_, unseen in decisions(chance, rules, shoe, boxes=3):
                advice = advice_for(position_of(round_, unseen))
                assert tuple(advice.evs) == round_.moves
                assert max(map(abs, advice.evs.values())) <= 2 * rules.max_hands + 1
                assert 0 <= (advice.bust_if_hit or 0) <= 1
                met[min(sum(unseen), 2)] += 1
    assert all(met[cards] for cards in (0, 1, 2))


def test_other_players_cards_count_as_seen():
    rules = rules_of("casino", decks=1)
    round_ = dealt(rules, [10, 5, 10, 6, 5, 7], boxes=2)
    walked = evs_in_shoe(dealt(rules, [10, 10, 6, 7]), cards_left(rules, shoe_of("10 6 5 5 10")))
    assert advice_for(position_of(round_)).evs == pytest.approx(walked, abs=1e-12)


def test_a_later_player_could_empty_the_shoe():
    rules, unseen = rules_of("casino"), shoe_of("4 4 5 5 6")
    alone, first_of_two = dealt(rules, [10, 10, 6, 4]), dealt(rules, [10, 2, 10, 6, 3, 4], boxes=2)
    assert advice_for(position_of(alone, unseen)).exact
    assert not advice_for(position_of(first_of_two, unseen)).exact


def test_advice_covers_only_the_moves_that_the_player_can_afford():
    round_ = dealt(rules_of("casino"), [8, 6, 8, 10])
    rich, poor = (advice_for(position_of(round_, moves=m)) for m in (None, round_.moves[:2]))
    assert poor.evs == {move: rich.evs[move] for move in (Move.HIT, Move.STAND)}
    assert (rich.best, poor.best, poor.exact) == (Move.SPLIT, Move.STAND, True)


def test_a_player_who_cannot_afford_insurance_is_still_advised():
    round_, decline = dealt(rules_of("casino"), [8, 1, 8, 10]), Move.DECLINE_INSURANCE
    rich, poor = (advice_for(position_of(round_, moves=m)) for m in (None, (decline,)))
    assert poor.evs == {decline: rich.evs[decline]}
