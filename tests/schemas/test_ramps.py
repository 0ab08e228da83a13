import math
import random
from itertools import combinations_with_replacement

import pytest

from blackjack_schemas import AtCount, price
from blackjack_schemas.ramps import Spread, best_ramp


def random_results(chance):
    """Edges that tend to rise with the count, with noise enough that they often do not."""
    counts = sorted(chance.sample(range(-5, 8), 6))
    games = [chance.randint(1000, 30_000) for _ in counts]
    return [
        AtCount(
            count=count,
            games=rounds,
            net=rounds * chance.gauss(0.005 * (count - 1), 0.008),
            net_squared=rounds * chance.uniform(1, 2),
        )
        for count, rounds in zip(counts, games, strict=True)
    ]


def best_score_by_brute_force(run, counts, bets):
    ramps = (dict(zip(counts, ramp, strict=True)) for ramp in rising(bets, len(counts)))
    return max(price(run, ramp).score or 0 for ramp in ramps)


def rising(bets, length):
    return filter(any, combinations_with_replacement(bets, length))


@pytest.mark.parametrize("seed", range(30))
def test_no_ramp_in_a_brute_force_search_beats_the_best(seed):
    chance = random.Random(seed)
    results, watch, least = random_results(chance), seed % 2 == 0, chance.choice([5, 10, 25])
    bets = [least + 5 * steps for steps in range(chance.randint(1, 6))]
    ramp = best_ramp(results, {"min": bets[0], "max": bets[-1], "step": 5, "watch": watch})
    allowed = [0, *bets] if watch else bets
    best = best_score_by_brute_force(results, [entry.count for entry in results], allowed)
    if ramp is None:
        assert best == 0
    else:
        assert price(results, ramp).score == pytest.approx(best, rel=1e-9)
        assert list(ramp.values()) == sorted(set(ramp.values()) & set(allowed))


@pytest.mark.parametrize("seed", range(40))
def test_no_ramp_within_the_risk_wins_more_than_the_best(seed):
    chance = random.Random(seed)
    results, watch, risk = random_results(chance), seed % 2 == 0, chance.choice([0.01, 0.135])
    run = {"by_count": results, "walked": chance.choice([0, 50_000])}
    spread = Spread(min=15, max=chance.choice([60, 90]), step=25, watch=watch)
    allowed, counts = [0] * watch + spread.bets, [entry.count for entry in results]
    ramps = (dict(zip(counts, ramp, strict=True)) for ramp in rising(allowed, len(counts)))
    winning = [b for ramp in ramps if (b := price(run, ramp, risk=risk)).win_rate > 0]
    if not winning:
        assert best_ramp(run, spread, 10_000, risk) is None
        return
    needs = sorted(betting.bankroll_needed for betting in winning)
    safest = price(run, best_ramp(run, spread, needs[0] / 2, risk), risk=risk)
    assert safest.bankroll_needed == pytest.approx(needs[0], rel=1e-3)
    for bankroll in (math.ceil(needed) for needed in needs[:: len(needs) // 10 + 1]):
        ours = price(run, ramp := best_ramp(run, spread, bankroll, risk), bankroll)
        most = max(betting.win_rate for betting in winning if betting.bankroll_needed <= bankroll)
        assert ours.risk_of_ruin <= risk
        assert ours.win_rate == pytest.approx(most, rel=0.002)
        assert list(ramp.values()) == sorted(set(ramp.values()) & set(allowed))


@pytest.mark.parametrize(("bankroll", "risk"), [(0, None), (-5, None), (1000, 5), (1000, 0)])
def test_a_bankroll_and_a_risk_are_checked(bankroll, risk):
    with pytest.raises(ValueError, match="above 0"):
        best_ramp(random_results(random.Random(1)), {"min": 1, "max": 2}, bankroll, risk)


def test_the_best_ramp_of_a_simulation_goes_by_its_adjusted_edges(client):
    spread = {"min": 1, "max": 3}
    run = client.create_simulation(
        300, "casino", rules={"decks": 1}, penetration=0.3, spread=spread, seed=2
    )
    counts = [entry.count for entry in run.by_count]
    best = best_score_by_brute_force(run, counts, [1, 2, 3])
    assert run.adjusted.betting.score == pytest.approx(best, rel=1e-9)
    assert best_ramp(run, spread) == run.ramp != best_ramp(run.by_count, spread)


def test_of_ramps_that_differ_only_in_scale_the_smallest_is_chosen():
    results = [
        AtCount(count=0, games=1000, net=-10, net_squared=1300),
        AtCount(count=3, games=1000, net=10, net_squared=1300),
    ]
    assert best_ramp(results, {"min": 10, "max": 100, "watch": True}) == {2: 0, 3: 10}


@pytest.mark.parametrize(
    ("spread", "bets"),
    [
        ({"min": 10, "max": 35}, [10, 20, 30, 35]),
        ({"min": 10, "max": 50, "step": 25}, [10, 25, 50]),
        ({"min": 10, "max": 20, "step": 25}, [10, 20]),
        ({"min": 0.1, "max": 0.3}, [0.1, 0.2, 0.3]),
    ],
)
def test_a_spreads_bets_are_its_ends_and_the_multiples_of_its_step(spread, bets):
    assert Spread(**spread).bets == bets
