"""What holds for any legal rules, seed and moves."""

from collections import Counter

from hypothesis import given, settings

from blackjack_service.rules.game import Setup, deal, play, replay
from blackjack_service.rules.moves import Move
from tests.deals import chances, keen_move, random_rules


def play_out(chance):
    game = deal(Setup(random_rules(chance), str(chance.random())))
    for _ in range(100):
        if game.finished:
            return game
        game = play(game, Move(keen_move(chance, game.round.moves)))
    raise AssertionError("the game does not end")


@settings(max_examples=1500)
@given(chances)
def test_every_game_ends_with_each_card_in_one_place_and_no_shoe_overdrawn(chance):
    game = play_out(chance)
    on_table = Counter(c for hand in (*game.round.hands, game.round.dealer) for c in hand.cards)
    assert on_table == Counter(game.shoe.dealt)
    assert max(on_table.values()) <= (game.setup.rules.decks or 99)
    assert len(game.round.hands) <= game.setup.rules.max_hands
    assert replay(game.setup, game.history) == game
