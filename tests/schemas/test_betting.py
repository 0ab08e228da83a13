import json
import math
import statistics
from types import MappingProxyType

import pytest

from blackjack_schemas import AtCount, Simulation, add_by_count, price
from blackjack_schemas.adjusted import GROUPS, UNITS_PER_BET, GroupSums

NETS = {-2: [-1, 1.5, -2], 0: [1, -1, 0], 1: [-0.5, 1], 3: [1.5, 2, -1, 1]}


def by_count(nets):
    return [
        AtCount(count=count, games=len(won), net=sum(won), net_squared=sum(n * n for n in won))
        for count, won in nets.items()
    ]


def test_a_ramp_is_priced_as_if_each_round_had_been_bet():
    bets = {-2: 10, 0: 10, 1: 0, 3: 40}
    won = [bets[count] * net for count, nets in NETS.items() for net in nets]
    mean, variance = statistics.mean(won), statistics.variance(won)
    assert price(by_count(NETS), {"2": 40, "0": 10, "1": 0}, 300).model_dump() == pytest.approx(
        {
            "mean_bet": 220 / 12,
            "win_rate": mean,
            "sd": variance**0.5,
            "stderr": (variance / 12) ** 0.5,
            "n0": variance / mean**2,
            "score": 1e6 * mean**2 / variance,
            "risk_of_ruin": math.exp(-2 * mean * 300 / variance),
            "played": 10 / 12,
            "bankroll_needed": None,
            "trip": None,
        }
    )


def test_walked_rounds_are_priced_as_rounds_with_no_bet():
    walking = price({"by_count": by_count(NETS), "walked": 3}, {0: 10, 2: 40}, 300)
    watching = price(by_count(NETS | {-9: [1, 1, -1]}), {-9: 0, -8: 10, 2: 40}, 300)
    assert walking == watching


def test_the_bankroll_needed_has_the_risk_that_was_asked_for():
    needed = price(by_count(NETS), {0: 1, 2: 4}, risk=0.05).bankroll_needed
    assert price(by_count(NETS), {0: 1, 2: 4}, needed).risk_of_ruin == pytest.approx(0.05)


def test_a_run_and_a_ramp_may_come_in_any_form():
    run = Simulation.of("seed", 1, by_count(NETS), {0: 10, 2: 40}, None)
    text = run.model_dump_json()
    printed = json.loads(text)
    for form in (run, text, printed, MappingProxyType(printed), printed["by_count"]):
        assert price(form, printed["ramp"]) == run.betting
    assert price(iter(run.by_count), MappingProxyType(run.ramp)) == run.betting


def test_an_adjusted_error_is_that_of_the_groups_means():
    nets = {0: [0.01, -0.02, 0.04], 2: [0.03, 0.01, 0.02]}
    padding = [0] * (GROUPS - 3)
    sums = [
        GroupSums(
            count=count,
            games=[1, 1, 1, *padding],
            net=[*(round(net * UNITS_PER_BET) for net in won), *padding],
        )
        for count, won in nets.items()
    ]
    plain = by_count({0: [1, -1, 1], 2: [-1, -1, 1.5]})
    run = Simulation.of("seed", 3, plain, {0: 1, 2: 5}, None, sums=sums)
    means = [(low + 5 * high) / 2 for low, high in zip(*nets.values(), strict=True)]
    betting = run.adjusted.betting
    assert betting.win_rate == pytest.approx(statistics.mean(means))
    assert betting.stderr == pytest.approx(statistics.stdev(means) / 3**0.5)
    assert betting.sd == run.betting.sd
    assert betting.n0 == pytest.approx((betting.sd / betting.win_rate) ** 2)
    assert price(json.loads(run.model_dump_json()), {0: 1, 2: 5}) == betting
    assert price(run.by_count, {0: 1, 2: 5}) == run.betting


@pytest.mark.parametrize("ramp", [{-2: 5, 0: 0}, {0: 0, 9: 5}], ids=["losing", "never staked"])
def test_without_a_win_ruin_is_sure(ramp):
    betting = price(by_count(NETS), ramp, 10**9, risk=0.05)
    assert betting.bankroll_needed is None
    assert (betting.n0, betting.score, betting.risk_of_ruin) == (None, None, 1)
    assert price(by_count(NETS), ramp).risk_of_ruin is None


def test_one_game_has_no_spread():
    betting = price(by_count({0: [1]}), bankroll=10)
    assert (betting.win_rate, betting.sd, betting.stderr, betting.n0) == (1, None, None, None)


def test_sums_stay_exact_where_floats_would_drift():
    total = add_by_count(*[by_count({1: [1.2]})] * 1000, by_count({-1: [0]}))
    assert [tuple(entry.model_dump().values()) for entry in total] == [
        (-1, 1, 0, 0),
        (1, 1000, 1200, 1440),
    ]
