"""What both environments share: Blackjack-v1's arguments as rules, and its spaces."""

import struct
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from blackjack_client.addresses import LOCAL, chosen_url
from blackjack_client.clients import Client
from blackjack_client.gym.hands import Hand, unsplit_hands
from blackjack_client.gym.local_game import LocalGame
from blackjack_client.gym.observations import LENGTHS, SIZES, Seen
from blackjack_client.gym.rendering import RENDER_MODES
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
            raise ValueError(f"render_mode {render_mode!r} is not one of {RENDER_MODES}")
        self.natural, self.sab, self.preset = natural, sab, preset
        self.rules = dict(rules or {})
        # Whether `info` has an action mask. Under Blackjack-v1's own rules it stays empty.
        self.masked = preset != "sutton-barto" or bool(rules)
        if not sab:
            self._apply_naturals_without_sab()

        self._url = chosen_url(url, LOCAL)  # kept for copies, since BLACKJACK_URL may change
        self.is_local = self._url.lower() == LOCAL
        self.dealt_by = dealt_by = self._checked_rules()
        self.charlie = dealt_by.charlie
        self.action_count = 2 if _only_hit_or_stand(dealt_by) else len(ACTIONS)
        self.action_space: spaces.Discrete[np.int64] = spaces.Discrete(self.action_count)
        self.length = LENGTHS[observation]
        sizes = self.observation(SIZES, (self.charlie or 0) + 1)
        self.observation_space: spaces.Tuple[Any] = spaces.Tuple(map(spaces.Discrete, sizes))

    def _apply_naturals_without_sab(self) -> None:
        naturals = "unless_tied" if self.natural else "none"
        if self.rules.setdefault("naturals", naturals) != naturals:
            raise ValueError(
                f"sab=False with natural={self.natural} means `naturals: {naturals}`, "
                "which `rules` contradicts"
            )
        if self.natural:
            self.rules.setdefault("blackjack_pays", "3:2")

    def _checked_rules(self) -> Rules:
        """Every option in force. Wrong rules fail here, at once."""
        if self.is_local:
            return LocalGame(self.preset, self.rules).rules
        with Client(self._url) as client:
            game = client.create_game(self.preset, rules=self.rules)
            client.delete_game(game)
        return game.rules

    @cached_property
    def client(self) -> Client:
        """Opened at first use. A local one runs a private service until `close`."""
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
    """The same as `generator.bytes(16).hex()`, which takes a sixth of a game's time."""
    bits = generator.bit_generator.ctypes
    draw, state = bits.next_uint32, bits.state
    return struct.pack("<4I", draw(state), draw(state), draw(state), draw(state)).hex()
