"""What a ramp of bets is worth. The service, the client and the command share this."""

import math
from collections.abc import Mapping
from typing import Any

from pydantic import Field

from blackjack_schemas.adjusted import Estimate, adjusted_win
from blackjack_schemas.base import ReplyModel
from blackjack_schemas.money import bet_at, read_ramp, read_risk
from blackjack_schemas.runs import Run, Totals, read_run
from blackjack_schemas.trips import Trip, TripPlan, price_trip


class Betting(ReplyModel):
    """What a ramp is worth a round, those watched and walked included, in the ramp's money."""

    mean_bet: float = Field(description="The mean first bet, on each of your boxes.")
    win_rate: float = Field(description="The mean winnings.")
    sd: float | None = Field(
        description="The standard deviation of one round's winnings; null for a single game."
    )
    stderr: float | None = Field(
        description="The standard error of `win_rate`: sd / √rounds, unless it is luck-adjusted."
    )
    n0: float | None = Field(
        description="The rounds after which the expected win equals its standard deviation: "
        "sd² / win_rate². Null unless `win_rate` is above 0."
    )
    score: float | None = Field(
        description="A million / `n0`, which is Schlesinger's SCORE when the ramp is optimal."
    )
    risk_of_ruin: float | None = Field(
        description="The chance of ever losing `bankroll`, in endless play: "
        "exp(-2 * win_rate * bankroll / sd²), or 1 unless `win_rate` is above 0. "
        "Null without a `bankroll`."
    )
    played: float = Field(description="The share of rounds with a bet.")
    bankroll_needed: float | None = Field(
        description="The bankroll whose risk of ruin is `risk`. "
        "Null without a `risk`, and unless `win_rate` is above 0.",
    )
    trip: Trip | None = Field(description="Null unless a `trip` was asked for.")


def price(
    by_count: Run,
    ramp: Mapping[int, float] | Mapping[str, float] | None = None,
    bankroll: float | None = None,
    risk: float | None = None,
    trip: TripPlan | Mapping[str, Any] | None = None,
) -> Betting:
    """What these games would have won with these bets. Bets never change the cards.

    Given a whole simulation, it counts the rounds that were `walked`. If that has `adjusted`, the
    win rate and its error are luck-adjusted.
    """
    plan = TripPlan.model_validate(dict(trip)) if trip is not None else None
    return price_totals(read_run(by_count), read_ramp(ramp), bankroll, risk, plan)


def price_totals(
    totals: Totals,
    ramp: Mapping[int, float] | None = None,
    bankroll: float | None = None,
    risk: float | None = None,
    trip: TripPlan | None = None,
) -> Betting:
    by_count, rounds = totals.by_count, totals.rounds
    if not rounds:
        raise ValueError("there is no settled game to price")
    bets = {entry.count: bet_at(ramp, entry.count) for entry in by_count}
    mean = math.fsum(bets[entry.count] * entry.net for entry in by_count) / rounds
    squares = math.fsum(bets[entry.count] ** 2 * entry.net_squared for entry in by_count)
    variance = max(squares - rounds * mean**2, 0) / max(rounds - 1, 1)
    plain = Estimate(mean, math.sqrt(variance / rounds) if rounds > 1 else None)
    win_rate, stderr = adjusted_win(totals.sums, bets, totals.walked) if totals.sums else plain
    score = 1e6 * win_rate**2 / variance if win_rate > 0 and variance else None
    return Betting(
        mean_bet=math.fsum(bets[entry.count] * entry.games for entry in by_count) / rounds,
        win_rate=win_rate,
        sd=math.sqrt(variance) if rounds > 1 else None,
        stderr=stderr,
        n0=1e6 / score if score else None,
        score=score,
        risk_of_ruin=None if bankroll is None else _risk_of_ruin(win_rate, variance, bankroll),
        played=sum(entry.games for entry in by_count if bets[entry.count]) / rounds,
        bankroll_needed=None if risk is None else _bankroll_needed(win_rate, variance, risk),
        trip=price_trip(totals, bets, win_rate, trip.rounds, trip.loss or bankroll)
        if trip
        else None,
    )


def _risk_of_ruin(win_rate: float, variance: float, bankroll: float) -> float:
    if win_rate <= 0:
        return 1
    return math.exp(-2 * win_rate * bankroll / variance) if variance else 0


def _bankroll_needed(win_rate: float, variance: float, risk: float) -> float | None:
    log_risk = math.log(read_risk(risk))
    return -log_risk * variance / (2 * win_rate) if win_rate > 0 else None
