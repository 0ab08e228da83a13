"""Rule options, and the part of a request that picks a table."""

from typing import Annotated, Any

from pydantic import Field, field_validator

from blackjack_schemas.base import Between, Flag, OneOf, ReplyModel, RequestModel

PRESETS = ("lab", "sutton-barto", "casino")

Decks = Annotated[
    int | None,
    Between(1, 8, or_null=True),
    Field(
        description="Decks in the shoe, which is full at the start of each game; null is endless."
    ),
]
Deal = Annotated[
    str,
    OneOf("one_card", "standard"),
    Field(
        description="`one_card`: you get one card, and the dealer draws after you stand. "
        "`standard`: two cards each, one of the dealer's face down."
    ),
]
Aces = Annotated[
    str,
    OneOf("chosen", "flexible", "low"),
    Field(description="Your ace counts as you choose, for good; 11 while it fits; or 1."),
]
Ties = Annotated[
    str,
    OneOf("push", "dealer_unless_21", "dealer"),
    Field(description="Equal totals tie; lose except at 21; or always lose."),
]
DealerHitsSoft17 = Annotated[bool, Flag(), Field(description="The dealer draws on a soft 17.")]
AutoStand21 = Annotated[bool, Flag(), Field(description="A hand that reaches 21 stands by itself.")]
Naturals = Annotated[
    str,
    OneOf("none", "player", "both"),
    Field(description="Whose 21 on the first two cards beats every other hand."),
]
BlackjackPays = Annotated[
    str, OneOf("1:1", "6:5", "3:2", "2:1"), Field(description="What your natural wins.")
]
Peek = Annotated[
    bool, Flag(), Field(description="A dealer's natural ends the game before you play.")
]
Insurance = Annotated[
    bool, Flag(), Field(description="Under an ace, half a bet on the dealer's natural pays 2:1.")
]
Double = Annotated[
    str,
    OneOf("none", "any", "9-11", "10-11"),
    Field(description="The two-card totals on which you may double."),
]
DoubleAfterSplit = Annotated[bool, Flag(), Field(description="A split hand may double.")]
MaxHands = Annotated[int, Between(1, 4), Field(description="How many hands splitting may make.")]
ResplitAces = Annotated[bool, Flag(), Field(description="Aces may split more than once.")]
HitSplitAces = Annotated[
    bool, Flag(), Field(description="Split aces play on, instead of getting one card each.")
]
Surrender = Annotated[
    str,
    OneOf("none", "late"),
    Field(description="Whether you may give up two cards for half the bet."),
]


class Rules(ReplyModel):
    """Every option of a table."""

    decks: Decks
    deal: Deal
    aces: Aces
    ties: Ties
    dealer_hits_soft_17: DealerHitsSoft17
    auto_stand_21: AutoStand21
    naturals: Naturals
    blackjack_pays: BlackjackPays
    peek: Peek
    insurance: Insurance
    double: Double
    double_after_split: DoubleAfterSplit
    max_hands: MaxHands
    resplit_aces: ResplitAces
    hit_split_aces: HitSplitAces
    surrender: Surrender


_AS_PRESET: Any = None  # never read: only the fields that were set count


class RuleOverrides(RequestModel):
    """Options that differ from the preset's."""

    decks: Decks = _AS_PRESET
    deal: Deal = _AS_PRESET
    aces: Aces = _AS_PRESET
    ties: Ties = _AS_PRESET
    dealer_hits_soft_17: DealerHitsSoft17 = _AS_PRESET
    auto_stand_21: AutoStand21 = _AS_PRESET
    naturals: Naturals = _AS_PRESET
    blackjack_pays: BlackjackPays = _AS_PRESET
    peek: Peek = _AS_PRESET
    insurance: Insurance = _AS_PRESET
    double: Double = _AS_PRESET
    double_after_split: DoubleAfterSplit = _AS_PRESET
    max_hands: MaxHands = _AS_PRESET
    resplit_aces: ResplitAces = _AS_PRESET
    hit_split_aces: HitSplitAces = _AS_PRESET
    surrender: Surrender = _AS_PRESET


class Table(RequestModel):
    """A preset, and changes to it."""

    preset: Annotated[str, OneOf(*PRESETS)] = Field(
        default="lab", description="The rules to start from; `GET /presets` shows them."
    )
    rules: RuleOverrides | None = Field(default=None, description="Changes to the preset.")

    @field_validator("preset", mode="before")
    @classmethod
    def _null_is_the_default(cls, preset: object) -> object:
        return "lab" if preset is None else preset
