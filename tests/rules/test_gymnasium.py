"""`sutton-barto` against Gymnasium's own Blackjack-v1, fed the same cards and moves."""

import random

import gymnasium
import pytest
from gymnasium.envs.toy_text import blackjack

from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Setup, deal, play
from blackjack_service.rules.moves import Move
from tests.deals import rules_of


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        ({"sab": True}, {"naturals": "player"}),
        ({"sab": False}, {"naturals": "none"}),
        ({"sab": False, "natural": True}, {"naturals": "unless_tied", "blackjack_pays": "3:2"}),
    ],
)
def test_same_observations_and_rewards(monkeypatch, arguments, options):
    env, chance = gymnasium.make("Blackjack-v1", **arguments), random.Random(1)
    rules, supply = rules_of("sutton-barto", **options), []
    monkeypatch.setattr(blackjack, "draw_card", lambda _: min(supply.pop(0), 10))

    def observe(game):
        hand = game.round.hands[0]
        return hand.total, game.round.dealer.cards[0].value, hand.soft

    for _ in range(5000):
        ranks = chance.choices([1, *range(1, 14)], k=30)  # rich in aces
        supply[:] = [ranks[1], ranks[3], ranks[0], ranks[2], *ranks[4:]]  # its dealer goes first
        game = deal(Setup(rules, "s", True, tuple(map(ScriptedCard, ranks))))
        assert env.reset()[0] == observe(game)
        while not game.finished:
            action = int(chance.random() < 0.5)
            game = play(game, Move.HIT if action else Move.STAND)
            observation, reward, done, _, _ = env.step(action)
            assert (observation, done) == (observe(game), game.finished)
            assert reward == (game.round.net_tenths / 10 if done else 0)
