"""A trip's figures, against real rounds in their order."""

import numpy as np
import pytest

from blackjack_schemas import price
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_schemas.counting import COUNTS
from blackjack_schemas.money import bet_at
from blackjack_service.bulk.engine.counts import Counting, results_by_count
from blackjack_service.bulk.simulations.simulation import SimulationSetup, play_shoes
from blackjack_service.play.counting import by_count_view
from tests.deals import rules_of

RULES = {"dealer_hits_soft_17": True}
SHOES = 200_000
RAMP = {0: 10, 1: 30, 2: 80, 3: 120}


class RealRounds:
    def __init__(self, chart):
        counting = Counting(0.8, tuple(COUNTS["hi-lo"].values()))
        shoes = range(1, SHOES + 1)
        setup = SimulationSetup(rules_of("casino", **RULES), counting, chart, (), "trip", shoes)
        played = [batch[:3] for batch in play_shoes(setup)]
        shoe, counts, tenths = map(np.concatenate, zip(*played, strict=True))
        self.by_count = by_count_view(results_by_count(counts, tenths))
        order = np.argsort(shoe, kind="stable")
        self._counts, self._tenths = counts[order] - ALL_COUNTS.start, tenths[order]
        self._shoe_starts = np.cumsum(np.bincount(shoe))

    def trips(self, ramp, rounds):
        """The last and the lowest balance of trips that each start at a new shoe."""
        bets = np.array([bet_at(ramp, count) for count in ALL_COUNTS])
        balance = np.append(0, np.cumsum(bets.take(self._counts) * self._tenths))
        starts = self._shoe_starts[self._shoe_starts < len(balance) - rounds][::10]
        lowest = np.array([balance[start : start + rounds + 1].min() for start in starts])
        return (balance[starts + rounds] - balance[starts]) / 10, (lowest - balance[starts]) / 10


@pytest.fixture(scope="module")
def real(client):
    return RealRounds(client.odds("casino", rules=RULES).chart)


@pytest.mark.parametrize(
    ("ramp", "rounds", "loss"),
    [
        ({0: 10}, 200, 100),
        ({0: 25}, 1000, 260),
        (RAMP, 1000, 1500),
        (RAMP, 4000, 500),
        (RAMP, 4000, 5000),
        ({0: 0, 1: 50, 2: 100, 4: 200}, 1000, 2000),
        ({2: 0, 3: 100}, 4000, 1000),
        ({0: 10, 8: 1000}, 1000, 10_000),
    ],
    ids=["short", "flat", "ramp", "small loss", "long", "watching", "waiting", "rare top bet"],
)
def test_the_figures_agree_with_real_rounds(real, ramp, rounds, loss):
    trip = price(real.by_count, ramp, trip={"rounds": rounds, "loss": loss}).trip
    last, lowest = real.trips(ramp, rounds)
    low, high = np.quantile(last, [0.05, 0.95])
    assert (trip.low, trip.high) == pytest.approx((low, high), abs=(high - low) / 20)
    assert trip.mean == pytest.approx(last.mean(), abs=(high - low) / 100)
    assert trip.ends_behind == pytest.approx((last < 0).mean(), abs=0.02)
    assert trip.reaches_loss == pytest.approx((lowest <= -loss).mean(), abs=0.02)


def test_leaving_cuts_these_shoes_as_an_independent_prototype_did(client):
    options = {"rules": RULES, "penetration": 0.8, "seed": "trip"}
    run = client.simulate(SHOES, "casino", leave_below=-1, **options)
    assert (run.games, run.walked) == (4_626_744, 6 * 157_850)
