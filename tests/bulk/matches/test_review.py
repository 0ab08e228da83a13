import statistics

import pytest

from blackjack_client import chart_policy
from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.positions import position_of
from blackjack_service.rules.draws import game_seed
from blackjack_service.rules.game import Setup, deal, play
from blackjack_service.rules.moves import Move
from tests.bulk.direct_matches import after_moves, new_match, play_games, review_of
from tests.deals import rules_of
from tests.odds.charts import reckless, stand_from
from tests.odds.solutions import graded, solved

ENDLESS = {"decks": None, "surrender": "late", "resplit_aces": True}
GAMES = [("lab", {}), ("sutton-barto", {}), ("casino", ENDLESS)]


@pytest.mark.parametrize(("preset", "options"), [*GAMES, ("casino", {}), ("lab", {"decks": 1})])
def test_the_best_chart_has_no_regret(preset, options):
    rules = rules_of(preset, **options)
    review = review_of(play_games(rules, chart_policy(solved(rules).best.chart), 100_000, seed=1))
    assert (review.regret, review.stderr, review.mistakes) == (0, 0, [])
    assert review.decisions > 100_000


@pytest.mark.parametrize("chart", [stand_from(17), reckless()], ids=["timid", "reckless"])
@pytest.mark.parametrize(("preset", "options"), [*GAMES, ("casino", {})])
def test_regret_agrees_with_the_grade(preset, options, chart):
    rules = rules_of(preset, **options)
    match = play_games(rules, chart_policy(chart), 300_000, seed=2)
    review, given_up = review_of(match), solved(rules).chart_ev - graded(rules, chart).ev
    assert review.regret == pytest.approx(given_up, abs=3.5 * review.stderr)
    assert review.stderr < match.score.stderr / 3
    assert review.regret == pytest.approx(sum(mistake.cost for mistake in review.mistakes))
    assert review.exact == (rules.decks is None)


def test_the_error_is_the_spread_between_matches():
    policy = chart_policy(stand_from(18))
    reviews = [review_of(play_games(rules_of("lab"), policy, 2000, seed)) for seed in range(60)]
    spread = statistics.stdev(review.regret for review in reviews)
    assert statistics.mean(review.stderr for review in reviews) == pytest.approx(spread, rel=0.25)


@pytest.mark.parametrize("options", [ENDLESS, ENDLESS | {"charlie": 5}], ids=["plain", "charlie"])
def test_a_match_of_one_game_has_the_regret_of_that_games_advice(options):
    rules = rules_of("casino", **options)
    for seed in range(50):
        match, game = new_match(rules, seed, 1), deal(Setup(rules, game_seed(str(seed), 0)))
        regret = 0
        while moves := game.round.moves:
            move = Move.SPLIT if Move.SPLIT in moves else moves[seed % len(moves)]
            regret += advice_for(position_of(game.round)).cost(move)
            game, match = play(game, move), after_moves(match, [move])
        review = review_of(match)
        assert review.regret == pytest.approx(regret, abs=1e-12)
        assert review.stderr is None


@pytest.mark.parametrize(
    ("preset", "options", "games"),
    [("casino", {}, 500), ("lab", {"charlie": 5}, 500), ("lab", {}, 1)],
)
def test_the_route_gives_the_engines_score_and_review(client, preset, options, games):
    policy = chart_policy(reckless())
    match = play_games(rules_of(preset, **options), policy, games, seed=1)
    result = client.play(policy, games, preset, rules=options, seed=1, review=True)
    assert (result.score.mean, result.score.stderr) == (match.score.mean, match.score.stderr)
    sent, review = result.review, review_of(match)
    for figure in ("games", "decisions", "regret", "stderr", "exact"):
        assert getattr(sent, figure) == pytest.approx(getattr(review, figure), abs=1e-12)
    for ours, theirs in zip(review.mistakes, sent.mistakes, strict=True):
        assert dict(theirs) == pytest.approx(ours._asdict(), abs=1e-12)
