"""What both environments share: Blackjack-v1's arguments as rules, and its spaces."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from blackjack_client.clients import Client

# An action is an index into this. The first two are Blackjack-v1's.
ACTIONS = (
    "stand",
    "hit",
    "double",
    "split",
    "surrender",
    "decline-insurance",
    "insure",
    "ace-1",
    "ace-11",
)
RENDER_MODES = ["ansi", "human"]


class Setup:
    def __init__(
        self,
        render_mode: str | None,
        natural: bool = False,
        sab: bool = True,
        preset: str = "sutton-barto",
        rules: Mapping[str, Any] | None = None,
        url: str | None = None,
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            raise ValueError(f"render_mode {render_mode!r} is not offered: use 'ansi' or 'human'")
        if natural and not sab:
            raise ValueError(
                "No rules express natural=True with sab=False, where a natural pays 3:2 but can "
                "still tie a dealer's three-card 21. The nearest is sab=True with "
                "rules={'blackjack_pays': '3:2'}."
            )
        self.preset = preset
        self.rules = dict(rules or {})
        self.masked = preset != "sutton-barto" or bool(rules)  # Blackjack-v1's info is empty
        if not sab and self.rules.setdefault("naturals", "none") != "none":
            raise ValueError("sab=False means `naturals: none`, which `rules` contradicts")

        self.client = Client(url)
        game = self.client.create_game(preset, rules=self.rules)  # wrong rules fail here, at once
        self.client.delete_game(game)
        rules = game.rules
        plain = rules.aces != "chosen" and rules.max_hands == 1 and not rules.insurance
        self.action_count = (
            2 if plain and rules.double == rules.surrender == "none" else len(ACTIONS)
        )
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.action_count)
        self.observation_space: spaces.Space[Any] = spaces.Tuple(
            (spaces.Discrete(32), spaces.Discrete(11), spaces.Discrete(2))
        )

    def mask(self, moves: Sequence[str]) -> NDArray[np.int8]:
        """With no move open, `stand` is: a game that ended at the deal still takes one step."""
        return np.array([a in (moves or ["stand"]) for a in ACTIONS[: self.action_count]], np.int8)


def new_seed(generator: np.random.Generator) -> str:
    return generator.bytes(16).hex()


def rendered(text: str, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(text)
    return text if render_mode == "ansi" else None
