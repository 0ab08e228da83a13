import runpy
import sys
from contextlib import closing
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import wrappers

from blackjack_client import Client, chart_policy
from blackjack_client.gym import ACTIONS, chart_from_policy
from blackjack_client.gym.observations import Seen
from blackjack_schemas import Situation
from blackjack_service.states.space import state_space
from tests.deals import rules_of

ENV = "BlackjackService-v1"


pytestmark = pytest.mark.usefixtures("in_process_service")


def as_agent(chart):
    """Plays the chart from the full observation alone."""
    by_chart = chart_policy(chart)

    def agent(observation):
        seen = Seen(*observation)
        may = {"double": seen.may_double, "split": seen.may_split, "surrender": seen.may_surrender}
        moves = (
            ["hit", "stand", *(move for move in may if may[move])],
            ["insure", "decline-insurance"],
            ["ace-1", "ace-11"],
        )[seen.question]
        hand = {"total": seen.total, "soft": seen.soft, "pair": seen.pair or None}
        return ACTIONS.index(by_chart(Situation(**hand, dealer=seen.dealer or None, moves=moves)))

    return agent


def random_chart(env):
    chance = np.random.default_rng(1)
    return chart_from_policy(lambda _: chance.random(env.action_space.n), env)


def unsplit_hands_of(rules):
    """From the service's own list of every decision, other than insurance."""
    space = state_space(rules)
    shapes = ((space.shape(point), point.moves) for point in space.points)
    return {
        (shape.total, shape.soft, space.pair(shape), moves, 0)
        for shape, moves in shapes
        if not shape.from_split and "insure" not in moves
    }


ENDLESS = {"decks": None}
RULES = [
    ("lab", {}),
    ("sutton-barto", {}),
    ("casino", ENDLESS | {"surrender": "late", "resplit_aces": True}),
    ("european", ENDLESS | {"double_after_split": False, "hit_split_aces": True}),
]


@pytest.mark.parametrize(("preset", "rules"), RULES)
def test_the_full_observation_can_play_best_and_random_scores_leave_no_gap(client, preset, rules):
    best = client.odds(preset, rules=rules)
    with gymnasium.make(ENV, preset=preset, rules=rules, observation="full") as env:
        chart, at_random = chart_from_policy(as_agent(best.chart), env), random_chart(env)
        hands = {hand for hand in env.unwrapped.setup.hands if "insure" not in hand.moves}
    assert hands == unsplit_hands_of(rules_of(preset, **rules))
    assert chart.get("insurance") == best.chart.get("insurance")
    assert client.grade(chart, preset, rules=rules).ev == pytest.approx(best.ev, abs=1e-12)
    assert client.grade(at_random, preset, rules=rules).ev < -0.2


def test_sutton_and_bartos_policy_gets_its_known_value(client):
    with gymnasium.make(ENV) as env:
        chart = chart_from_policy(lambda observation: observation[0] < 20, env)
        with pytest.raises(ValueError, match="one of 2 actions"):
            chart_from_policy(lambda _: 2, env)
    assert client.grade(chart, "sutton-barto").ev == pytest.approx(-0.350111146088, abs=1e-9)


def test_a_counting_policy_has_a_chart_for_each_count():
    def policy(observation):
        total, _, _, count = observation
        return int(total < 16 or (total == 16 and count < 0))

    with closing(gymnasium.make_vec(ENV, rules={"decks": 1}, penetration=0.75)) as envs:
        cells = [chart_from_policy(policy, envs, count=c)["hard 16"]["10"] for c in (-1, 0)]
    assert cells == [["hit"], ["stand"]]


def test_under_charlie_a_chart_takes_the_hand_with_the_fewest_cards_and_has_no_gap(client):
    def policy(observation):
        total, *_, cards_to_charlie = observation
        return int(total < 12 or cards_to_charlie == 1)

    rules = ENDLESS | {"charlie": 5}
    with gymnasium.make(ENV, preset="casino", rules=rules, observation="full") as env:
        chart, at_random = chart_from_policy(policy, env), random_chart(env)
    assert (chart["hard 11"]["6"], chart["hard 16"]["6"]) == (["hit"], ["stand"])
    assert client.grade(chart, "casino", rules=rules).ev < 0
    assert client.grade(at_random, "casino", rules=rules).ev < -0.2


def test_the_example_learns_the_game(tmp_path, monkeypatch, capsys, shared_transport):
    script = Path(__file__).parents[2] / "examples" / "monte_carlo.py"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [str(script), "--games", "100000"])
    monkeypatch.setattr("blackjack_client.Client", lambda _: Client(transport=shared_transport))
    runpy.run_path(str(script), run_name="__main__")
    assert -0.055 < float(capsys.readouterr().out.split()[1].rstrip(",")) < -0.043113
    assert (tmp_path / "policy.png").read_bytes().startswith(b"\x89PNG")


def hit_below_17_if_flattened(observation):
    assert observation.shape == (45,)
    return int(observation[:32].argmax() < 17)


def test_the_policy_sees_what_the_wrappers_make_of_an_observation():
    with gymnasium.make(ENV) as env, closing(gymnasium.make_vec(ENV, 2)) as envs:
        expected = chart_from_policy(lambda seen: int(seen[0] < 17), env)
        flat = wrappers.RecordEpisodeStatistics(wrappers.FlattenObservation(env))
        flat_vector = wrappers.vector.FlattenObservation(envs)
        for wrapped in (flat, flat_vector):
            assert chart_from_policy(hit_below_17_if_flattened, wrapped) == expected

        for normalized in (
            wrappers.NormalizeObservation(flat),
            wrappers.vector.NormalizeObservation(flat_vector),
        ):
            assert chart_from_policy(hit_below_17_if_flattened, normalized) == expected
            assert normalized.update_running_mean
            assert not normalized.obs_rms.mean.any()

        with pytest.raises(TypeError, match="FrameStackObservation"):
            chart_from_policy(hit_below_17_if_flattened, wrappers.FrameStackObservation(flat, 2))
