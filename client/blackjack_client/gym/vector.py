"""Many games at a time, on one long match.

Each sub-environment takes the next game of the match, in order of number, when it resets. A game
that is dealt before anyone is ready for it waits; one that ends at the deal is remembered, shown
like any other, and pays at its first step. So every game counts, and the mean reward is unbiased.
"""

from contextlib import suppress
from functools import cache
from operator import itemgetter
from typing import Any

import numpy as np
import orjson
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from blackjack_client.calls import Call
from blackjack_client.errors import BlackjackError
from blackjack_client.gym.setup import ACTIONS, RENDER_MODES, Setup, new_seed, rendered
from blackjack_schemas.matches import MAX_GAMES, MAX_SEATS

Array = NDArray[Any]
Observations = tuple[Array, ...]

_MOVES_OR_WAIT = np.array([*ACTIONS, None], object)
# The columns of a known game: its number, its net (NaN while open), the observation, the mask.
_NUMBER, _NET, _SEEN, _MASK = 0, 1, slice(2, 5), 5
_OBSERVED = itemgetter("total", "dealer", "soft")


class BlackjackVectorEnv(VectorEnv[Observations, Array, Array]):
    """Takes the arguments of `BlackjackEnv`, and resets a finished game at the next step."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 4,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        num_envs: int = 1,
        render_mode: str | None = None,
        games_per_match: int = MAX_GAMES,
        **options: Any,
    ) -> None:
        if not 1 <= num_envs <= min(MAX_SEATS, games_per_match):
            raise ValueError(f"num_envs must be from 1 to {min(MAX_SEATS, games_per_match):,}")
        self._match: dict[str, Any] | None = None
        self._setup = Setup(render_mode, **options)
        self._games_per_match = games_per_match
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_action_space = self._setup.action_space
        self.single_observation_space = self._setup.observation_space
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._row = cache(self._new_row)

    def reset(
        self, *, seed: int | list[int] | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, dict[str, Any]]:
        """One match deals for all sub-environments, so a list of seeds is mixed into one."""
        if options and "reset_mask" in options:
            raise ValueError("Sub-environments share a match, and cannot be reset one by one")
        if seed is not None and not isinstance(seed, int):
            seed = int(np.random.SeedSequence(seed).generate_state(1, np.uint64)[0])
        super().reset(seed=seed)
        self._forget_match()
        setup, count = self._setup, self.num_envs
        self._game = np.arange(count)  # each sub-environment's
        self._next_game = count
        self._done = np.zeros(count, bool)
        self._match_is_spent = False
        self._known = np.empty((0, _MASK + setup.action_count))
        deal = {"preset": setup.preset, "rules": setup.rules, "seed": new_seed(self.np_random)}
        self._post("/matches", deal | {"games": self._games_per_match, "seats": count})
        return self._observe(), self._info()

    def step(self, actions: Array) -> tuple[Observations, Array, Array, Array, dict[str, Any]]:
        match, actions, nobody = self._match, np.asarray(actions), np.zeros(self.num_envs, bool)
        if match is None:
            raise ResetNeeded("Call reset() before step()")
        if not self.action_space.contains(actions):
            raise ValueError(f"The actions are not in {self.action_space}")
        if self._match_is_spent:
            observations, info = self.reset()
            return observations, np.zeros(self.num_envs), nobody, nobody.copy(), info

        resetting, masks = self._done, self._rows[:, _MASK:]
        replaced = (masks[np.arange(self.num_envs), actions.astype(int)] == 0) & ~resetting
        moving = ~resetting & np.isnan(self._rows[:, _NET])
        moves = np.full(len(self._open), len(ACTIONS))
        chosen = np.where(replaced, masks.argmax(axis=1), actions)
        moves[self._open.searchsorted(self._game[moving])] = chosen[moving]
        if match["status"] != "finished":
            step = {"moves": _MOVES_OR_WAIT[moves].tolist()}
            self._post(f"/matches/{match['id']}/moves", step, match["version"])

        ended = self._game[resetting]
        self._known = np.delete(self._known, self._known[:, _NUMBER].searchsorted(ended), axis=0)
        self._game[resetting] = self._next_game + np.arange(len(ended))
        self._next_game += len(ended)
        observations = self._observe()
        net = self._rows[:, _NET]
        self._done = ~resetting & ~np.isnan(net)
        self._match_is_spent = self._next_game + int(self._done.sum()) > self._games_per_match
        truncated = ~self._done if self._match_is_spent else nobody
        info = self._info(action_replaced=replaced)
        return observations, np.where(self._done, net, 0), self._done.copy(), truncated, info

    def render(self) -> tuple[Any, ...] | None:
        if self._match is None:
            return None
        frames = tuple(
            rendered(f"Player: {'soft ' * soft}{total}, dealer: {dealer or '-'}", self.render_mode)
            for total, dealer, soft in self._rows[:, _SEEN].astype(int).tolist()
        )
        return frames if self.render_mode == "ansi" else None

    def close_extras(self, **_: Any) -> None:
        self._forget_match()
        self._setup.client.close()

    def _forget_match(self) -> None:
        if self._match:
            with suppress(BlackjackError):
                self._setup.client.delete_match(self._match["id"])
        self._match = None

    def _post(self, path: str, body: dict[str, Any], version: int | None = None) -> None:
        """Send a request to the match, and keep a row for each game that is open or just ended."""
        # Plain JSON: making a model of every situation would be a third of a step's time.
        self._match = match = self._setup.client.send(
            Call("POST", path, orjson.loads, body, version)
        )
        rows = [self._row(*_OBSERVED(s), *s["moves"]) for s in match["situations"]]
        situations = np.frombuffer(b"".join(rows), np.int8).reshape(len(rows), -1)
        self._open, settled = np.array(match["open"]["game"], int), match["settled"]

        news = np.full((len(self._open) + len(settled["game"]), self._known.shape[1]), np.nan)
        news[:, _NUMBER] = np.append(self._open, settled["game"])
        news[len(self._open) :, _NET] = settled["net"]
        news[:, _SEEN.start :] = situations.take(
            match["open"]["situation"] + settled["situation"], 0
        )
        known = np.concatenate([self._known[~np.isnan(self._known[:, _NET])], news])
        self._known = known.take(known[:, _NUMBER].argsort(kind="stable"), axis=0)

    def _new_row(self, total: int, dealer: int | None, soft: bool, *moves: str) -> bytes:
        return bytes([total, dealer or 0, soft, *self._setup.mask(moves).tolist()])

    def _observe(self) -> Observations:
        self._rows = self._known.take(self._known[:, _NUMBER].searchsorted(self._game), axis=0)
        if self.render_mode == "human":
            self.render()
        return tuple(np.ascontiguousarray(self._rows[:, _SEEN].T, np.int64))

    def _info(self, **more: Array) -> dict[str, Any]:
        if not self._setup.masked:
            return {}
        info = {"action_mask": self._rows[:, _MASK:].astype(np.int8), **more}
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}
