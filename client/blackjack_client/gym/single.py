"""One game at a time. Each step is a request, so this is far slower than the vector environment."""

from typing import Any

import gymnasium
import numpy as np

from blackjack_client.gym.setup import ACTIONS, RENDER_MODES, Setup, new_seed, rendered
from blackjack_schemas import Card, GameState
from blackjack_schemas.moves import MOVES, action_of

Observation = tuple[int, ...]


class BlackjackEnv(gymnasium.Env[Observation, np.int64]):
    """Takes Blackjack-v1's `natural` and `sab`, and also `preset`, `rules` and `url`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 4}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, **options: Any) -> None:
        self._setup = Setup(render_mode, **options)
        self.render_mode = render_mode
        self.action_space = self._setup.action_space
        self.observation_space = self._setup.observation_space
        self.game: GameState | None = None

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """`options={"cards": [...]}` scripts the deal."""
        super().reset(seed=seed)
        setup, cards = self._setup, (options or {}).get("cards")
        game = setup.client.create_game(
            setup.preset, rules=setup.rules, seed=new_seed(self.np_random), cards=cards
        )
        return self._show(game)

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        game = self.game
        if game is None:
            raise gymnasium.error.ResetNeeded("Call reset() before step()")
        if not self.action_space.contains(action):
            raise ValueError(f"{action!r} is not in {self.action_space}")
        mask = self._mask(game)
        replaced = not mask[int(action)]
        if not game.finished:
            game = self._setup.client.move(
                game, ACTIONS[mask.argmax() if replaced else int(action)]
            )
        observation, info = self._show(game)
        if self._setup.masked:
            info["action_replaced"] = replaced
        return observation, float(game.result.net if game.result else 0), game.finished, False, info

    def render(self) -> Any:
        if self.game is None:
            return None
        dealer = self.game.dealer
        lines = [f"Dealer: {_ranks(dealer.cards)}{' ?' * dealer.hidden} ({dealer.total})"]
        lines += [f"Player: {_ranks(hand.cards)} ({hand.total})" for hand in self.game.hands]
        if self.game.result:
            lines.append(f"Net: {self.game.result.net:+g}")
        return rendered("\n".join(lines), self.render_mode)

    def close(self) -> None:
        self._setup.client.close()

    def _mask(self, game: GameState) -> np.typing.NDArray[np.int8]:
        return self._setup.mask([move for move in MOVES if action_of(move) in game.actions])

    def _show(self, game: GameState) -> tuple[Observation, dict[str, Any]]:
        self.game = game
        if self.render_mode == "human":
            self.render()
        up_card = 0
        if game.rules.deal == "standard":
            first = game.dealer.cards[0]
            up_card = 1 if first.rank == "A" else first.value or 0
        info = {"action_mask": self._mask(game)} if self._setup.masked else {}
        return (game.hand.total, up_card, int(game.hand.soft)), info


def _ranks(cards: list[Card]) -> str:
    return " ".join(card.rank for card in cards)
