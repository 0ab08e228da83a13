"""Exploring starts: assigning `player` and `dealer`, as scripts do with Blackjack-v1."""

from itertools import product

import gymnasium
import numpy as np
import pytest

from blackjack_client.gym import ACTIONS

PLAYER_HANDS = [[1, 10], [10, 1], [10, 10], [10, 7], [1, 6], [5, 6, 10], [1, 1, 9], [2, 2], [9]]
DEALER_HANDS = [[1, 10], [10, 1], [10, 10], [10, 7], [1, 6], [6, 5, 10], [10, 6, 10], [2, 10, 7]]


def started(cards=None, **options):
    env = gymnasium.make("BlackjackService-v1", **{"url": "local"} | options).unwrapped
    env.reset(seed=1, options={"cards": cards})
    return env


@pytest.mark.parametrize(("natural", "sab"), list(product([False, True], repeat=2)))
def test_observations_and_rewards_are_those_of_blackjack_v1(natural, sab):
    def stand(env, player, dealer):
        env.reset()
        env.player, env.dealer = list(player), list(dealer)
        return env._get_obs(), env.step(0), env.player, env.dealer

    ours = started(natural=natural, sab=sab)
    theirs = gymnasium.make("Blackjack-v1", natural=natural, sab=sab).unwrapped
    assert (ours.natural, ours.sab) == (natural, sab)
    for hands in product(PLAYER_HANDS, DEALER_HANDS):
        assert stand(ours, *hands) == stand(theirs, *hands), hands


def test_edits_in_place_change_the_game_and_the_lists_follow_it():
    env = started(["A", "K", 6, 5, 2, 4])
    player, dealer = env.player, env.dealer
    assert (player, dealer) == ([1, 6], [10, 5])
    player.clear()
    player += [np.int64(10), 7]
    dealer[0] = 9
    assert env.step(1)[0] == (19, 9, 0)
    assert env.step(0)[1] == 1
    assert (player, dealer) == ([10, 7, 2], [9, 5, 4])


def test_a_list_that_was_assigned_can_still_be_edited():
    env = started()
    env.player = hand = [2, 3]
    env.dealer = (7,)
    hand.append(4)
    assert env._get_obs() == (9, 7, 0)
    assert len(env.dealer) == 2  # the hole card was drawn


def test_each_start_from_the_same_hands_draws_new_cards():
    env, drawn = started(), set()
    for _ in range(200):
        env.player, env.dealer = [2, 2], [10, 10]
        drawn.add(env.step(1)[0][0])
    assert drawn == set(range(6, 16))


def test_assigning_the_hands_that_a_game_ended_with_starts_it_again():
    env = started([10, 10, 10, 7])
    assert env.step(0)[1] == 1
    env.player = [10, 10]
    assert env.step(1)[0][0] > 20


def test_assigned_cards_leave_a_finite_shoe_and_open_their_moves():
    env = started(preset="casino", rules={"decks": 1})
    for _ in range(100):
        env.player, env.dealer = [8, 8], [8, 8]
        assert env.action_masks()[ACTIONS.index("split")]
        env.step(1)
        assert env.player[2] != 8
        env.reset()
    env.player, env.dealer = [10, 10], [10, 10, 10]
    assert env.step(0)[1] == 1


@pytest.mark.parametrize(
    ("options", "player", "dealer", "cause"),
    [
        ({}, [10, 10, 5], [2, 2], "bust"),
        ({}, [], [2, 2], "player has no card"),
        ({}, [2, 2], [], "dealer has no card"),
        ({"rules": {"decks": 1}}, [2, 2, 2], [2, 2], "too many"),
        ({"rules": {"charlie": 5}}, [2] * 6, [2, 2], "Charlie"),
        ({"preset": "lab"}, [1, 5], [], "last card"),
    ],
)
def test_impossible_hands_are_refused_until_they_are_put_right(options, player, dealer, cause):
    env = started(**options)
    env.player, env.dealer = player, dealer
    for _ in range(2):
        with pytest.raises(ValueError, match=cause):
            env.step(0)
    env.player, env.dealer = [10, 9], [10, 8]
    assert env.step(0)[1] == 1


@pytest.mark.parametrize("value", [0, 11, "A", 2.5])
def test_what_is_no_cards_value_is_refused(value):
    env = started()
    with pytest.raises(ValueError, match="not a card's value"):
        env.player = [5, value]
    env.dealer[1] = value
    with pytest.raises(ValueError, match="not a card's value"):
        env._get_obs()


@pytest.mark.parametrize(("up_card", "move"), [(6, "split"), ("A", "insure")])
def test_hands_with_an_extra_stake_cannot_be_changed(up_card, move):
    env = started([8, up_card, 8, 9, 2], preset="casino")
    env.step(ACTIONS.index(move))
    env.player = [5, 5]
    with pytest.raises(ValueError, match="after a split or with insurance"):
        env.step(0)


def test_a_server_shows_no_hole_card_and_takes_no_hands(in_process_service):
    env = started([10, 6, 9, 10], url="http://test")
    assert (env.player, env.dealer) == ([10, 9], [6])
    with pytest.raises(ValueError, match='url="local"'):
        env.player = [2, 3]
    env.dealer[0] = 2
    with pytest.raises(ValueError, match='url="local"'):
        env.step(0)
