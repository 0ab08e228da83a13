import subprocess
import sys
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from blackjack_client import InvalidRequestError, chart_policy
from blackjack_client.gym import ACTIONS
from blackjack_client.gym.setup import new_seed
from tests.odds.charts import stand_from
from tests.processes import environment

ENV = "BlackjackService-v1"


@pytest.fixture(autouse=True)
def service(live, monkeypatch):
    monkeypatch.setenv("BLACKJACK_URL", live.url)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"sab": False}, {"preset": "lab"}, {"preset": "casino"}])
def test_gymnasiums_own_check(options):
    with gymnasium.make(ENV, **options) as env:
        check_env(env.unwrapped)


def test_it_stands_in_for_blackjack_v1():
    with gymnasium.make(ENV, sab=True, natural=True, render_mode="ansi") as env:
        original = gymnasium.make("Blackjack-v1")
        assert (env.action_space, env.observation_space) == (
            original.action_space,
            original.observation_space,
        )
        assert env.reset(options={"cards": ["A", "A", 6, 5, 10, 9]}) == ((17, 1, 1), {})
        assert env.render() == "Dealer: A ? (11)\nPlayer: A 6 (17)"
        assert env.step(1) == ((17, 1, 0), 0, False, False, {})
        assert env.step(np.int64(1)) == ((26, 1, 0), -1, True, False, {})


@pytest.mark.parametrize(("sab", "reward"), [(True, 1), (False, 0)])
def test_sab_false_knows_no_natural(sab, reward):
    with gymnasium.make(ENV, sab=sab) as env:
        env.reset(options={"cards": ["A", 6, "K", 5, 10]})
        assert env.step(0)[1] == reward


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"sab": False, "natural": True}, ValueError),
        ({"sab": False, "rules": {"naturals": "both"}}, ValueError),
        ({"rules": {"decks": 99}}, InvalidRequestError),
    ],
)
def test_what_no_rules_express_is_refused(options, error):
    for make in (gymnasium.make, gymnasium.make_vec):
        with pytest.raises(error):
            make(ENV, **options)


def test_other_rules_get_a_mask_and_a_game_that_ends_at_the_deal_pays_at_its_step():
    with gymnasium.make(ENV, preset="casino") as env:
        _, info = env.reset(options={"cards": [8, 6, 8, 10, 10]})
        assert [ACTIONS[n] for n in np.flatnonzero(info["action_mask"])] == [
            "stand",
            "hit",
            "double",
            "split",
        ]
        *_, done, _, info = env.step(ACTIONS.index("surrender"))
        assert (done, info["action_replaced"]) == (True, True)

        assert env.reset(options={"cards": ["A", 7, "K", 4]})[0] == (21, 7, 1)
        assert env.step(0)[1:3] == (1.5, True)


def below_17(observations, info):
    actions = (observations[0] < 17).astype(int)
    if (mask := info.get("action_mask")) is not None and mask.shape[1] > 2:
        ace = np.where(observations[0] <= 10, ACTIONS.index("ace-11"), ACTIONS.index("ace-1"))
        actions = np.where(mask[:, ACTIONS.index("ace-1")], ace, actions)
    return actions  # an offer of insurance is declined, as the first open action


@pytest.mark.parametrize("preset", ["sutton-barto", "lab", "casino"])
@pytest.mark.parametrize("width", [1, 64])
def test_the_vector_pays_for_each_game_of_its_match_exactly_once(client, preset, width):
    games, total, count, truncated = 150 * width, 0, 0, np.zeros(width, bool)
    with closing(gymnasium.make_vec(ENV, width, preset=preset, games_per_match=games)) as envs:
        observations, info = envs.reset(seed=7)
        ended = np.zeros(width, bool)
        while count + width <= games and not truncated.any():
            observations, rewards, done, truncated, info = envs.step(below_17(observations, info))
            assert observations in envs.observation_space
            assert not (done | (rewards != 0))[ended].any(), "the step after an end only resets"
            total, count, ended = total + rewards.sum(), count + done.sum(), done

    seed = new_seed(gymnasium.utils.seeding.np_random(7)[0])
    whole = client.play(chart_policy(stand_from(17)), games, preset, seed=seed).score
    assert games - 2 * width < count <= games
    assert total == pytest.approx(whole.mean * games, abs=1.5 * (games - count) + 1e-9)


def test_a_spent_match_truncates_and_a_new_one_begins():
    with closing(gymnasium.make_vec(ENV, 8, games_per_match=20)) as envs:
        observations, _ = envs.reset(seed=1)
        ended, truncations = np.zeros(8, bool), 0
        for _ in range(60):
            observations, _, done, truncated, _ = envs.step(below_17(observations, {}))
            assert not done[ended].any()
            assert (observations[0][ended] <= 21).all()
            ended, truncations = done | truncated, truncations + truncated.any()
    assert truncations > 3


def test_seeding_and_wrappers_follow_gymnasiums_conventions():
    def rollout(seed):
        first, _ = envs.reset(seed=seed)
        *_, info = envs.step(np.zeros(32, int))
        return np.array(first).tolist(), info["episode"]["r"].tolist()

    with closing(RecordEpisodeStatistics(gymnasium.make_vec(ENV, 32, render_mode="ansi"))) as envs:
        seeded, then = rollout(1), rollout(None)
        assert (rollout(1), rollout(None)) == (seeded, then)
        assert seeded not in (then, rollout(2), rollout(list(range(32))))
        assert len(envs.render()) == 32


def test_the_example_learns_the_game(live, tmp_path):
    script = Path(__file__).parents[2] / "examples" / "monte_carlo.py"
    command = [sys.executable, script, "--games", "200000"]
    out = subprocess.check_output(command, cwd=tmp_path, env=environment(url=live.url), text=True)
    assert -0.055 < float(out.split()[1].rstrip(",")) < -0.043113
    assert (tmp_path / "policy.png").read_bytes().startswith(b"\x89PNG")
