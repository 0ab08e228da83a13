"""What both environments share: Blackjack-v1's arguments as rules, and its spaces."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from blackjack_client.addresses import chosen_url
from blackjack_client.clients import Client
from blackjack_client.gym.hands import Hand, unsplit_hands
from blackjack_client.gym.observations import LENGTHS, SIZES, Seen
from blackjack_schemas import Rules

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
    """An environment's rules, spaces and client."""

    def __init__(
        self,
        render_mode: str | None,
        natural: bool = False,
        sab: bool = True,
        preset: str = "sutton-barto",
        rules: Mapping[str, Any] | None = None,
        url: str | None = None,
        observation: str = "basic",
    ) -> None:
        if observation not in LENGTHS:
            raise ValueError(f"observation {observation!r} is not offered: use 'basic' or 'full'")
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
        # Whether `info` has an action mask. Under Blackjack-v1's own rules it stays empty.
        self.masked = preset != "sutton-barto" or bool(rules)
        if not sab and self.rules.setdefault("naturals", "none") != "none":
            raise ValueError("sab=False means `naturals: none`, which `rules` contradicts")

        self._url = chosen_url(url)  # kept for copies, since BLACKJACK_URL may change
        with Client(url) as client:
            game = client.create_game(preset, rules=self.rules)  # wrong rules fail here, at once
            client.delete_game(game)
        self.dealt_by = dealt_by = game.rules
        self.charlie = dealt_by.charlie
        self.action_count = 2 if _only_hit_or_stand(dealt_by) else len(ACTIONS)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.action_count)
        self.length = LENGTHS[observation]
        sizes = self.observation(SIZES, (self.charlie or 0) + 1)
        self.observation_space: spaces.Tuple[Any] = spaces.Tuple(map(spaces.Discrete, sizes))

    @cached_property
    def client(self) -> Client:
        """Opened at first use. With `url="local"` it runs a private service until `close`."""
        return Client(self._url)

    @cached_property
    def hands(self) -> set[Hand]:
        return unsplit_hands(self.client, self.dealt_by)

    def close(self) -> None:
        if client := vars(self).pop("client", None):
            client.close()

    def __getstate__(self) -> dict[str, Any]:
        """Leaves out the client, so that a copy opens its own connections."""
        return {name: value for name, value in vars(self).items() if name != "client"}

    def observation(self, seen: Seen, cards_to_charlie: int | None) -> tuple[int, ...]:
        """The observation. Under the `charlie` rule it ends with the cards needed for a Charlie."""
        parts = seen[: self.length]
        return (*parts, cards_to_charlie or 0) if self.charlie else parts

    def mask(self, moves: Sequence[str]) -> NDArray[np.int8]:
        """1 for each open action. A game that ended at the deal still takes one step: `stand`."""
        return np.array([a in (moves or ["stand"]) for a in ACTIONS[: self.action_count]], np.int8)


def _only_hit_or_stand(rules: Rules) -> bool:
    asks = rules.aces == "chosen" or rules.insurance
    return not asks and rules.max_hands == 1 and rules.double == rules.surrender == "none"


def new_seed(generator: np.random.Generator) -> str:
    return generator.bytes(16).hex()


def rendered(text: str, render_mode: str | None) -> str | None:
    if render_mode == "human":
        print(text)
    return text if render_mode == "ansi" else None
