"""Index plays, worked out for a count and a set of rules."""

from typing import Annotated

from pydantic import Field, field_validator

from blackjack_schemas.base import Between, Flag, ReplyModel
from blackjack_schemas.cells import Costs, OpenMoves
from blackjack_schemas.counting import (
    COUNTS,
    DEFAULT_COUNT,
    DEFAULT_DECK_STEP,
    DEFAULT_PENETRATION,
    DEFAULT_ROUNDING,
    Count,
    DeckStep,
    Penetration,
    Rounding,
    Tags,
)
from blackjack_schemas.money import Ramp
from blackjack_schemas.moves import MoveName
from blackjack_schemas.rules import RulesChoice
from blackjack_schemas.simulations import MAX_PLAYS, Play

INDEX_PARTS = 7


class IndicesRequest(RulesChoice):
    """A game and a way of counting it. The rules must have a finite shoe."""

    penetration: Penetration = DEFAULT_PENETRATION
    count: Count = COUNTS[DEFAULT_COUNT]
    deck_step: DeckStep = DEFAULT_DECK_STEP
    rounding: Rounding = DEFAULT_ROUNDING
    ramp: Ramp = Field(
        default=None,
        description="Your bets, as `/simulations` takes them. They weight each `gain`, which sets "
        "the order. An index that gains nothing at these bets is left out.",
    )
    top: Annotated[int | None, Between(1, MAX_PLAYS, or_null=True)] = Field(
        default=None, description="List only this many, the most valuable."
    )
    near: Annotated[bool, Flag()] = Field(
        default=False, description="Adds `near` to each index, for a drill."
    )
    part: Annotated[int | None, Between(1, INDEX_PARTS, or_null=True)] = Field(
        default=None,
        description="For a progress bar: do only this part of the work, and list no indices. "
        "The service keeps each part, so a request without `part` is then quick.",
    )

    @field_validator("count")
    @classmethod
    def _tells_cards_apart(cls, tags: Tags) -> Tags:
        if len(set(tags.values())) == 1:
            raise ValueError("every card has the same tag, so this count says nothing about a shoe")
        return tags


class MoveAtCount(ReplyModel):
    """What to do at one count."""

    count: int = Field(description="The count at the decision.")
    best: MoveName = Field(description="The move of the chart, with all the plays that are listed.")
    costs: Costs


class NearIndex(ReplyModel):
    """A form of an index's cell, as in `/cells`, whose move changes at the index."""

    moves: OpenMoves
    by_count: list[MoveAtCount] = Field(description="Up to three counts on either side, rising.")


class Index(ReplyModel):
    """One exception to the best chart for a full shoe."""

    play: Play = Field(description="As `/simulations` takes it.")
    gain: float = Field(
        description="What it adds a round to the chart and the plays before it, in the money of "
        "`ramp`. Without one, it is for a bet of 1 on every round."
    )
    near: list[NearIndex] | None = Field(default=None, description="Only if `near` was asked for.")


class Indices(ReplyModel):
    """The plays that beat the best chart at some counts."""

    indices: list[Index] = Field(
        description="The most valuable first, unless one would hide another. The first N are a "
        "sound strategy for every N."
    )
    count: Tags = Field(description="The count that they are for, as its ten tags.")

    @property
    def plays(self) -> list[Play]:
        return [index.play for index in self.indices]
