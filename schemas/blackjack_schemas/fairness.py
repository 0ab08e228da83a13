"""Seeds, and the proof that the cards were fixed in advance."""

from typing import Annotated

from pydantic import Field, PlainValidator, WithJsonSchema

from blackjack_schemas.base import OneOf, ReplyModel, quote

MAX_SEED_LENGTH = 256


def _read_seed(seed: object) -> str | None:
    if seed is None:
        return None
    if type(seed) not in (str, int):
        raise ValueError(f"{quote(seed)} is not text or a whole number")
    if not 1 <= len(str(seed)) <= MAX_SEED_LENGTH:
        raise ValueError(f"it must have 1 to {MAX_SEED_LENGTH} characters")
    return str(seed)


Seed = Annotated[
    str | None,
    PlainValidator(_read_seed),
    WithJsonSchema(
        {
            "anyOf": [
                {"type": "string", "minLength": 1, "maxLength": MAX_SEED_LENGTH},
                {"type": "integer"},
                {"type": "null"},
            ]
        }
    ),
    Field(
        description="Fixes the cards: the same seed, rules and moves play out the same. "
        '42 is "42". Without it the server draws 256 random bits.'
    ),
]


class Fairness(ReplyModel):
    """What shows, afterwards, that the cards were fixed before the first move."""

    scheme: int = Field(description="The number of the derivation from seed to cards.")
    source: Annotated[str, OneOf("server", "seed", "script")] = Field(
        description="Who chose the cards: the server, or you with a seed or with `cards`."
    )
    commitment: str = Field(description="The SHA-256 of the seed's UTF-8 text, in hex.")
    seed: str | None = Field(description="The seed; null until play is over.")
    cards: list[str] | None = Field(description="The script, if any; null until play is over.")
