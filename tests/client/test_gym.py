import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers import FlattenObservation

from blackjack_client import InvalidRequestError
from blackjack_client.gym import ACTIONS

ENV = "BlackjackService-v1"


@pytest.fixture(autouse=True, params=["local", "http://test"])
def _locally_and_through_a_server(request, monkeypatch, in_process_service):
    monkeypatch.setenv("BLACKJACK_URL", request.param)


@pytest.mark.filterwarnings("error:.*WARN")  # as Gymnasium begins its own
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"sab": False},
        {"preset": "lab", "rules": {"charlie": 5}},
        {"preset": "casino", "observation": "full"},
    ],
)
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


@pytest.mark.parametrize(("cards", "cause"), [(["X"], "is not a card"), (["A"] * 5, "too many")])
def test_a_bad_script_is_refused(cards, cause):
    with gymnasium.make(ENV, rules={"decks": 1}) as env:
        with pytest.raises(InvalidRequestError, match=cause):
            env.reset(options={"cards": cards})
        assert env.reset(options={"cards": [10, 6, 9]})[0] == (19, 6, 0)


def test_a_picture_shows_each_card_and_keeps_its_size():
    with gymnasium.make(ENV, preset="casino", render_mode="rgb_array") as env:
        env.reset(options={"cards": [8, 6, 8, 10, *[8] * 2, *[2] * 9]})
        frames = [env.render()]
        for move in ("split", "split", "split", "hit", "hit"):
            env.step(ACTIONS.index(move))
            frames.append(env.render())
    assert {(frame.shape, frame.dtype.name) for frame in frames} == {((400, 480, 3), "uint8")}
    white = [(frame == 255).all(axis=2).sum() for frame in frames]
    assert white == sorted(set(white))


@pytest.mark.parametrize(("sab", "reward"), [(True, 1), (False, 0)])
def test_sab_false_knows_no_natural(sab, reward):
    with gymnasium.make(ENV, sab=sab) as env:
        env.reset(options={"cards": ["A", 6, "K", 5, 10]})
        assert env.step(0)[1] == reward


@pytest.mark.parametrize(
    ("options", "error"),
    [
        ({"sab": False, "natural": True, "rules": {"naturals": "none"}}, ValueError),
        ({"rules": {"peek": True}}, InvalidRequestError),
        ({"sab": False, "rules": {"naturals": "both"}}, ValueError),
        ({"rules": {"decks": 99}}, InvalidRequestError),
        ({"observation": "all"}, ValueError),
        ({"preset": "casino", "count": "ko"}, ValueError),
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


def test_the_full_observation_shows_pairs_splits_and_what_is_asked():
    with gymnasium.make(ENV, preset="casino", observation="full") as env:
        seen, _ = env.reset(options={"cards": [8, "A", 8, 9, 3, 2]})
        assert seen == (16, 1, 0, 8, 0, 0, 0, 0, 1)
        assert env.step(ACTIONS.index("decline-insurance"))[0] == (16, 1, 0, 8, 0, 1, 1, 0, 0)
        assert env.step(ACTIONS.index("split"))[0] == (11, 1, 0, 0, 1, 1, 0, 0, 0)
    with gymnasium.make(ENV, preset="lab", observation="full") as env:
        assert env.reset(options={"cards": ["A"]})[0] == (0, 0, 0, 0, 0, 0, 0, 0, 2)


def test_action_masks_is_found_through_wrappers_as_maskable_ppo_finds_it():
    with FlattenObservation(gymnasium.make(ENV, preset="casino")) as env:
        action_masks = env.get_wrapper_attr("action_masks")
        with pytest.raises(gymnasium.error.ResetNeeded):
            action_masks()
        env.reset(options={"cards": [8, "A", 8, 9]})
        assert action_masks().dtype == bool
        assert list(np.array(ACTIONS)[action_masks()]) == ["decline-insurance", "insure"]
        *_, info = env.step(ACTIONS.index("insure"))
        assert np.array_equal(action_masks(), info["action_mask"])
    with gymnasium.make(ENV) as env:  # its info has no mask, like Blackjack-v1's
        env.reset(options={"cards": [8, 6, 8]})
        assert env.unwrapped.action_masks().tolist() == [True, True]


@pytest.mark.parametrize(("observation", "length"), [("basic", 4), ("full", 10)])
def test_under_charlie_the_observation_ends_with_the_cards_still_needed(observation, length):
    with gymnasium.make(ENV, rules={"charlie": 5}, observation=observation) as env:
        seen, _ = env.reset(options={"cards": [2, 10, 3, 10, 2, 3, 4]})
        steps = [env.step(1) for _ in range(3)]
    assert len(seen) == length
    assert [seen[-1], *(step[0][-1] for step in steps)] == [3, 2, 1, 0]
    assert steps[-1][1:3] == (1, True)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_from_the_same_place_by_itself(duplicate):
    with gymnasium.make(ENV) as env:
        env.reset(seed=1, options={"cards": [2, 10, 3, 9, 4, 5]})
        env.step(1)
        with duplicate(env) as hitting, duplicate(env) as standing:
            assert env.step(1) == hitting.step(1) == ((14, 10, 0), 0, False, False, {})
            assert standing.step(0) == ((9, 10, 0), -1, True, False, {})
            assert env.step(1) == hitting.step(1)
            assert env.reset() == hitting.reset()
