"""What a seed deals."""

import hashlib
from collections import Counter

import pytest

from blackjack_service.rules import draws
from blackjack_service.rules.cards import DECK, Card, ScriptedCard
from blackjack_service.rules.game import Setup, replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.shoe import ScriptError, Shoe, stack
from tests.deals import played, rules_of


def cards_of(shoe, count):
    for _ in range(count):
        _, shoe = shoe.draw()
    return shoe.dealt


def chi_square(counts, chances):
    total = sum(counts.values())
    return sum((counts[key] - total * p) ** 2 / (total * p) for key, p in chances.items())


@pytest.mark.parametrize("decks", [None, 1, 6])
def test_ranks_are_uniform(decks):
    cards = [card for seed in range(3000) for card in cards_of(Shoe(str(seed), decks), 18)]
    ranks = Counter(card.rank for card in cards)
    assert chi_square(ranks, dict.fromkeys(range(1, 14), 1 / 13)) < 32.9  # p = 0.001
    assert chi_square(Counter(cards), dict.fromkeys(DECK, 1 / 52)) < 88.0


def test_the_dealers_totals_agree_with_exact_recursion():
    exact = {17: 0.145125905, 18: 0.139496927, 19: 0.133463956, 20: 0.180252424}
    exact |= {21: 0.120067942, 22: 0.281592847}
    games = (replay(Setup(rules_of(aces="low"), str(seed)), [Move.STAND]) for seed in range(30_000))
    totals = Counter(min(game.round.dealer.total, 22) for game in games)
    assert set(totals) == set(exact)
    assert chi_square(totals, exact) < 20.5  # p = 0.001


@pytest.mark.parametrize("decks", [1, 2, 8])
def test_a_shoe_dealt_to_its_end_gives_each_card_once_a_deck(decks):
    stacked = stack((ScriptedCard(13), ScriptedCard(1, "hearts")), decks, None)
    assert Counter(cards_of(Shoe("s", decks, stacked), 52 * decks)) == Counter(DECK * decks)


def test_a_word_that_would_favour_low_numbers_is_drawn_again():
    size = 40_000  # unrejected, numbers under 25,536 would be twice as likely
    low = sum(draws.draw_index("s", draw, size) < size / 2 for draw in range(4000))
    assert low == pytest.approx(2000, abs=110)


def test_the_commitment_is_not_the_key_of_the_cards():
    seeds = [str(number) for number in range(300)]
    for seed in seeds:
        commitment = draws.commitment(seed)
        assert commitment == hashlib.sha256(seed.encode()).hexdigest()
        assert cards_of(Shoe(commitment, None), 6) != cards_of(Shoe(seed, None), 6)
        assert commitment not in draws.game_seed(seed, 0)
    guessed = sum(
        int(draws.commitment(s)[:4], 16) % 52 == draws.draw_index(s, 0, 52) for s in seeds
    )
    assert guessed < 20  # chance gives about 6


def test_seeds_that_look_like_rows_deal_apart():
    seeds = ["a", "a/", "a/0", "a/1", "a/01", "a/2", "a/64", "a/65", "a/1/1", "/1", "a/1\n"]
    assert len({cards_of(Shoe(seed, None), 8) for seed in seeds}) == len(seeds)


def test_a_card_that_names_its_suit_is_kept_for_it():
    script = (ScriptedCard(13), ScriptedCard(13, "clubs"))
    assert stack(script, 1, None) == (Card(13, "diamonds"), Card(13, "clubs"))


@pytest.mark.parametrize("script", [[ScriptedCard(1)] * 5, [ScriptedCard(1, "hearts")] * 2])
def test_a_script_cannot_overdraw(script):
    with pytest.raises(ScriptError, match="too many"):
        stack(tuple(script), 1, None)
    assert len(stack(tuple(script), 2, None)) == len(script)


def test_no_suit_on_the_table_hints_at_a_scripted_hole_card():
    games = [
        played(rules_of("casino", decks=1), f"2 6 2 {hole} 2 2 3 K", "hit hit hit hit")
        for hole in "K5"
    ]
    assert games[0].round.hands == games[1].round.hands
