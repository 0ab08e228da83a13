"""A ramp of bets, and what it is worth. The service, the client and the command share this."""

import json
import math
from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema

from blackjack_schemas.adjusted import Estimate, GroupSums, adjusted_win
from blackjack_schemas.base import ReplyModel, quote
from blackjack_schemas.counting import MAX_COUNT, AtCount, read_number, read_whole

MAX_MONEY = 10**12


def read_ramp(written: object) -> dict[int, float] | None:
    if written is None:
        return None
    if not isinstance(written, Mapping):
        raise ValueError(f'{quote(written)} is not bets by count, such as {{"0": 10, "2": 40}}')
    ramp: dict[int, float] = {}
    for key, text in written.items():
        count, bet = read_whole(key, MAX_COUNT), read_number(text)
        if not 0 <= bet <= MAX_MONEY:
            raise ValueError(f"{quote(text)}, at count {count}, is not a bet from 0 to {MAX_MONEY}")
        if count in ramp:
            raise ValueError(f"count {count} is given twice")
        ramp[count] = bet
    if not any(ramp.values()):
        raise ValueError("it needs a bet above 0")
    return dict(sorted(ramp.items()))


def _read_money(written: object) -> float:
    if not 0 < (amount := read_number(written)) <= MAX_MONEY:
        raise ValueError(f"{quote(written)} is not an amount above 0, and up to {MAX_MONEY}")
    return amount


def _read_risk(written: object) -> float:
    if not 0 < (risk := read_number(written)) < 1:
        raise ValueError(f"{quote(written)} is not a chance above 0 and below 1, such as 0.05")
    return risk


Ramp = Annotated[
    dict[int, float] | None,
    BeforeValidator(read_ramp, json_schema_input_type=dict[str, float] | None),
    Field(
        description='The bet from each count up, such as `{"0": 10, "2": 40}`. The lowest entry '
        "also covers the counts below it, and a bet of 0 watches the round. By default it is 1."
    ),
]
Money = Annotated[
    float,
    PlainValidator(_read_money),
    WithJsonSchema({"type": "number", "exclusiveMinimum": 0, "maximum": MAX_MONEY}),
]
Bankroll = Annotated[
    Money | None,
    Field(description="What you can afford to lose, in the ramp's money, for `risk_of_ruin`."),
]
_Chance = Annotated[
    float,
    PlainValidator(_read_risk),
    WithJsonSchema({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}),
]
Risk = Annotated[
    _Chance | None, Field(description="The risk of ruin that you accept, for `bankroll_needed`.")
]


class Betting(ReplyModel):
    """What a ramp is worth a round, watched rounds included, in the ramp's money."""

    mean_bet: float = Field(description="The mean first bet, on each of your boxes.")
    win_rate: float = Field(description="The mean winnings.")
    sd: float | None = Field(
        description="The standard deviation of one round's winnings; null for a single game."
    )
    stderr: float | None = Field(
        description="The standard error of `win_rate`: sd / √games, unless it is luck-adjusted."
    )
    n0: float | None = Field(
        description="The rounds after which the expected win equals its standard deviation: "
        "sd² / win_rate². Null unless `win_rate` is above 0."
    )
    score: float | None = Field(
        description="A million / `n0`, which is Schlesinger's SCORE when the ramp is optimal."
    )
    risk_of_ruin: float | None = Field(
        description="The chance of ever losing `bankroll`: exp(-2 * win_rate * bankroll / sd²), "
        "or 1 unless `win_rate` is above 0. Null without a `bankroll`."
    )
    played: float = Field(description="The share of rounds with a bet.")
    bankroll_needed: float | None = Field(
        description="The bankroll whose risk of ruin is `risk`. "
        "Null without a `risk`, and unless `win_rate` is above 0.",
    )


class _Sums(BaseModel):
    model_config = ConfigDict(from_attributes=True)
    sums: list[GroupSums]


class _Results(BaseModel):
    """The parts of a simulation, or of a match's score, that pricing needs."""

    model_config = ConfigDict(title="run", from_attributes=True)
    by_count: list[AtCount]
    adjusted: _Sums | None = None


# A simulation or a match's score, or only its `by_count`: as models, parsed JSON or JSON text.
Run = Sequence[AtCount | Mapping[str, Any]] | BaseModel | Mapping[str, Any] | str | bytes


def read_run(run: Run) -> tuple[list[AtCount], list[GroupSums] | None]:
    """Its `by_count`, and its adjusted sums if it has any."""
    parsed = json.loads(run) if isinstance(run, str | bytes) else run
    if isinstance(parsed, Mapping | BaseModel):
        results = _Results.model_validate(parsed)
    else:
        results = _Results(by_count=parsed)
    return results.by_count, results.adjusted.sums if results.adjusted else None


def bet_at(ramp: Mapping[int, float], count: int) -> float:
    return ramp[max((step for step in ramp if step <= count), default=min(ramp))]


def price(
    by_count: Run,
    ramp: Mapping[int, float] | Mapping[str, float] | None = None,
    bankroll: float | None = None,
    risk: float | None = None,
) -> Betting:
    """What these games would have won with these bets. Bets never change the cards.

    Given a whole simulation that has `adjusted`, the win rate and its error are luck-adjusted.
    """
    return price_counts(*read_run(by_count), read_ramp(ramp), bankroll, risk)


def price_counts(
    by_count: Sequence[AtCount],
    sums: Sequence[GroupSums] | None,
    ramp: Mapping[int, float] | None = None,
    bankroll: float | None = None,
    risk: float | None = None,
) -> Betting:
    """Price the games in `by_count`, which may be only some of the counts in `sums`."""
    bets = {entry.count: bet_at(ramp, entry.count) if ramp else 1.0 for entry in by_count}
    games = sum(entry.games for entry in by_count)
    if not games:
        raise ValueError("there is no settled game to price")
    mean = math.fsum(bets[entry.count] * entry.net for entry in by_count) / games
    squares = math.fsum(bets[entry.count] ** 2 * entry.net_squared for entry in by_count)
    variance = max(squares - games * mean**2, 0) / max(games - 1, 1)
    plain = Estimate(mean, math.sqrt(variance / games) if games > 1 else None)
    win_rate, stderr = adjusted_win(sums, bets) if sums else plain
    score = 1e6 * win_rate**2 / variance if win_rate > 0 and variance else None
    return Betting(
        mean_bet=math.fsum(bets[entry.count] * entry.games for entry in by_count) / games,
        win_rate=win_rate,
        sd=math.sqrt(variance) if games > 1 else None,
        stderr=stderr,
        n0=1e6 / score if score else None,
        score=score,
        risk_of_ruin=None if bankroll is None else _risk_of_ruin(win_rate, variance, bankroll),
        played=sum(entry.games for entry in by_count if bets[entry.count]) / games,
        bankroll_needed=None if risk is None else _bankroll_needed(win_rate, variance, risk),
    )


def _risk_of_ruin(win_rate: float, variance: float, bankroll: float) -> float:
    if win_rate <= 0:
        return 1
    return math.exp(-2 * win_rate * bankroll / variance) if variance else 0


def _bankroll_needed(win_rate: float, variance: float, risk: float) -> float | None:
    log_risk = math.log(_read_risk(risk))
    return -log_risk * variance / (2 * win_rate) if win_rate > 0 else None
