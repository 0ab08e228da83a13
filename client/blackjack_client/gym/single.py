"""One game at a time, as in Blackjack-v1."""

import operator
from collections.abc import Iterable
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from blackjack_client.gym.card_lists import CardLists, checked
from blackjack_client.gym.hands import Position
from blackjack_client.gym.local_game import LocalGame
from blackjack_client.gym.observations import see
from blackjack_client.gym.rendering import RENDER_MODES, rendered, rows_of
from blackjack_client.gym.served_game import CANNOT_ARRANGE, ServedGame
from blackjack_client.gym.setup import ACTIONS, Setup, new_seed

Observation = tuple[int, ...]


class BlackjackEnv(gymnasium.Env[Observation, np.int64]):
    """Takes Blackjack-v1's `natural` and `sab`, and `preset`, `rules`, `observation` and `url`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        if options.keys() & {"penetration", "count"}:
            raise ValueError("Only the vector environment plays shoes: use gymnasium.make_vec")
        self.setup = setup = Setup(render_mode, **options)
        self.render_mode = render_mode
        self.action_space = setup.action_space
        self.observation_space = setup.observation_space
        self._game = LocalGame(setup.preset, setup.rules) if setup.is_local else ServedGame(setup)
        self._position: Position | None = None
        self._observations: dict[Position, Observation] = {}  # a cache, of a few thousand
        self._lists: CardLists | None = None  # made only for a script that asks for them

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"cards": [...]}` scripts the deal."""
        super().reset(seed=seed)
        position = self._game.deal(new_seed(self.np_random), (options or {}).get("cards"))
        self._lists = None
        return self._show(position)

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        position = self._current_position()
        if not 0 <= operator.index(action) < self.setup.action_count:
            raise ValueError(f"{action!r} is not in {self.action_space}")
        move, open_moves = ACTIONS[action], position.hand.moves or ("stand",)
        replaced = move not in open_moves
        if position.net is None:
            position = self._game.play(min(open_moves, key=ACTIONS.index) if replaced else move)
        observation, info = self._show(position)
        if self.setup.masked:
            info["action_replaced"] = replaced
        return observation, position.net or 0.0, position.net is not None, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Whether each action is open now. sb3-contrib's MaskablePPO calls this."""
        return self.setup.mask(self._current_position().hand.moves).astype(bool)

    def render(self) -> Any:
        if self._position is None:
            return None
        self._current_position()
        rows = rows_of(self._game.state)
        return rendered("\n".join(map(str, rows)), rows, self.render_mode)

    def close(self) -> None:
        self.setup.close()

    @property
    def player(self) -> list[int]:
        """The values of the hand in play. Assigning or editing the list changes the game."""
        return self._card_lists().shown.player

    @player.setter
    def player(self, values: Iterable[int]) -> None:
        self._assign(player=checked(values))

    @property
    def dealer(self) -> list[int]:
        """The same for the dealer, with the up card first."""
        return self._card_lists().shown.dealer

    @dealer.setter
    def dealer(self, values: Iterable[int]) -> None:
        self._assign(dealer=checked(values))

    @property
    def natural(self) -> bool:
        return self.setup.natural

    @property
    def sab(self) -> bool:
        return self.setup.sab

    def _get_obs(self) -> Observation:
        """Private in Blackjack-v1 too, but scripts call it after they assign the hands."""
        return self._observe(self._current_position())

    def _card_lists(self) -> CardLists:
        if self._lists is None:
            if self._position is None:
                raise AttributeError("There are no hands until reset() is called")
            self._lists = CardLists(self._game.card_values())
        return self._lists

    def _assign(self, **hand: list[int]) -> None:
        if not self.setup.is_local:
            raise ValueError(CANNOT_ARRANGE)
        self._card_lists().assign(**hand)

    def _current_position(self) -> Position:
        """Applies any edits to `player` and `dealer`."""
        if self._position is None:
            raise ResetNeeded("Call reset() first")
        if self._lists and (edited := self._lists.edits()):
            self._position = self._game.arrange(edited, new_seed(self.np_random))
            self._lists.update(self._game.card_values())
        return self._position

    def _show(self, position: Position) -> tuple[Observation, dict[str, Any]]:
        self._position = position
        if self._lists:
            self._lists.update(self._game.card_values())
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": self.setup.mask(position.hand.moves)} if self.setup.masked else {}
        return self._observe(position), info

    def _observe(self, position: Position) -> Observation:
        if (known := self._observations.get(position)) is None:
            hand, up_card, from_split, _ = position
            seen = see(hand.total, up_card, hand.soft, hand.pair, hand.moves, from_split)
            known = self._observations[position] = self.setup.observation(
                seen, hand.cards_to_charlie
            )
        return known
