"""Advice, reviews and grades agree with each other."""

import dataclasses
from collections import Counter

import pytest
from hypothesis import given, settings

from blackjack_client import InvalidRequestError, MoveNotOpenError
from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.positions import position_of
from blackjack_service.rules.cards import DECK, ScriptedCard
from blackjack_service.rules.game import Setup, deal, play
from blackjack_service.rules.moves import Move
from tests.deals import chances, played, random_rules, rules_of
from tests.odds.charts import reckless, stand_from
from tests.odds.solutions import graded, solved

ENDLESS = {"decks": None, "surrender": "late", "resplit_aces": True}
CHANCE = {value: count / 52 for value, count in Counter(card.value for card in DECK).items()}


def evs_in(game):
    return advice_for(position_of(game.round)).evs


@settings(max_examples=25)
@given(chances)
def test_on_an_endless_deck_the_best_chart_is_best_play_and_costs_add_up(chance):
    rules = dataclasses.replace(random_rules(chance), decks=None, charlie=None)
    odds = solved(rules)
    best, bad = graded(rules, odds.best.chart), graded(rules, reckless())
    assert (best.ev, best.mistakes, odds.exact) == (pytest.approx(odds.ev, abs=1e-13), [], True)
    costs = [mistake.cost for mistake in bad.mistakes]
    assert sum(costs) == pytest.approx(odds.ev - bad.ev, abs=1e-12)
    assert costs == sorted(costs, reverse=True)


def test_a_grade_says_whether_it_is_exact(client):
    grades = [client.grade(reckless(), preset) for preset in ("lab", "casino")]
    assert [grade.exact for grade in grades] == [True, False]


def test_one_wrong_cell_is_named_with_its_cost(client):
    odds = client.odds("casino")
    odds.chart["hard 16"]["10"] = ["stand"]
    grade = client.grade(odds.chart, "casino")
    (mistake,) = grade.mistakes
    assert (mistake.row, mistake.column, mistake.move, mistake.best) == (
        "hard 16",
        "10",
        "stand",
        "hit",
    )
    assert mistake.cost == pytest.approx(odds.chart_ev - grade.ev, abs=1e-14)
    assert 0.02 < mistake.frequency < 0.05


def test_a_chart_must_cover_only_what_it_can_reach(client):
    timid = {f"hard {total}": {"none": ["stand"]} for total in range(2, 12)}
    assert client.grade(timid | {"ace on 0": {"none": ["ace-11"]}}).ev == pytest.approx(-0.4368143)
    with pytest.raises(InvalidRequestError, match="row `hard 1`, column `none`"):
        client.grade(timid | {"ace on 0": {"none": ["ace-1"]}})


def test_a_cell_with_no_open_move_is_named(client):
    chart = stand_from(17)
    chart["hard 11"]["6"] = ["double"]
    with pytest.raises(InvalidRequestError, match=r"`hard 11`, column `6` \(open: hit, stand\)"):
        client.grade(chart, "casino", rules=ENDLESS)


@pytest.mark.parametrize(
    ("rules", "cards", "moves", "move"),
    [
        ({}, [8, 6, 8, 10], [], "split"),
        ({}, [8, 10, 8, 9, 8], ["split"], "split"),
        ({}, [8, 10, 8, 9, 8], ["split"], "stand"),
        ({}, [8, 1, 8, 9, 8, 8, 3], ["insure", "split", "split", "split"], "hit"),
        ({"peek": False}, [9, 1, 9, 9, 10, 2], ["insure", "split", "stand"], "hit"),
    ],
)
def test_a_moves_ev_is_the_mean_of_the_advice_after_it(rules, cards, moves, move):
    def after(script, history, **options):
        table = rules_of("casino", **ENDLESS, **rules, **options)
        names = ["A" if value == 1 else str(value) for value in script]
        return played(table, " ".join(names), " ".join(history))

    def best_ev(script):
        game = after(script, [*moves, move])
        seen = 2 + sum(len(hand.cards) for hand in game.round.hands)
        if seen > len(script):  # a hand stood by itself, and the next one drew
            return sum(p * best_ev([*script, value]) for value, p in CHANCE.items())
        if game.finished:  # the last hand reached 21, so ask a table that lets it wait
            return evs_in(after(script, [*moves, move], auto_stand_21=False))["stand"]
        return max(evs_in(game).values())

    mean = sum(p * best_ev([*cards, value]) for value, p in CHANCE.items())
    assert evs_in(after(cards, moves))[move] == pytest.approx(mean, abs=1e-12)


def test_insurance_advice_counts_the_peek_still_to_come(client):
    game = client.create_game("casino", rules={"decks": 1}, cards=[10, "A", 9, 5])
    offer, natural = client.advice(game), 15 / 49
    later = max(client.advice(client.decline_insurance(game)).ev.values())
    assert offer.ev["decline-insurance"] == pytest.approx((1 - natural) * later - natural)
    assert offer.ev["insure"] - offer.ev["decline-insurance"] == pytest.approx(1.5 * natural - 0.5)
    assert (offer.best, offer.bust_if_hit, offer.exact) == ("decline-insurance", None, True)


def test_bust_if_hit_knows_what_the_peek_told(client):
    game = client.create_game("casino", rules={"decks": 1}, cards=[10, "A", 2, 5])
    # 15 tens are left among 49 cards, and the hole card is not one of them.
    assert client.advice(client.decline_insurance(game)).bust_if_hit == pytest.approx(15 / 48)


@pytest.mark.parametrize("moves", [[], ["insure"], ["insure", "split"]])
def test_advice_ignores_unseen_cards(client, moves):
    replies = []
    for hole, later, seed in ((2, 10, "a"), (9, 3, "b")):
        game = client.create_game("casino", cards=[8, "A", 8, hole, 3, later], seed=seed)
        for move in moves:
            game = client.move(game, move)
        replies.append((client.advice(game), client.review(game)))
    assert replies[0] == replies[1]


def test_a_review_prices_each_decision(client):
    game = client.hit(client.hit(client.create_game(cards=[7, 8, 9])))
    review = client.review(game)
    assert [(d.total, d.move, d.best) for d in review.decisions] == [
        (7, "hit", "hit"),
        (15, "hit", "stand"),
    ]
    assert (
        review.regret == review.decisions[1].cost == pytest.approx(0.462317631666 - 0.436814305267)
    )
    with pytest.raises(MoveNotOpenError, match="finished"):
        client.advice(game)


@settings(max_examples=12)
@given(chances)
def test_every_position_of_any_rules_gets_advice(chance):
    rules = random_rules(chance)
    for _ in range(12):
        pair, jack = ScriptedCard(chance.randint(1, 10)), ScriptedCard(11)
        game = deal(Setup(rules, chance.random().hex(), script=(pair, jack, pair)))
        while not game.finished:
            evs = evs_in(game)
            assert all(-8.5 <= ev <= 9 for ev in evs.values())
            game = play(game, Move.SPLIT if Move.SPLIT in evs else chance.choice(list(evs)))


def test_a_review_has_every_decision_of_split_hands(client):
    game = client.create_game("casino", cards=[8, "A", 8, 9, 8, 3, 10, 10, 2, 7])
    moves, advised = ["insure", "split", "split", "double", "stand", "hit", "stand"], []
    for move in moves:
        advised.append(client.advice(game).ev)
        game = client.move(game, move)
    review = client.review(game)
    assert [(d.move, d.ev) for d in review.decisions] == list(zip(moves, advised, strict=True))
    costs = [max(evs.values()) - evs[move] for move, evs in zip(moves, advised, strict=True)]
    assert review.regret == pytest.approx(sum(costs), abs=1e-12)
