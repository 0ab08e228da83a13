"""The local single environment against Blackjack-v1, each through `gymnasium.make`."""

import multiprocessing
import resource
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import gymnasium

from benchmarks.bots import SERVICE_ENV
from benchmarks.ratios import Figures, Ratio, in_turn, seconds
from blackjack_client.gym import ACTIONS

_EPISODES = 100_000
_DECLINE = ACTIONS.index("decline-insurance")


def episodes() -> Figures:
    baseline = partial(_rate, "Blackjack-v1")
    pairs = in_turn(partial(_rate, SERVICE_ENV, url="local"), baseline)
    yield Ratio("Local single environment / Blackjack-v1", "episodes/s", pairs, at_least=1)
    casino = partial(_rate, SERVICE_ENV, url="local", preset="casino", observation="full")
    pairs = in_turn(casino, baseline)
    yield Ratio("The same, casino with masks / Blackjack-v1", "episodes/s", pairs, at_least=0.5)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        sizes = fresh.submit(_memory_after_and_before).result()
    yield Ratio("Memory, a million episodes / 100,000", "MiB", [sizes], at_most=1.05)


def _play(env: gymnasium.Env[Any, Any], count: int) -> None:
    for _ in range(count):
        (seen, info), done = env.reset(), False
        while not done:
            offered = info and info["action_mask"][_DECLINE]
            seen, _, done, _, info = env.step(_DECLINE if offered else int(seen[0] < 17))


def _rate(env_id: str, **options: Any) -> float:
    with closing(gymnasium.make(env_id, **options)) as env:
        return _EPISODES / seconds(lambda: _play(env, _EPISODES))


def _memory_after_and_before() -> tuple[float, float]:
    env = gymnasium.make(SERVICE_ENV, url="local")
    _play(env, _EPISODES)
    early = _resident_mib()
    _play(env, 9 * _EPISODES)
    return _resident_mib(), early


def _resident_mib() -> float:
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return pages * resource.getpagesize() / 2**20
