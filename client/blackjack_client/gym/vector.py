"""Many games at a time. When a sub-environment resets, it takes the next game of one long match."""

from collections.abc import Sequence
from contextlib import closing
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from blackjack_client.calls.call import CountSystem, given
from blackjack_client.gym.observations import Seen
from blackjack_client.gym.rendering import RENDER_MODES, Row, rendered
from blackjack_client.gym.setup import ACTIONS, Setup, new_seed
from blackjack_client.gym.supply import Array, Supply
from blackjack_schemas.counting import MAX_COUNT
from blackjack_schemas.matches import MAX_GAMES, MAX_SEATS, MAX_SHOES

Observations = tuple[Array, ...]

_SPLIT = ACTIONS.index("split")
_FROM_SPLIT = Seen._fields.index("from_split")


class BlackjackVectorEnv(VectorEnv[Observations, Array, Array]):
    """Takes the arguments of `BlackjackEnv`, and resets a finished game at the next step.

    With `penetration` the games come from lasting shoes, and each observation ends with the count.
    """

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
        max_episode_steps: int | None = None,
        penetration: float | None = None,
        count: CountSystem = None,
        **options: Any,
    ) -> None:
        if not 1 <= num_envs <= min(MAX_SEATS, games_per_match):
            raise ValueError(f"num_envs must be from 1 to {min(MAX_SEATS, games_per_match):,}")
        # -1 is no limit, as in gymnasium.make
        self._step_limit = np.inf if max_episode_steps in (None, -1) else max_episode_steps or 0
        if self._step_limit < 1:
            raise ValueError("max_episode_steps must be at least 1")
        if count is not None and penetration is None:
            raise ValueError("A count needs lasting shoes: give a penetration too, such as 0.75")
        self.setup = Setup(render_mode, **options)
        self._supply: Supply | None = None
        self._games_per_match = games_per_match
        self.num_envs, self.render_mode = num_envs, render_mode

        self.counts = penetration is not None
        self._deal: dict[str, Any] = {"games": games_per_match}
        parts = list(self.setup.observation_space.spaces)
        if self.counts:
            self._deal = given(shoes=MAX_SHOES, penetration=penetration, count=count)
            with closing(self.setup):  # a trial match, so that wrong arguments fail here
                Supply(self.setup, self._deal | {"seats": 1}).close()
            parts.append(spaces.Discrete(2 * MAX_COUNT + 1, start=-MAX_COUNT))
        self.single_action_space = self.setup.action_space
        self.single_observation_space = spaces.Tuple(parts)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Observations, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise ValueError("Sub-environments share a match, and cannot be reset one by one")
        super().reset(seed=self._one_seed(seed))
        self._end_match()
        width = self.num_envs
        self._game, self._next_game = np.arange(width), width  # numbers in the match
        self._steps = np.zeros(width, int)
        self._has_split, self._ended = np.zeros((2, width), bool)
        self._match_is_used_up = False
        deal = self._deal | {"seats": width, "seed": new_seed(self.np_random)}
        self._supply = Supply(self.setup, deal)
        return self._observe(self._supply), self._info()

    def step(self, actions: Array) -> tuple[Observations, Array, Array, Array, dict[str, Any]]:
        supply, actions = self._supply, np.asarray(actions)
        if supply is None or supply.inherited:
            raise ResetNeeded("Call reset() before step()")
        if not self.action_space.contains(actions):
            raise ValueError(f"The actions are not in {self.action_space}")
        if self._match_is_used_up:
            observations, info = self.reset()
            nobody = np.zeros(self.num_envs, bool)
            return observations, np.zeros(self.num_envs), nobody, nobody.copy(), info

        resetting, masks = self._ended, self._shown.mask
        replaced = (masks[np.arange(self.num_envs), actions.astype(int)] == 0) & ~resetting
        chosen = np.where(replaced, masks.argmax(axis=1), actions)
        moving = ~resetting & np.isnan(self._shown.net)
        supply.play(self._game[moving], chosen[moving])
        self._steps += 1
        self._has_split |= chosen == _SPLIT
        self._take_next_games(supply, resetting)

        observations, net = self._observe(supply), self._shown.net
        done = ~resetting & ~np.isnan(net)
        truncated = self._steps >= self._step_limit
        supply.play_out(self._game[truncated & ~done])
        self._ended = done | truncated
        games_needed = self._next_game + int(self._ended.sum())
        self._match_is_used_up = games_needed > self._games_per_match or supply.short_of_shoes
        if self._match_is_used_up:
            truncated |= ~done
        info = self._info(action_replaced=replaced)
        return observations, np.where(done, net, 0), done, truncated, info

    def action_masks(self) -> Array:
        """Whether each action is open now, with a row for each sub-environment."""
        if self._supply is None:
            raise ResetNeeded("Call reset() before action_masks()")
        return self._shown.mask.astype(bool)

    def render(self) -> tuple[Any, ...] | None:
        if self._supply is None:
            return None
        hands = self._shown.seen.astype(int).tolist()
        frames = tuple(_frame(hand, self.render_mode) for hand in hands)
        return None if self.render_mode in (None, "human") else frames

    def close_extras(self, **_: Any) -> None:
        self._end_match()
        self.setup.close()

    def __getstate__(self) -> dict[str, Any]:
        """The match belongs to the original, so a copy begins with `reset`."""
        return vars(self) | {"_supply": None}

    def __del__(self) -> None:
        """Does nothing. Some Gymnasium versions call `close` here, when no request can be sent."""

    def _one_seed(self, seed: int | Sequence[int | None] | None) -> int | None:
        """One match deals for all sub-environments, so the seeds in a list are mixed into one."""
        if seed is None or isinstance(seed, int):
            return seed
        seeds = np.array(seed, object)
        if seeds.ndim and seeds.shape != (self.num_envs,):
            raise ValueError(f"A list of seeds needs {self.num_envs}, one for each sub-environment")
        chosen = [one for one in seeds.flat if one is not None]
        return (
            int(np.random.SeedSequence(chosen).generate_state(1, np.uint64)[0]) if chosen else None
        )

    def _end_match(self) -> None:
        supply, self._supply = self._supply, None
        if supply:
            supply.close()

    def _take_next_games(self, supply: Supply, resetting: Array) -> None:
        ended = self._game[resetting]
        supply.forget(ended)
        self._game[resetting] = self._next_game + np.arange(len(ended))
        self._next_game += len(ended)
        self._steps[resetting], self._has_split[resetting] = 0, False

    def _observe(self, supply: Supply) -> Observations:
        self._shown = supply.look_up(self._game)
        if self.render_mode == "human":
            self.render()
        parts = list(np.ascontiguousarray(self._shown.seen.T, np.int64))
        if self.setup.length > _FROM_SPLIT:  # the service's situations lack `from_split`
            parts[_FROM_SPLIT][:] = self._has_split
        return (*parts, self._shown.shoe_count.astype(np.int64)) if self.counts else tuple(parts)

    def _info(self, **more: Array) -> dict[str, Any]:
        if not self.setup.masked:
            return {}
        info = {"action_mask": self._shown.mask.astype(np.int8), **more}
        return info | {f"_{key}": np.ones(self.num_envs, bool) for key in info}


def _frame(seen: Sequence[int], render_mode: str | None) -> Any:
    """A match shows totals, not cards."""
    total, dealer, soft = seen[:3]
    hand, up_card = f"soft {total}" if soft else str(total), str(dealer or "-")
    rows = Row("Dealer", up_card), Row("Player", hand)
    return rendered(f"Player: {hand}, dealer: {up_card}", rows, render_mode)
