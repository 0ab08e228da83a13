"""The options, and the part of a request that chooses them."""

from typing import Annotated, Any

from pydantic import Field, create_model, field_validator

from blackjack_schemas.base import Between, Flag, OneOf, ReplyModel, RequestModel

PRESETS = ("lab", "sutton-barto", "casino", "european")


class Rules(ReplyModel):
    """Every option."""

    decks: Annotated[int | None, Between(1, 8, or_null=True)] = Field(
        description="Decks in the shoe; null is endless."
    )
    deal: Annotated[str, OneOf("one_card", "standard")] = Field(
        description="`one_card`: you get one card, and the dealer draws after you stand. "
        "`standard`: two cards each, one of the dealer's face down."
    )
    aces: Annotated[str, OneOf("chosen", "flexible", "low")] = Field(
        description="Your ace counts as you choose, for good; 11 while it fits; or 1."
    )
    ties: Annotated[str, OneOf("push", "dealer_unless_21", "dealer")] = Field(
        description="Equal totals tie; lose except at 21; or always lose."
    )
    dealer_hits_soft_17: Annotated[bool, Flag()] = Field(
        description="The dealer draws on a soft 17."
    )
    auto_stand_21: Annotated[bool, Flag()] = Field(
        description="A hand that reaches 21 stands by itself."
    )
    naturals: Annotated[str, OneOf("none", "player", "both")] = Field(
        description="Whose 21 on the first two cards beats every other hand."
    )
    blackjack_pays: Annotated[str, OneOf("1:1", "6:5", "3:2", "2:1")] = Field(
        description="What your natural wins."
    )
    peek: Annotated[bool, Flag()] = Field(
        description="A dealer's natural ends the game before you play."
    )
    insurance: Annotated[bool, Flag()] = Field(
        description="Under an ace, half a bet on the dealer's natural pays 2:1."
    )
    double: Annotated[str, OneOf("none", "any", "9-11", "10-11")] = Field(
        description="The two-card totals on which you may double."
    )
    double_after_split: Annotated[bool, Flag()] = Field(description="A split hand may double.")
    max_hands: Annotated[int, Between(1, 4)] = Field(
        description="How many hands splitting may make."
    )
    resplit_aces: Annotated[bool, Flag()] = Field(description="Aces may split more than once.")
    hit_split_aces: Annotated[bool, Flag()] = Field(
        description="Split aces play on, instead of getting one card each."
    )
    surrender: Annotated[str, OneOf("none", "late", "early")] = Field(
        description="Whether you may give up two cards for half the bet. "
        "`early` keeps that half even against a dealer's natural."
    )


# The default is never read: only the options that a request sets count.
_OPTIONAL: Any = {
    name: (option.rebuild_annotation(), Field(None, description=option.description))
    for name, option in Rules.model_fields.items()
}


class RuleOverrides(create_model("Options", __base__=RequestModel, **_OPTIONAL)):  # type: ignore[misc]
    """Options that differ from the preset's."""


class RulesChoice(RequestModel):
    """A preset, and changes to it."""

    preset: Annotated[str, OneOf(*PRESETS)] = Field(
        default="lab", description="The rules to start from; `GET /presets` shows them."
    )
    rules: RuleOverrides | None = Field(default=None, description="Changes to the preset.")

    @field_validator("preset", mode="before")
    @classmethod
    def _null_is_the_default(cls, preset: object) -> object:
        return "lab" if preset is None else preset

    @classmethod
    def _instead_of(cls, name: str) -> str:
        if name in Rules.model_fields:
            return f'it belongs in `rules.{name}`, as in {{"rules": {{"{name}": ...}}}}'
        return super()._instead_of(name)


Table = RulesChoice  # its released name
