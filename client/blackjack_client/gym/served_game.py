"""The single environment's game, played on a server with a request for each move."""

import os
from contextlib import suppress
from functools import reduce
from typing import Any

from blackjack_client.errors import NotFoundError
from blackjack_client.gym.card_lists import CardValues
from blackjack_client.gym.hands import Position, position_of
from blackjack_client.gym.setup import Setup
from blackjack_schemas import GameState

CANNOT_ARRANGE = (
    'The hands of a game on a server cannot be changed. Use url="local", '
    'or choose the deal with reset(options={"cards": [...]}).'
)


class ServedGame:
    state: GameState

    def __init__(self, setup: Setup) -> None:
        self._setup = setup
        self._cards: dict[str, Any] = {}
        self._dealt_in: int | None = None  # the id of the process that owns the game

    def deal(self, seed: str, cards: Any) -> Position:
        if self._is_own and not self.state.finished:
            with suppress(NotFoundError):
                self._setup.client.delete_game(self.state)
        self._cards, self._dealt_in = {"seed": seed, "cards": cards}, None
        return self._keep(self._create())

    def play(self, move: str) -> Position:
        client, state = self._setup.client, self.state
        if not self._is_own:
            state = reduce(client.move, state.history, self._create())
        return self._keep(client.move(state, move))

    def card_values(self) -> CardValues:
        """A server does not show the hole card."""
        player, dealer = self.state.hand.cards, self.state.dealer.cards
        return CardValues([card.pips for card in player], [card.pips for card in dealer])

    def arrange(self, values: CardValues, seed: str) -> Position:
        raise ValueError(CANNOT_ARRANGE)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _dealt_in=None)

    @property
    def _is_own(self) -> bool:
        """False in a copy or a forked child, whose first move replays the game as a new one."""
        return self._dealt_in == os.getpid()

    def _create(self) -> GameState:
        setup = self._setup
        return setup.client.create_game(setup.preset, rules=setup.rules, **self._cards)

    def _keep(self, state: GameState) -> Position:
        self.state, self._dealt_in = state, os.getpid()
        return position_of(state)
