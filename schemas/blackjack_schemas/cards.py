"""Cards: as people write them in requests, and as replies show them."""

import re
from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from blackjack_schemas.base import OneOf, ReplyModel, quote, whole_number

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("clubs", "diamonds", "hearts", "spades")
_SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))

_RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"
_RANK_OF = {"t": 10} | {
    spelling: rank
    for rank, names in enumerate(zip(RANKS, _RANK_WORDS.split(), strict=True), start=1)
    for spelling in (str(rank), names[0].lower(), names[1])
}
_SUIT_OF = {
    spelling: suit
    for suit, symbols in zip(SUITS, ("♣♧", "♦♢", "♥♡", "♠♤"), strict=True)
    for spelling in (suit, suit[:-1], suit[0], *symbols)
}
_CARD = re.compile(rf"({'|'.join(_RANK_OF)})(?:\s*(?:of\s+)?({'|'.join(_SUIT_OF)}))?")
_QUOTES = "\"'“”‘’"
_EMOJI_STYLE = str.maketrans("", "", "\ufe0e\ufe0f")


def read_card(written: object) -> tuple[int, str | None]:
    """A rank from 1 to 13, and a suit if one is given."""
    text = written if isinstance(written, str) else str(whole_number(written))
    card = _CARD.fullmatch(text.translate(_EMOJI_STYLE).strip().strip(_QUOTES).lower())
    if not card:
        raise ValueError(
            f'{quote(written)} is not a card: write 1 to 13, "A", "ace", "T", "K", "10h" or "K♥"'
        )
    return _RANK_OF[card[1]], _SUIT_OF.get(card[2])


def spell_card(rank: int, suit: str | None) -> str:
    return RANKS[rank - 1] + (suit[0] if suit else "")


WrittenCard = Annotated[
    str,
    PlainValidator(lambda written: spell_card(*read_card(written))),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "integer", "minimum": 1, "maximum": 13},
                {"type": "string", "examples": ["7", "A", "ace", "T", "k", "10h", "K♥"]},
            ]
        }
    ),
]


class Card(ReplyModel):
    """A face-up card."""

    rank: Annotated[str, OneOf(*RANKS)] = Field(
        description="The rank.",
        json_schema_extra={"x-enum-varnames": [*_RANK_WORDS.upper().split()]},  # for generators
    )
    suit: Annotated[str, OneOf(*SUITS)] = Field(description="The suit. It never affects play.")
    value: int | None = Field(
        description="What the card counts now; null for an ace that awaits its choice."
    )

    @property
    def pips(self) -> int:
        """The card's value, with an ace as 1."""
        return min(RANKS.index(self.rank) + 1, 10)

    def __str__(self) -> str:
        return self.rank + _SUIT_SYMBOLS.get(self.suit, "")
