"""One game at a time. Each step is a request, so this is far slower than the vector environment."""

import os
from contextlib import suppress
from functools import reduce
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from blackjack_client.errors import NotFoundError
from blackjack_client.gym.hands import hand_in_play, value_of
from blackjack_client.gym.observations import see
from blackjack_client.gym.setup import ACTIONS, RENDER_MODES, Setup, new_seed, rendered
from blackjack_schemas import Card, GameState

Observation = tuple[int, ...]


class BlackjackEnv(gymnasium.Env[Observation, np.int64]):
    """Takes Blackjack-v1's `natural` and `sab`, and `preset`, `rules`, `observation` and `url`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        if options.keys() & {"penetration", "count"}:
            raise ValueError("Only the vector environment plays shoes: use gymnasium.make_vec")
        self.setup = Setup(render_mode, **options)
        self.render_mode = render_mode
        self.action_space = self.setup.action_space
        self.observation_space = self.setup.observation_space
        self.game: GameState | None = None
        self._cards: dict[str, Any] = {}
        self._dealt_in: int | None = None  # the id of the process that owns `game`

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"cards": [...]}` scripts the deal."""
        super().reset(seed=seed)
        self._abandon_game()
        self._cards = {"seed": new_seed(self.np_random), "cards": (options or {}).get("cards")}
        return self._show(self._deal())

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self.game
        if game is None:
            raise gymnasium.error.ResetNeeded("Call reset() before step()")
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not in {self.action_space}")
        if not self._owns_game:
            game = reduce(self.setup.client.move, game.history, self._deal())
        mask = self.setup.mask(hand_in_play(game).moves)
        replaced = not mask[int(action)]
        if not game.finished:
            game = self.setup.client.move(game, ACTIONS[mask.argmax() if replaced else int(action)])
        observation, info = self._show(game)
        if self.setup.masked:
            info["action_replaced"] = replaced
        return observation, float(game.result.net if game.result else 0), game.finished, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is open now. sb3-contrib's MaskablePPO calls this."""
        if self.game is None:
            raise gymnasium.error.ResetNeeded("Call reset() before action_masks()")
        return self.setup.mask(hand_in_play(self.game).moves).astype(bool)

    def render(self) -> Any:
        if self.game is None:
            return None
        dealer = self.game.dealer
        cards = " ".join([_ranks(dealer.cards), *["?"] * dealer.hidden])
        lines = [f"Dealer: {cards} ({dealer.total})"]
        lines += [f"Player: {_ranks(hand.cards)} ({hand.total})" for hand in self.game.hands]
        if self.game.result:
            lines.append(f"Net: {self.game.result.net:+g}")
        return rendered("\n".join(lines), self.render_mode)

    def close(self) -> None:
        self._dealt_in = None
        self.setup.close()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _dealt_in=None)

    @property
    def _owns_game(self) -> bool:
        """False in a copy or a forked child, whose first step replays the game as a new one."""
        return self._dealt_in == os.getpid()

    def _abandon_game(self) -> None:
        """Delete an unfinished game, which a private service would otherwise keep for ever."""
        if self._owns_game and self.game and not self.game.finished:
            with suppress(NotFoundError):
                self.setup.client.delete_game(self.game)

    def _deal(self) -> GameState:
        setup = self.setup
        return setup.client.create_game(setup.preset, rules=setup.rules, **self._cards)

    def _show(self, game: GameState) -> tuple[Observation, dict[str, Any]]:
        self.game, self._dealt_in = game, os.getpid()
        if self.render_mode == "human":
            self.render()
        hand = hand_in_play(game)
        up_card = value_of(game.dealer.cards[0]) if game.rules.deal == "standard" else None
        seen = see(hand.total, up_card, hand.soft, hand.pair, hand.moves, len(game.hands) > 1)
        info = {"action_mask": self.setup.mask(hand.moves)} if self.setup.masked else {}
        return self.setup.observation(seen, hand.cards_to_charlie), info


def _ranks(cards: list[Card]) -> str:
    return " ".join(card.rank for card in cards)
