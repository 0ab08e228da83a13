import copy
import gc
import pickle
import sys
from contextlib import closing

import gymnasium
import httpx
import numpy as np
import pytest
from gymnasium.vector import VectorEnv
from gymnasium.wrappers import FlattenObservation
from gymnasium.wrappers.vector import RecordEpisodeStatistics

from blackjack_client import Client, InvalidRequestError, UnreachableError, chart_policy
from blackjack_client.gym import ACTIONS
from blackjack_client.gym.observations import Seen
from blackjack_client.gym.setup import new_seed
from tests.odds.charts import stand_from

ENV = "BlackjackService-v1"


pytestmark = pytest.mark.usefixtures("in_process_service")


def below_17(observations, info):
    actions = (observations[0] < 17).astype(int)
    if (mask := info.get("action_mask")) is not None and mask.shape[1] > 2:
        ace = np.where(observations[0] <= 10, ACTIONS.index("ace-11"), ACTIONS.index("ace-1"))
        actions = np.where(mask[:, ACTIONS.index("ace-1")], ace, actions)
    return actions  # an offer of insurance is declined, as the first open action


@pytest.mark.parametrize("preset", ["sutton-barto", "lab", "casino"])
@pytest.mark.parametrize(("width", "games"), [(1, 10), (16, 80)])
def test_the_vector_pays_for_each_game_of_its_match_exactly_once(client, preset, width, games):
    total, count, truncated = 0, 0, np.zeros(width, bool)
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


def test_a_used_up_match_truncates_and_a_new_one_begins():
    with closing(gymnasium.make_vec(ENV, 8, games_per_match=20)) as envs:
        observations, _ = envs.reset(seed=1)
        ended, truncations = np.zeros(8, bool), 0
        for _ in range(30):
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


def test_a_list_of_seeds_has_one_for_each_or_none():
    def first(seed):
        envs.reset(seed=5)
        return np.array(envs.reset(seed=seed)[0]).tolist()

    with closing(gymnasium.make_vec(ENV, 4)) as envs:
        assert first([None] * 4) == first(None)
        assert first([1, 2, 3, 4]) == first(np.arange(1, 5)) != first(None)
        assert first([1, None, None, 2]) not in (first(None), first([1, None, None, 3]))
        for wrong in ([], [1, 2, 3], [None] * 5):
            with pytest.raises(ValueError, match="needs 4"):
                envs.reset(seed=wrong)


@pytest.mark.parametrize("options", [{}, {"preset": "casino", "penetration": 0.5}])
def test_max_episode_steps_truncates_as_a_time_limit_does(options):
    with closing(gymnasium.make_vec(ENV, 32, max_episode_steps=2, **options)) as envs:
        envs.reset(seed=1)
        steps, ended, cut_short = np.zeros(32, int), np.zeros(32, bool), 0
        for _ in range(12):
            (totals, *_), rewards, done, truncated, _ = envs.step(np.ones(32, int))
            steps = np.where(ended, 0, steps + 1)
            assert (truncated == (steps == 2)).all()
            assert (totals[ended] <= 21).all()
            assert not rewards[~done].any()
            ended, cut_short = done | truncated, cut_short + (truncated & ~done).sum()
    assert cut_short > 20


def test_wrappers_and_vector_kwargs_work_in_gymnasiums_own_vector():
    options = {"wrappers": [FlattenObservation], "vector_kwargs": {"autoreset_mode": "SameStep"}}
    with closing(gymnasium.make_vec(ENV, 3, "sync", max_episode_steps=5, **options)) as envs:
        assert envs.reset(seed=1)[0].shape == (3, 45)
        assert envs.step(np.zeros(3, int))[4]["_final_obs"].all()


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_deals_what_the_original_would_and_leaves_its_match_alone(duplicate):
    with closing(gymnasium.make_vec(ENV, 8)) as envs:
        envs.reset(seed=1)
        with closing(duplicate(envs)) as twin:
            with pytest.raises(gymnasium.error.ResetNeeded):
                twin.step(np.zeros(8, int))
            dealt, _ = twin.reset()
        assert envs.step(np.zeros(8, int))[2].all()
        assert np.array_equal(envs.reset()[0], dealt)


def test_one_that_is_dropped_is_silent_where_gymnasium_would_close_it(monkeypatch):
    complaints = []
    monkeypatch.setattr(sys, "unraisablehook", complaints.append)
    monkeypatch.setattr(VectorEnv, "__del__", VectorEnv.close, raising=False)
    with pytest.raises(InvalidRequestError):
        gymnasium.make_vec(ENV, rules={"decks": 99})
    gc.collect()
    assert complaints == []


@pytest.mark.parametrize("page", ["<html>", "{}", "[]"])
def test_a_foreign_reply_is_the_clients_own_error(page):
    envs = gymnasium.make_vec(ENV, 2)
    envs.setup.client = Client(
        transport=httpx.MockTransport(lambda _: httpx.Response(200, text=page))
    )
    with pytest.raises(UnreachableError, match="blackjack service"):
        envs.reset()


def test_the_full_observation_agrees_with_the_mask_and_remembers_a_split():
    split, splits = ACTIONS.index("split"), 0
    with closing(gymnasium.make_vec(ENV, 256, preset="casino", observation="full")) as envs:
        observations, info = envs.reset(seed=1)
        has_split, ended = np.zeros((2, 256), bool)
        for _ in range(20):
            seen, mask = Seen(*observations), info["action_mask"]
            assert observations in envs.observation_space
            assert np.array_equal([seen.may_double, seen.may_split], mask.T[2:4])
            assert np.array_equal(seen.question, mask[:, ACTIONS.index("insure")])
            assert np.array_equal(envs.action_masks(), mask)
            assert np.array_equal(seen.from_split, has_split)
            assert seen.pair[seen.may_split == 1].all()
            observations, _, done, _, info = envs.step(seen.may_split * split)
            has_split, ended = (has_split | seen.may_split) & ~ended, done
            splits += has_split.sum()
    assert splits > 100


def test_under_charlie_the_cards_still_needed_come_before_the_count():
    options = {"rules": {"charlie": 5, "decks": 6}, "penetration": 0.5}
    with closing(gymnasium.make_vec(ENV, 512, **options)) as envs:
        observations, _ = envs.reset(seed=1)
        playing = observations[0] < 21
        for needed in (3, 2, 1):
            assert observations in envs.observation_space
            assert set(observations[3][playing]) == {needed}
            observations, rewards, done, _, _ = envs.step(np.ones(512, int))
            drew, playing = playing, playing & ~done
    assert set(rewards[drew & (observations[0] <= 21)]) == {1}


def test_with_penetration_it_plays_the_shoes_of_a_match_and_shows_their_count(client):
    def stand(situation):
        counts.append(situation.count)
        return "stand"

    shoes = {"rules": {"decks": 1, "insurance": False}, "penetration": 0.8, "count": "zen"}
    counts, seed = [], new_seed(gymnasium.utils.seeding.np_random(3)[0])
    score = client.play(stand, preset="casino", shoes=2, seats=1, seed=seed, **shoes).score

    shown, total = [], 0
    with closing(gymnasium.make_vec(ENV, 1, preset="casino", **shoes)) as envs:
        observations, info = envs.reset(seed=3)
        for _ in range(score.games):
            assert observations in envs.observation_space
            if info["action_mask"].sum() > 1:
                shown.append(observations[3][0])
            total += envs.step([0])[1][0]
            observations, *_, info = envs.step([0])
    assert (shown, total) == (counts, pytest.approx(score.mean * score.games))
    assert min(shown) < 0 < max(shown)


def test_a_match_that_runs_short_of_shoes_gives_way_to_another(monkeypatch):
    monkeypatch.setattr("blackjack_client.gym.vector.MAX_SHOES", 24)
    with closing(gymnasium.make_vec(ENV, 8, preset="casino", penetration=0)) as envs:
        envs.reset(seed=1)
        assert sum(envs.step(np.ones(8, int))[3].any() for _ in range(20)) > 2


def test_shoes_that_cannot_be_counted_are_refused_at_once():
    with pytest.raises(InvalidRequestError, match="decks"):
        gymnasium.make_vec(ENV, penetration=0.75)
    with pytest.raises(ValueError, match="make_vec"):
        gymnasium.make(ENV, preset="casino", penetration=0.75)
