"""The solver against the dealing core itself, walked branch by branch."""

from collections import Counter

import pytest

from blackjack_client import chart_policy
from blackjack_schemas import Situation
from blackjack_service.rules.cards import DECK
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import Move
from blackjack_service.rules.round import Box, begin, choose, receive
from blackjack_service.states.hands import CARDS
from tests.deals import played, rules_of
from tests.odds.charts import reckless

IN_A_DECK = Counter(card.value for card in DECK)
LOST = Hand("low", CARDS[9:] * 3, (10, 10, 10))  # stands in for a hand already accounted for


def with_hands(round_, *hands):
    return round_._replace(boxes=(Box(hands, round_.insured),))


def walk_endless(rules, policy):
    """The policy's expected net. Payouts add up, so a played hand is valued apart from the rest."""
    known = {}

    def gist(hand):
        """A hand without its suits, and from the third card on without its cards."""
        first_two = (*sorted(c.value for c in hand.cards), hand.is_split_ace)
        cards = first_two if len(hand.cards) < 3 else None
        return hand._replace(cards=cards, values=(hand.total, hand.soft, hand.awaits_ace))

    def value_alone(round_, hand):
        to_play = with_hands(round_, hand)._replace(active=0, due=None, moves=(Move.STAND,))
        return value(choose(to_play, Move.STAND))

    def value(round_):
        if round_.finished:
            return round_.net_tenths / 10
        hands, dealer = round_.hands, round_.dealer
        for n, hand in enumerate(hands[: round_.active] if len(hands) > 1 else ()):
            if hand is not LOST:
                rest = with_hands(round_, *hands[:n], LOST, *hands[n + 1 :])
                return value(rest) + value_alone(round_, hand) - value_alone(round_, LOST)
        up_card = dealer.cards[:1] if dealer.owed or round_.due != "dealer" else None
        key = (
            up_card,
            with_hands(round_, *map(gist, hands))._replace(rules=None, dealer=gist(dealer)),
        )
        if key not in known:
            known[key] = branch(round_)
        return known[key]

    def branch(round_):
        if round_.due:
            return sum(IN_A_DECK[card.value] / 52 * value(receive(round_, card)) for card in CARDS)
        hand, standard = round_.hands[round_.active], rules.deal == "standard"
        situation = Situation(
            total=hand.total,
            soft=hand.soft,
            pair=hand.pair if standard else None,
            dealer=round_.dealer.cards[0].value if standard else None,
            moves=round_.moves,
        )
        return value(choose(round_, Move(policy(situation))))

    return value(begin(rules))


def only_some_splits(chart):
    """The walk grows with every pair that splits, and two kinds of pair show all there is."""
    return {row: cells for row, cells in chart.items() if row[:4] != "pair" or row[5] in "A5"}


ENDLESS = {"decks": None, "max_hands": 2}
TABLES = [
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
]


@pytest.mark.parametrize(("preset", "options"), TABLES)
def test_the_best_charts_walk_gives_the_solvers_ev(client, preset, options):
    odds = client.odds(preset, rules=options)
    walked = walk_endless(rules_of(preset, **options), chart_policy(odds.chart))
    assert walked == pytest.approx(odds.ev, abs=1e-12)


@pytest.mark.parametrize(("preset", "options"), TABLES[1:2] + TABLES[4:])
def test_a_bad_charts_walk_gives_its_grade(client, preset, options):
    chart = only_some_splits(reckless())
    walked = walk_endless(rules_of(preset, **options), chart_policy(chart))
    assert walked == pytest.approx(client.grade(chart, preset, rules=options).ev, abs=1e-12)


def brute_force(round_, seen):
    """Each move's ev in one deck, trying every hole card and every card to come."""

    def cards_left(gone):
        left = IN_A_DECK - Counter(gone)
        return [(CARDS[value - 1], count / left.total()) for value, count in left.items()]

    def worth(cases, drawn):
        """`cases` are rounds that look alike to the player, each with its chance."""
        if not cases:
            return 0
        sample = cases[0][0]
        if sample.moves:
            return max(worth_of(move, cases, drawn) for move in sample.moves)
        if sample.due == "player":
            after = {}
            for case, p in cases:
                for card, q in cards_left([*drawn, case.dealer.cards[1].value]):
                    after.setdefault(card.value, []).append((receive(case, card), p * q))
            return sum(worth(more, [*drawn, value]) for value, more in after.items())
        return sum(p * dealer(case, [*drawn, case.dealer.cards[1].value]) for case, p in cases)

    def worth_of(move, cases, drawn):
        return worth([(choose(case, move), p) for case, p in cases], drawn)

    def dealer(case, gone):
        if case.finished:
            return case.net_tenths / 10
        return sum(p * dealer(receive(case, c), [*gone, c.value]) for c, p in cards_left(gone))

    up = Hand("flexible").take(round_.dealer.cards[0])
    cases = [(round_._replace(dealer=up.take(hole)), p) for hole, p in cards_left(seen)]
    cases = [(c, p) for c, p in cases if not (round_.rules.peek and c.dealer.is_dealt_21)]
    return {m: worth_of(m, cases, seen) / sum(p for _, p in cases) for m in round_.moves}


@pytest.mark.parametrize(
    ("options", "cards", "moves"),
    [
        ({"surrender": "late"}, "10 10 6 5", ""),
        ({"peek": False, "surrender": "late"}, "9 A 7 5", "insure"),
        ({"dealer_hits_soft_17": True, "ties": "dealer"}, "4 A 5 5 7", "insure hit"),
        ({"max_hands": 2}, "8 10 8 5 10 7", "split stand"),
        ({"max_hands": 2, "peek": False}, "9 10 9 5 2 8 7", "split double"),
    ],
)
def test_one_deck_advice_equals_brute_force(client, options, cards, moves):
    options |= {"decks": 1}
    game = client.create_game("casino", rules=options, cards=cards.split())
    for move in moves.split():
        game = client.move(game, move)
    core = played(rules_of("casino", **options), cards, moves)
    seen = [card.value for draw, card in enumerate(core.shoe.dealt) if draw != 3]
    assert client.advice(game).ev == pytest.approx(brute_force(core.round, seen), abs=1e-12)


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
def test_seeded_play_on_finite_shoes_lands_within_its_error(client, preset, options):
    odds = client.odds(preset, rules=options)
    bad = client.grade(reckless(), preset, rules=options)
    assert 0 <= odds.ev - odds.chart_ev < 0.001
    for chart, ev in ((odds.chart, odds.chart_ev), (reckless(), bad.ev)):
        score = client.play(chart_policy(chart), 400_000, preset, rules=options, seed=1).score
        assert score.mean == pytest.approx(ev, abs=3.5 * score.stderr)
