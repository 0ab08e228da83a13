"""A seed gives the same episodes locally, through a server, and in release 1.2.0."""

import json
import random
from hashlib import sha256

import gymnasium
import pytest

# Each digest is of 300 episodes, as release 1.2.0 played them.
RELEASED = {
    "45688c0381508bd3": {},
    "15651283692f5623": {"sab": False},
    "82d57af9de753ff7": {"preset": "lab", "rules": {"charlie": 5}, "observation": "full"},
    "af15d90dc8f5375c": {
        "preset": "casino",
        "rules": {"decks": 1, "surrender": "late"},
        "observation": "full",
    },
    "18b12ef7edbae269": {"preset": "european"},
}


def episodes(count, url, options):
    """Random play, closed actions included, with a new seed every ten episodes."""
    chance, seen = random.Random(1), []
    name = "blackjack_client.gym:BlackjackService-v1"
    with gymnasium.make(name, url=url, render_mode="ansi", **options) as env:
        for number in range(count):
            seen.append(env.reset(seed=None if number % 10 else number))
            env.np_random.integers(10)  # as a script may, between episodes
            done = False
            while not done:
                masks = env.unwrapped.action_masks()
                step = env.step(chance.randrange(env.action_space.n))
                seen += [masks, step, env.render()]
                done = step[2]
    return json.dumps(seen, default=lambda array: array.tolist())


@pytest.mark.parametrize(("digest", "options"), RELEASED.items())
def test_local_episodes_are_those_of_the_release(digest, options):
    assert sha256(episodes(300, "local", options).encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("options", [*RELEASED.values(), {"sab": False, "natural": True}])
def test_a_server_plays_the_same(in_process_service, options):
    assert episodes(40, "http://test", options) == episodes(40, "local", options)
