"""Count systems, and results by count."""

import math
from collections.abc import Iterable
from itertools import chain, groupby
from operator import attrgetter
from typing import Annotated, Protocol, TypeVar

from pydantic import Field, PlainValidator, WithJsonSchema

from blackjack_schemas.base import Amount, Between, OneOf, ReplyModel, fold, quote
from blackjack_schemas.cards import read_card
from blackjack_schemas.count_limits import MAX_COUNT as MAX_COUNT

Tags = dict[str, int]

VALUES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
MAX_TAG = 4
MAX_PENETRATION = 0.9
DEFAULT_COUNT = "hi-lo"
DEFAULT_PENETRATION = 0.75
DECK_STEPS = (1, 13, 26, 52)
DEFAULT_DECK_STEP = 1
ROUNDINGS = ("floor", "truncate", "nearest")
DEFAULT_ROUNDING = "floor"

COUNTS: dict[str, Tags] = {
    name: dict(zip(VALUES, tags, strict=True))
    for name, tags in {
        "hi-lo": (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1),
        "ko": (-1, 1, 1, 1, 1, 1, 1, 0, 0, -1),
        "hi-opt-1": (0, 0, 1, 1, 1, 1, 0, 0, 0, -1),
        "hi-opt-2": (0, 1, 1, 2, 2, 1, 1, 0, 0, -2),
        "omega-2": (0, 1, 1, 2, 2, 2, 1, 0, -1, -2),
        "zen": (-1, 1, 1, 2, 2, 2, 1, 0, 0, -2),
        "halves": (-2, 1, 2, 2, 3, 2, 1, 0, -1, -2),  # doubled, so that the tags are whole
    }.items()
}


def read_value(card: object) -> str:
    """A card's value as `VALUES` spells it: a king is `10`."""
    return VALUES[min(read_card(card)[0], 10) - 1]


def read_count(written: object) -> Tags:
    """A system's name, or tags by card value, as all ten tags in the order of `VALUES`."""
    if isinstance(written, dict):
        return _read_tags(written)
    for name, tags in COUNTS.items():
        if _letters(name) == _letters(str(DEFAULT_COUNT if written is None else written)):
            return dict(tags)
    raise ValueError(
        f'{quote(written)} is not one of {", ".join(COUNTS)}, or tags such as {{"5": 1, "A": -1}}'
    )


def _letters(name: str) -> str:
    """Books write Hi-Lo, HiLo, Hi-Opt II, Omega II and Wong Halves."""
    letters = fold(name).replace("_", "").removeprefix("wong")
    return letters.replace("ii", "2").replace("opti", "opt1")


def _read_tags(written: dict[object, object]) -> Tags:
    tags: Tags = {}
    for card, text in written.items():
        if read_number(text) % 1 == 0.5:
            raise ValueError(
                f"the tag {quote(text)} is not whole: double all the tags, as `halves` does, "
                "and double your indices and your ramp's counts with them"
            )
        value, tag = read_value(card), read_whole(text, MAX_TAG)
        if tags.setdefault(value, tag) != tag:
            raise ValueError(f"cards worth {value} are given two different tags")
    return {value: tags.get(value, 0) for value in VALUES}


def read_whole(written: object, limit: int) -> int:
    """A tag or a count, which counters write with a sign: 2, "+2" or "-1"."""
    number = read_number(written)
    if not (number.is_integer() and abs(number) <= limit):
        raise ValueError(f"{quote(written)} is not a whole number from -{limit} to {limit}")
    return int(number)


def read_number(written: object) -> float:
    """A number or its text. Anything else gives NaN, which fails every range check."""
    try:
        return float(str(written).replace("\N{MINUS SIGN}", "-"))
    except ValueError:
        return math.nan


def _read_penetration(written: object) -> float:
    penetration = DEFAULT_PENETRATION if written is None else read_number(written)
    if not 0 <= penetration <= MAX_PENETRATION:
        raise ValueError(f"{quote(written)} is not a share of the shoe from 0 to {MAX_PENETRATION}")
    return abs(penetration)  # not -0.0


_TAGS_SCHEMA = {
    "type": "object",
    "propertyNames": {"enum": list(VALUES)},
    "additionalProperties": {"type": "integer", "minimum": -MAX_TAG, "maximum": MAX_TAG},
}
CountLimit = Annotated[
    int | None,
    PlainValidator(lambda written: None if written is None else read_whole(written, MAX_COUNT)),
    WithJsonSchema({"type": ["integer", "null"], "minimum": -MAX_COUNT, "maximum": MAX_COUNT}),
]
Count = Annotated[
    Tags,
    PlainValidator(read_count),
    WithJsonSchema({"anyOf": [{"type": "string", "enum": list(COUNTS)}, _TAGS_SCHEMA]}),
    Field(
        description="A system's name from `GET /counts`, or its tags by card value, "
        'such as `{"5": 1, "A": -1}`: 0 where not named.'
    ),
]
Penetration = Annotated[
    float,
    PlainValidator(_read_penetration),
    WithJsonSchema({"type": "number", "minimum": 0, "maximum": MAX_PENETRATION}),
    Field(description="The shoe is replaced after a round that leaves this share of it dealt."),
]
DeckStep = Annotated[
    int,
    OneOf(*DECK_STEPS),
    Field(
        description="For the true count, the unseen cards are estimated to the nearest multiple "
        "of this: 26 is half a deck. Halves go up, and the estimate is never 0."
    ),
]
Rounding = Annotated[
    str,
    OneOf(*ROUNDINGS),
    Field(
        description="How the true count becomes whole: down (`floor`), towards 0 (`truncate`), "
        "or to the `nearest`, with halves going up."
    ),
]
CountBeforeDeal = Annotated[
    int, Between(-MAX_COUNT, MAX_COUNT), Field(description="The count before the deal.")
]


class AtCount(ReplyModel):
    """The games that were dealt at one count."""

    count: CountBeforeDeal
    games: int = Field(description="How many.")
    net: Amount = Field(description="The exact sum of their nets, in first bets.")
    net_squared: Amount = Field(description="The exact sum of the squares of their nets.")


class _HasCount(Protocol):
    @property
    def count(self) -> int: ...


_Entry = TypeVar("_Entry", bound=_HasCount)


def group_by_count(*runs: Iterable[_Entry]) -> dict[int, list[_Entry]]:
    """The entries of several runs at each count, in rising order."""
    entries = sorted(chain(*runs), key=attrgetter("count"))
    return {count: list(same) for count, same in groupby(entries, attrgetter("count"))}


def add_by_count(*runs: Iterable[AtCount]) -> list[AtCount]:
    """The `by_count` of several runs as one. Nets are whole tenths, which keeps the sums exact."""
    return [
        AtCount(
            count=count,
            games=sum(entry.games for entry in entries),
            net=sum(round(entry.net * 10) for entry in entries) / 10,
            net_squared=sum(round(entry.net_squared * 100) for entry in entries) / 100,
        )
        for count, entries in group_by_count(*runs).items()
    ]
