"""The cards that have left a shoe, and the part of a request that names them."""

import re
from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from blackjack_schemas.base import quote, whole_number
from blackjack_schemas.cards import WrittenCard
from blackjack_schemas.counting import VALUES, read_value
from blackjack_schemas.games import MAX_SCRIPT_LENGTH as LARGEST_SHOE
from blackjack_schemas.rules import RulesChoice

FEWEST_CARDS_LEFT = 13


def listed(written: object) -> object:
    """Reads "10, 6" as the list that it stands for."""
    return (
        re.findall(r"(?:[^\s,;]+ of )?[^\s,;]+", written) if isinstance(written, str) else written
    )


def _read_removed(written: object) -> dict[str, int]:
    match listed(written):
        case None:
            named = []
        case list(cards) | tuple(cards):
            named = [(read_value(card), 1) for card in cards]
        case dict(counts):
            named = [_read_count(value, count) for value, count in counts.items()]
        case _:
            raise ValueError(
                f'{quote(written)} is neither cards, as in [5, 5, "K"], '
                'nor counts by value, as in {"5": 2, "10": 1}'
            )
    return {value: sum(count for of, count in named if of == value) for value in VALUES}


def _read_count(value: object, written: object) -> tuple[str, int]:
    if (whole_number(value) or 0) > 10:  # as a card 11 is a jack, but as a value it is an ace
        raise ValueError(f"{quote(value)} is not a value: use A, or 2 to 10")
    count = whole_number(written)
    if count is None or not 0 <= count <= LARGEST_SHOE:
        raise ValueError(f"{quote(written)} is not a number of cards, for {quote(value)}")
    return read_value(value), count


_Counts = Annotated[
    dict[str, int],
    WithJsonSchema(
        {
            "type": "object",
            "propertyNames": {"enum": list(VALUES)},
            "additionalProperties": {"type": "integer", "minimum": 0, "maximum": LARGEST_SHOE},
        }
    ),
]


class ShoeChoice(RulesChoice):
    """The rules, and the cards that have left their shoe."""

    removed: Annotated[
        dict[str, int] | None,
        PlainValidator(_read_removed, json_schema_input_type=list[WrittenCard] | _Counts | None),
    ] = Field(
        default=None,
        description="Cards that have left a finite shoe, besides those that the request shows: "
        'a list, or counts by value such as `{"5": 4, "10": 12}`. '
        f"At least {FEWEST_CARDS_LEFT} must be left.",
    )
