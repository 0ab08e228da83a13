"""The odds and matches know a hand only by its `Shape`, so no rule may see more than that.

If this fails after a change to the rules, give `Shape` whatever tells the two hands apart.
"""

import random
from dataclasses import asdict
from itertools import combinations

import pytest

from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.described import describe
from blackjack_service.rules import moves, payout
from blackjack_service.rules.cards import DECK
from blackjack_service.rules.options import OPTIONS, Rules
from blackjack_service.rules.round import begin
from blackjack_service.states.space import state_space
from tests.deals import random_rules, rules_of

CARDS_BY_VALUE = [[card for card in DECK if card.value == value] for value in range(1, 11)]


def covering_rule_sets():
    """Few, yet with each value of each option beside each value of any other that allows it."""

    def combined(rules):
        settings = {option: getattr(rules, option) for option in OPTIONS}
        decks = settings.pop("decks")  # it affects no hand, so each value is tried only once
        return {("decks", decks), *combinations(settings.items(), 2)}

    chance = random.Random(0)
    unmet = {rules: combined(rules) for rules in (random_rules(chance) for _ in range(400))}
    while any(unmet.values()):
        rules = max(unmet, key=lambda rules: len(unmet[rules]))
        unmet = {other: pairs - unmet[rules] for other, pairs in unmet.items()}
        yield rules


RULE_SETS = list(covering_rule_sets())


def known_state(states, hand):
    try:
        return states.state_of(hand)
    except KeyError:
        raise AssertionError(f"{hand} has a shape that no state has") from None


def real_hands(first, states, following):
    """Every hand of up to three cards, and beyond that one for each shape, length and origin.

    Ranks and suits are drawn at random, so a rule that looks at them is likely to show up too.
    """

    def kind(hand):
        values = sorted(card.value for card in hand.cards) if len(hand.cards) <= 3 else ()
        return (
            known_state(states, hand),
            len(hand.cards),
            hand.from_split,
            hand.is_split_ace,
            *values,
        )

    found, unexplored = {}, [first]
    while unexplored:
        hands = following(unexplored.pop())
        unexplored += [hand for hand in hands if found.setdefault(kind(hand), hand) is hand]
    return found.values()


def after_any_card(chance, hand):
    return [hand.take(chance.choice(cards)) for cards in CARDS_BY_VALUE]


def check_alike(hands, states, behaviour):
    expected = [behaviour(example) for example in states.hands]
    for hand in hands:
        state = states.state_of(hand)
        assert behaviour(hand) == expected[state], f"{hand} differs from {states.hands[state]}"


def check_players_hands(rules):
    space, chance = state_space(rules), random.Random(repr(rules))

    def following(hand):
        if hand.owed:
            return after_any_card(chance, hand)
        open_now = moves.open_moves(rules, hand, 1 + hand.from_split)
        return [moves.after_move(hand, move)[0] for move in open_now]

    def behaviour(hand):
        if hand.owed:
            return None
        open_moves = [moves.open_moves(rules, hand, n + 1) for n in range(rules.max_hands)]
        if open_moves[-1]:
            return open_moves
        nets = [payout.settle(rules, hand, d).tenths for d in space.dealer.outcome_examples]
        return open_moves, payout.needs_dealer(rules, hand), nets

    hands = real_hands(begin(rules).hands[0], space.player, following)
    check_alike(hands, space.player, behaviour)


def check_dealers_hands(rules):
    space, chance = state_space(rules), random.Random(repr(rules))
    dealer = space.dealer
    played = [h for h in space.player.hands if not (h.owed or moves.open_moves(rules, h, 1))]
    hands = real_hands(
        begin(rules).dealer,
        dealer,
        lambda hand: after_any_card(chance, hand) if moves.dealer_hits(rules, hand) else [],
    )
    check_alike(
        hands, dealer, lambda h: (moves.dealer_hits(rules, h), moves.peek_ends_round(rules, h))
    )
    for hand in hands:
        outcome = dealer.outcome_examples[dealer.outcome[dealer.state_of(hand)]]
        for player in chance.sample(played, 8):
            if not (moves.dealer_hits(rules, hand) and payout.needs_dealer(rules, player)):
                paid, tabled = (payout.settle(rules, player, d).tenths for d in (hand, outcome))
                assert paid == tabled, f"{hand} differs from {outcome}, against {player}"


@pytest.mark.parametrize(
    ("preset", "sizes"),
    [
        ("lab", (223, 75, 182)),
        ("sutton-barto", (198, 75, 118)),
        ("casino", (407, 75, 499)),
        ("european", (329, 75, 262)),
    ],
)
def test_a_new_option_does_not_split_the_states_of_games_without_it(preset, sizes):
    """The numbers of player's states, dealer's states and decisions."""
    space = state_space(rules_of(preset))
    assert (len(space.player.shapes), len(space.dealer.shapes), len(space.decisions)) == sizes


def test_the_rule_sets_try_every_value_of_every_option():
    for option, values in OPTIONS.items():
        assert {getattr(rules, option) for rules in RULE_SETS} == set(values), option


@pytest.fixture(scope="module", params=RULE_SETS)
def rules(request):
    """Each set's tests run together, while its states are in the cache."""
    return request.param


def test_hands_of_one_shape_have_the_same_moves_and_payouts(rules):
    check_players_hands(rules)
    check_dealers_hands(rules)


def test_all_busts_of_one_stake_lose_the_same_as_the_solver_assumes(rules):
    player = state_space(rules).player
    for hand, tenths in zip(player.hands, player.tenths.tolist(), strict=True):
        if hand.bust:
            assert set(tenths) == {player.bust_tenths * hand.stake}


def test_the_solver_takes_what_a_bust_and_a_double_pay_from_the_rules(monkeypatch):
    rules = rules_of("sutton-barto", double="any")
    position = describe(rules, [10, 6], 10)
    usual, settle = advice_for(position).evs, payout.settle

    def generous(rules, hand, dealer):
        tenths = 7 if hand.stake == 2 else -5 if hand.bust else settle(rules, hand, dealer).tenths
        return payout.Settlement("win", tenths, "higher_total")

    monkeypatch.setattr("blackjack_service.states.hands.settle", generous)
    changed = advice_for(position._replace(rules=_Generous(**asdict(rules)))).evs
    assert changed["double"] == pytest.approx(0.7)
    assert changed["hit"] >= usual["hit"] + 0.5 * 8 / 13 - 1e-12


class _Generous(Rules):
    """Never equal to any `Rules`, so no cache gives another test these payouts."""


def is_long_21(hand, _dealer):
    return len(hand.cards) >= 5 and hand.total == 21


def is_long_16(hand):
    return len(hand.cards) >= 5 and hand.total == 16


@pytest.fixture
def casino():
    """With its states found before any rule is changed, so that no other test meets the change."""
    return state_space(rules_of("casino")).rules


def test_a_forced_stand_that_a_shape_cannot_see_is_caught(casino, monkeypatch):
    usual = moves.open_moves
    monkeypatch.setattr(
        moves,
        "open_moves",
        lambda rules, hand, n: () if is_long_16(hand) else usual(rules, hand, n),
    )
    with pytest.raises(AssertionError, match="differs from"):
        check_players_hands(casino)


@pytest.mark.parametrize(
    ("wins", "check"),
    [
        (is_long_21, check_players_hands),
        (lambda hand, _: [card.value for card in hand.cards] == [7, 7, 7], check_players_hands),
        (lambda _, dealer: dealer.total == 22 and len(dealer.cards) > 3, check_dealers_hands),
    ],
    ids=["21 in five cards", "three sevens", "a dealer's long 22"],
)
def test_a_bonus_that_a_shape_cannot_see_is_caught(casino, monkeypatch, wins, check):
    usual, bonus = payout.settle, payout.Settlement("win", 30, "higher_total")
    monkeypatch.setattr(
        payout, "settle", lambda rules, *hands: bonus if wins(*hands) else usual(rules, *hands)
    )
    with pytest.raises(AssertionError, match="differs from"):
        check(casino)
