import asyncio
import random
import statistics

import pytest

from blackjack_client import (
    AsyncClient,
    InconsistentPolicyWarning,
    InvalidRequestError,
    MoveNotOpenError,
    chart_policy,
)
from tests.odds.charts import stand_from

pytestmark = pytest.mark.filterwarnings("error::blackjack_client.InconsistentPolicyWarning")


def at_random(seed):
    chance = random.Random(seed)
    return lambda situation: chance.choice(situation.moves)


def exploring(seed):
    """Hits below 17, but 1% of its moves are random."""
    chance = random.Random(seed)

    def policy(situation):
        if chance.random() < 0.01:
            return chance.choice(situation.moves)
        return "hit" if situation.total < 17 else "stand"

    return policy


def test_a_policy_that_explores_has_an_honest_error(client):
    rules = {"aces": "low"}  # few situations, so that many games would share each answer
    scores = [client.play(exploring(n), 5000, rules=rules, seed=n).score for n in range(16)]
    spread = statistics.stdev(score.mean for score in scores)
    assert spread / statistics.mean(score.stderr for score in scores) == pytest.approx(1, abs=0.35)


def test_the_async_client_asks_for_every_game_too(shared_transport):
    asked = []
    client = AsyncClient(transport=shared_transport)
    asyncio.run(client.play(lambda s: asked.append(s) or "stand", 500, rules={"aces": "low"}))
    assert len(asked) == 500


@pytest.mark.parametrize(("each_game", "look_ups"), [(None, 10), (True, 500)])
def test_a_charts_answers_are_shared(client, each_game, look_ups):
    class CountedChart(dict):
        def get(self, row, default):
            rows.append(row)
            return self[row]

    rows, policy = [], chart_policy(CountedChart(stand_from(0)))
    client.play(policy, 500, rules={"aces": "low"}, seed=1, each_game=each_game)
    assert len(rows) == look_ups


@pytest.mark.parametrize(
    "match", [{"games": 1000}, {"shoes": 20, "penetration": 0.3, "rules": {"decks": 1}}]
)
def test_a_shared_answer_that_changes_is_warned_of_once(client, match):
    with pytest.warns(InconsistentPolicyWarning, match="each_game=False") as warned:
        client.play(at_random(1), seed=1, each_game=False, **match)
    assert [warning.filename for warning in warned] == [__file__]


@pytest.mark.parametrize(
    "match", [{"games": 1000}, {"shoes": 20, "penetration": 0.3, "rules": {"decks": 1}}]
)
def test_a_consistent_policy_scores_the_same_either_way(client, match):
    policy = chart_policy(stand_from(17))
    shared = client.play(policy, seed=1, **match)
    assert shared == client.play(policy, seed=1, each_game=True, **match)


def test_answers_that_differ_by_count_are_consistent(client):
    def by_count(situation):
        return situation.moves[situation.count % len(situation.moves)]

    match = {"shoes": 20, "penetration": 0.3, "rules": {"decks": 1}, "seed": 1}
    assert client.play(by_count, each_game=False, **match) == client.play(by_count, **match)


@pytest.mark.parametrize("each_game", [True, False])
def test_a_policy_that_gives_no_move_fails_instead_of_waiting_for_ever(client, each_game):
    with pytest.raises(TypeError, match="returned None"):
        client.play(lambda _: None, 10, each_game=each_game)


def test_a_first_bot_is_told_about_the_ace(client):
    def first_bot(situation):
        return "hit" if situation.total < 16 else "stand"

    with pytest.raises(MoveNotOpenError, match=r"returned 'hit'.*lab with its bonus.*aces=low"):
        client.play(first_bot, 1000, seed=1)
    assert client.play(first_bot, 1000, rules={"aces": "low"}).score.games == 1000


def test_a_bot_that_compares_the_up_card_in_the_lab_is_told_that_there_is_none(client):
    with pytest.raises(TypeError, match="is None in the lab"):
        client.play(lambda situation: situation.moves[situation.dealer > 6], 10)


def test_an_unknown_move_is_named_with_the_open_ones(client):
    with pytest.raises(InvalidRequestError, match=r"returned 'twist'.*one of 'hit', 'stand'"):
        client.play(lambda _: "twist", 10, rules={"aces": "low"})
