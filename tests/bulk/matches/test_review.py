import statistics

import pytest

from blackjack_client import chart_policy
from blackjack_service.rules.draws import game_seed
from tests.odds.charts import reckless, stand_from

ENDLESS = {"decks": None, "surrender": "late", "resplit_aces": True}
GAMES = [("lab", {}), ("sutton-barto", {}), ("casino", ENDLESS)]


@pytest.mark.parametrize(("preset", "rules"), [*GAMES, ("casino", {}), ("lab", {"decks": 1})])
def test_the_best_chart_has_no_regret(client, preset, rules):
    best = chart_policy(client.odds(preset, rules=rules).chart)
    review = client.play(best, 100_000, preset, rules=rules, seed=1, review=True).review
    assert (review.regret, review.stderr, review.mistakes) == (0, 0, [])
    assert review.decisions > 100_000


@pytest.mark.parametrize("chart", [stand_from(17), reckless()], ids=["timid", "reckless"])
@pytest.mark.parametrize(("preset", "rules"), [*GAMES, ("casino", {})])
def test_regret_agrees_with_the_grade(client, preset, rules, chart):
    grade, odds = client.grade(chart, preset, rules=rules), client.odds(preset, rules=rules)
    result = client.play(chart_policy(chart), 300_000, preset, rules=rules, seed=2, review=True)
    review = result.review
    assert review.regret == pytest.approx(odds.chart_ev - grade.ev, abs=3.5 * review.stderr)
    assert review.stderr < result.score.stderr / 3
    assert review.regret == pytest.approx(sum(mistake.cost for mistake in review.mistakes))
    assert review.exact == (odds.rules.decks is None)


def test_the_error_is_the_spread_between_matches(client):
    policy = chart_policy(stand_from(18))
    reviews = [client.play(policy, 2000, seed=seed, review=True).review for seed in range(60)]
    spread = statistics.stdev(review.regret for review in reviews)
    assert statistics.mean(review.stderr for review in reviews) == pytest.approx(spread, rel=0.25)


@pytest.mark.parametrize("rules", [ENDLESS, ENDLESS | {"charlie": 5}], ids=["plain", "charlie"])
def test_a_match_of_one_game_has_the_regret_of_that_games_review(client, rules):
    for seed in map(str, range(50)):
        match = client.create_match(1, "casino", rules=rules, seed=seed)
        game = client.create_game("casino", rules=rules, seed=game_seed(seed, 0))
        while not game.finished:
            move = (
                "split" if "split" in game.actions else game.actions[int(seed) % len(game.actions)]
            )
            game, match = client.move(game, move), client.step_match(match, [move])
        review = client.review_match(match)
        assert review.regret == pytest.approx(client.review(game).regret, abs=1e-12)
        assert review.stderr is None
