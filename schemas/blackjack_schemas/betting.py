"""A ramp of bets, and what it is worth. The service, the client and the command all ask here."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator

from blackjack_schemas.base import ReplyModel, quote
from blackjack_schemas.counting import MAX_COUNT, AtCount, read_number, read_whole

MAX_MONEY = 10**12


def read_ramp(written: object) -> dict[int, float] | None:
    if written is None:
        return None
    if not isinstance(written, dict):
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


def _read_bankroll(written: object) -> float | None:
    if written is not None and not 0 < read_number(written) <= MAX_MONEY:
        raise ValueError(f"{quote(written)} is not an amount above 0, and up to {MAX_MONEY}")
    return None if written is None else read_number(written)


Ramp = Annotated[
    dict[int, float] | None,
    BeforeValidator(read_ramp, json_schema_input_type=dict[str, float] | None),
    Field(
        description='The bet from each count up, such as `{"0": 10, "2": 40}`. The lowest entry '
        "also covers the counts below it, and a bet of 0 watches the round. By default it is 1."
    ),
]
Bankroll = Annotated[
    float | None,
    PlainValidator(_read_bankroll, json_schema_input_type=float | None),
    Field(description="What you can afford to lose, in the ramp's money, for `risk_of_ruin`."),
]


class Betting(ReplyModel):
    """What a ramp is worth a round, watched rounds included, in the ramp's money."""

    mean_bet: float = Field(description="The mean first bet.")
    win_rate: float = Field(description="The mean winnings.")
    sd: float | None = Field(
        description="The standard deviation of one round's winnings; null for a single game."
    )
    stderr: float | None = Field(description="The standard error of `win_rate`: sd / √games.")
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


def bet_at(ramp: Mapping[int, float], count: int) -> float:
    return ramp[max((step for step in ramp if step <= count), default=min(ramp))]


def price(
    by_count: Sequence[AtCount],
    ramp: Mapping[int, float] | Mapping[str, float] | None = None,
    bankroll: float | None = None,
) -> Betting:
    """What these games would have won with these bets. Bets never change the cards."""
    steps = read_ramp(ramp) or {0: 1.0}
    bets = [(bet_at(steps, entry.count), entry) for entry in by_count]
    games = sum(entry.games for entry in by_count)
    if not games:
        raise ValueError("there is no settled game to price")
    win_rate = math.fsum(bet * entry.net for bet, entry in bets) / games
    squares = math.fsum(bet**2 * entry.net_squared for bet, entry in bets)
    variance = max(squares - games * win_rate**2, 0) / max(games - 1, 1)
    score = 1e6 * win_rate**2 / variance if win_rate > 0 and variance else None
    return Betting(
        mean_bet=math.fsum(bet * entry.games for bet, entry in bets) / games,
        win_rate=win_rate,
        sd=math.sqrt(variance) if games > 1 else None,
        stderr=math.sqrt(variance / games) if games > 1 else None,
        n0=1e6 / score if score else None,
        score=score,
        risk_of_ruin=None if bankroll is None else _risk_of_ruin(win_rate, variance, bankroll),
    )


def _risk_of_ruin(win_rate: float, variance: float, bankroll: float) -> float:
    if win_rate <= 0:
        return 1
    return math.exp(-2 * win_rate * bankroll / variance) if variance else 0
