"""A game: a round dealt from a shoe. It is a function of its setup and its moves."""

from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import Round, begin, choose, hole_card_draw, receive
from blackjack_service.rules.shoe import Shoe, stack


class Setup(NamedTuple):
    rules: Rules
    seed: str
    own_seed: bool = True  # the player chose it, not the server
    script: tuple[ScriptedCard, ...] = ()


class Game(NamedTuple):
    setup: Setup
    history: tuple[Move, ...]
    round: Round
    shoe: Shoe

    @property
    def version(self) -> int:
        return len(self.history)

    @property
    def finished(self) -> bool:
        return self.round.finished


def deal(setup: Setup) -> Game:
    rules, seed, _, script = setup
    stacked = stack(script, rules.decks, hole_card_draw(rules)) if script else ()
    return deal_what_is_due(setup, (), begin(rules), Shoe(seed, rules.decks, stacked))


def play(game: Game, move: Move) -> Game:
    setup, history, round_, shoe = game
    return deal_what_is_due(setup, (*history, move), choose(round_, move), shoe)


def replay(setup: Setup, moves: Iterable[Move]) -> Game:
    return reduce(play, moves, deal(setup))


def deal_what_is_due(setup: Setup, history: tuple[Move, ...], round_: Round, shoe: Shoe) -> Game:
    while round_.due:
        card, shoe = shoe.draw()
        round_ = receive(round_, card)
    return Game(setup, history, round_, shoe)
