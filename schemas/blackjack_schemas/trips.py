"""What a number of rounds can bring. docs/method.md explains the method, and its accuracy."""

import math
from collections.abc import Mapping
from statistics import NormalDist
from typing import Annotated, NamedTuple

from pydantic import Field

from blackjack_schemas.base import Between, ReplyModel, RequestModel
from blackjack_schemas.money import Money
from blackjack_schemas.runs import Totals

MAX_TRIP_ROUNDS = 10**9

# Below these limits, the figures would depend on single bets, or on where in a shoe a trip ends.
_FEWEST_BETS = 200
_FEWEST_ROUNDS_OF_A_RAMP = 1000
_FEWEST_EFFECTIVE_BETS = 6
_LEAST_LOSS = 10  # in top bets
_LEAST_LOSS_OF_MANY_EFFECTIVE_BETS = 4

_TAIL = NormalDist().inv_cdf(0.95)  # one trip in twenty ends this many deviations above the mean
_OVERSHOOT = 0.5  # how far a loss passes its limit, in standard deviations of that round


class TripPlan(RequestModel):
    """A number of rounds, to see what they can bring."""

    rounds: Annotated[int, Between(1, MAX_TRIP_ROUNDS)] = Field(
        description="How many, those watched and walked included. A trip that is too short to "
        "work out is refused, with the limit."
    )
    loss: Money | None = Field(
        default=None,
        description="For `reaches_loss`. By default, the `bankroll`. A loss that is too small "
        "beside the ramp's top bet is refused, with the limit.",
    )


class Trip(ReplyModel):
    """What the trip's rounds bring, in the ramp's money, if `win_rate` is right."""

    mean: float = Field(description="The expected win over all the rounds.")
    low: float = Field(description="One trip in twenty ends below this.")
    high: float = Field(description="One trip in twenty ends above this.")
    ends_behind: float = Field(description="The chance of ending with a loss.")
    reaches_loss: float | None = Field(
        description="The chance of ever being down by `loss` or more. Null without a loss."
    )


class TripTooSmallError(ValueError):
    """The trip is too short for the ramp, or its loss too small. The message has the limit."""


class _Swing(NamedTuple):
    """The variance of a round depends on its count and bet. These are means over all rounds."""

    variance: float
    sd_cubed: float
    variance_squared: float

    @property
    def effective_share(self) -> float:
        """Kish's effective sample size, per round: small if rare bets make most of the swing."""
        return self.variance**2 / self.variance_squared


def price_trip(
    totals: Totals, bets: Mapping[int, float], win_rate: float, rounds: int, loss: float | None
) -> Trip:
    """Treats the winnings as Brownian motion. `bets` has the bet at each count of the run."""
    swing = _swing(totals, bets)
    _check_rounds(totals, bets, swing, rounds)
    mean, sd = rounds * win_rate, math.sqrt(rounds * swing.variance)
    # Real winnings move in steps of about half a bet, which matters on a short trip.
    step = min(bet for bet in bets.values() if bet) / 2
    reaches_loss = None
    if loss is not None:
        _check_loss(bets, swing, rounds, loss)
        overshoot = _OVERSHOOT * swing.sd_cubed / swing.variance
        reaches_loss = _first_passage(mean, sd, math.ceil(round(loss / step, 6)) * step + overshoot)
    return Trip(
        mean=mean,
        low=mean - _TAIL * sd,
        high=mean + _TAIL * sd,
        ends_behind=NormalDist(mean, sd).cdf(-step / 2),
        reaches_loss=reaches_loss,
    )


def _swing(totals: Totals, bets: Mapping[int, float]) -> _Swing:
    rounds = totals.rounds
    by_count = [
        (entry.games / rounds, bets[entry.count] ** 2 * entry.net_squared / entry.games)
        for entry in totals.by_count
        if entry.games
    ]
    return _Swing(*(sum(share * v**power for share, v in by_count) for power in (1, 1.5, 2)))


def _check_rounds(totals: Totals, bets: Mapping[int, float], swing: _Swing, rounds: int) -> None:
    if not swing.variance_squared:
        raise TripTooSmallError("no bet of this ramp was won or lost, so there is no trip")
    played = sum(entry.games for entry in totals.by_count if bets[entry.count])
    fewest = max(
        math.ceil(_FEWEST_BETS * totals.rounds / played),
        math.ceil(_FEWEST_EFFECTIVE_BETS / swing.effective_share),
        _FEWEST_ROUNDS_OF_A_RAMP if len(set(bets.values())) > 1 else 0,
    )
    if rounds < fewest:
        raise TripTooSmallError(
            f"{rounds:,} rounds are too few to work out. With these bets, a trip needs at least "
            f"{fewest:,}"
        )


def _check_loss(bets: Mapping[int, float], swing: _Swing, rounds: int, loss: float) -> None:
    many = rounds * swing.effective_share >= _FEWEST_BETS
    top_bets = _LEAST_LOSS_OF_MANY_EFFECTIVE_BETS if many else _LEAST_LOSS
    if loss < (least := top_bets * max(bets.values())):
        raise TripTooSmallError(
            f"a loss of {loss:,.12g} is too small to work out. On this trip, `loss` must be at "
            f"least {least:,.12g}, which is {top_bets} top bets"
        )


def _first_passage(mean: float, sd: float, loss: float) -> float:
    """The chance that Brownian motion, whose end has this mean and sd, is ever down by `loss`."""
    # In logarithms, since either factor can be beyond a float's range.
    recovers = math.exp(_log_normal_cdf((mean - loss) / sd) - 2 * mean * loss / sd**2)
    return min(NormalDist(mean, sd).cdf(-loss) + recovers, 1)


def _log_normal_cdf(z: float) -> float:
    if z > -30:
        return math.log(math.erfc(-z / math.sqrt(2)) / 2)
    return -z * z / 2 - math.log(-z * math.sqrt(math.tau))
