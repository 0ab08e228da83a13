"""Amounts of money, ramps and risks, as requests give them."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator, WithJsonSchema

from blackjack_schemas.base import quote
from blackjack_schemas.counting import MAX_COUNT, read_number, read_whole

MAX_MONEY = 10**12
DEFAULT_RISK = 0.05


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


def bet_at(ramp: Mapping[int, float] | None, count: int) -> float:
    """With no ramp, every bet is 1."""
    if not ramp:
        return 1.0
    return ramp[max((step for step in ramp if step <= count), default=min(ramp))]


def read_money(written: object) -> float:
    if not 0 < (amount := read_number(written)) <= MAX_MONEY:
        raise ValueError(f"{quote(written)} is not an amount above 0, and up to {MAX_MONEY}")
    return amount


def read_risk(written: object) -> float:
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
    PlainValidator(read_money),
    WithJsonSchema({"type": "number", "exclusiveMinimum": 0, "maximum": MAX_MONEY}),
]
Bankroll = Annotated[
    Money | None,
    Field(
        description="What you can afford to lose, in the ramp's money, for `risk_of_ruin`. "
        "With `spread`, the ramp is fitted to it."
    ),
]
_Chance = Annotated[
    float,
    PlainValidator(read_risk),
    WithJsonSchema({"type": "number", "exclusiveMinimum": 0, "exclusiveMaximum": 1}),
]
Risk = Annotated[
    _Chance | None,
    Field(
        description="The risk of ruin that you accept, for `bankroll_needed`. With `spread` and "
        f"`bankroll`, the ramp keeps within it, or by default within {DEFAULT_RISK}."
    ),
]
