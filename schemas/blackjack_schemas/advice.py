"""Advice for a hand that a request describes, and for a player at a table."""

from typing import Annotated

from pydantic import BeforeValidator, Field, field_validator

from blackjack_schemas.base import Between, OneOf
from blackjack_schemas.cards import WrittenCard
from blackjack_schemas.moves import MoveName
from blackjack_schemas.odds import Advice, Decision, Review
from blackjack_schemas.removed import ShoeChoice, listed

LONGEST_HAND = 22  # twenty-one aces, and the card that busts them

_ACE_VALUE = OneOf(1, 11)


class AdviceRequest(ShoeChoice):
    """A hand, and the shoe that it came from."""

    hand: Annotated[list[WrittenCard], BeforeValidator(listed)] = Field(
        max_length=LONGEST_HAND, description="The player's cards, as in `[10, 6]`."
    )
    dealer: WrittenCard | None = Field(
        default=None, description="The dealer's up card. Leave it out in a one-card deal."
    )
    hands: Annotated[int | None, Between(1, 4, or_null=True)] = Field(
        default=None,
        description="How many hands a split has made. Above 1, the first card of `hand` is the one "
        "that was split, and the other hands' cards belong in `removed`.",
    )
    ace_values: list[Annotated[int, BeforeValidator(_ACE_VALUE.read), _ACE_VALUE]] | None = Field(
        default=None,
        max_length=LONGEST_HAND,
        description="Under `aces: chosen`, what the hand's aces were chosen to count, in order.",
    )

    @field_validator("dealer", mode="before")
    @classmethod
    def _one_card_may_be_listed(cls, dealer: object) -> object:
        return dealer[0] if isinstance(dealer, list) and len(dealer) == 1 else dealer


class HandAdvice(Advice):
    """What each open move is worth, once any peek has found nothing."""

    best: MoveName | None = Field(  # type: ignore[assignment]
        description="The move with the highest `ev`; null if only insurance is left to decide."
    )
    ev: dict[str, float] = Field(
        description="For each open move, the expected net of this hand and of any that it splits "
        "into, with best play after it."
    )
    insurance_ev: float | None = Field(
        description="What taking insurance adds, before the peek; null where it is not offered."
    )


_FullShoeBest = Annotated[
    MoveName,
    Field(description="The best move if only this box's cards and the up card had been seen."),
]


class PlayerAdvice(Advice):
    """What each move that a player can afford is worth, by every card seen since the shuffle."""

    full_shoe_best: _FullShoeBest


class PlayerDecision(Decision):
    """A move that was made at a table, beside the best one."""

    version: int = Field(description="How many moves the box had made before it.")
    by_clock: bool = Field(description="The clock made it, after a timeout.")
    full_shoe_best: _FullShoeBest


class PlayerReview(Review):
    """The decisions of a player's latest round, so far."""

    round: int | None = Field(description="That round's number; null before the player's first.")
    decisions: list[PlayerDecision] = Field(description="In order.")  # type: ignore[assignment]
