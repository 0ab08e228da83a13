"""Bots over HTTP against Gymnasium in-process. Every side hits below 17."""

from contextlib import closing
from functools import partial
from typing import Any

import gymnasium
import numpy as np

from benchmarks.ratios import Figures, Ratio, in_turn, on_one_core, seconds
from blackjack_client import Client
from blackjack_client.bots import SEATS
from blackjack_schemas import Situation
from blackjack_schemas.rules import PRESETS
from tests.processes import server

SERVICE_ENV = "blackjack_client.gym:BlackjackService-v1"


def hit_below_17(situation: Situation) -> str:
    if "ace-11" in situation.moves:
        return "ace-11" if situation.total <= 10 else "ace-1"
    if "insure" in situation.moves:
        return "decline-insurance"
    return "hit" if situation.total < 17 else "stand"


def single_rate(env_id: str = "Blackjack-v1", hands: int = 15_000, **options: Any) -> float:
    def play() -> None:
        for _ in range(hands):
            (total, _, _), _ = env.reset()
            done = False
            while not done:
                (total, _, _), _, done, _, _ = env.step(int(total < 17))

    with closing(gymnasium.make(env_id, **options)) as env:
        return hands / seconds(play)


def match_rate(
    client: Client, preset: str, seats: int = SEATS, games: int = 1_000_000, **options: Any
) -> float:
    return games / seconds(lambda: client.play(hit_below_17, games, preset, seats=seats, **options))


def matches() -> Figures:
    with on_one_core(), server() as service, Client(service.url) as client:
        for preset in PRESETS:
            pairs = in_turn(partial(match_rate, client, preset), single_rate)
            yield Ratio(f"Matches, {preset} / Blackjack-v1", "hands/s", pairs, at_least=20)
            pairs = in_turn(partial(match_rate, client, preset, each_game=False), single_rate)
            yield Ratio(f"Shared answers, {preset} / Blackjack-v1", "hands/s", pairs, at_least=20)


def seats() -> Figures:
    with server() as service, Client(service.url) as client:
        for preset in ("lab", "casino"):
            rates = in_turn(
                partial(match_rate, client, preset, 100_000, 2_000_000),
                partial(match_rate, client, preset, 10_000, 2_000_000),
            )
            pairs = [(1e6 / many, 1e6 / few) for many, few in rates]
            yield Ratio(f"Time a hand, {preset}, 100,000 / 10,000 seats", "µs", pairs, at_most=1.2)


def vector_rate(env_id: str, steps: int, **options: Any) -> float:
    hands = 0

    def play() -> None:
        nonlocal hands
        observations, _ = envs.reset(seed=1)
        for _ in range(steps):
            observations, _, done, _, _ = envs.step((observations[0] < 17).astype(np.int64))
            hands += int(done.sum())

    with closing(gymnasium.make_vec(env_id, 1024, **options)) as envs:
        took = seconds(play)
    return hands / took


def vector() -> Figures:
    with on_one_core(), server() as service:
        pairs = in_turn(
            partial(vector_rate, SERVICE_ENV, 400, url=service.url),
            partial(vector_rate, "Blackjack-v1", 40, vectorization_mode="sync"),
        )
        yield Ratio("Vector environment / sync vector, 1,024 wide", "hands/s", pairs, at_least=3)
        pairs = in_turn(partial(single_rate, SERVICE_ENV, 400, url=service.url), single_rate)
        yield Ratio("Served single environment / Blackjack-v1", "hands/s", pairs)
