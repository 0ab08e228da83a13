"""The options, and the part of a request that chooses them.

The browser builds its form from these fields, through the OpenAPI document.
"""

from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, create_model, field_validator

from blackjack_schemas.base import Between, Flag, OneOf, ReplyModel, RequestModel

PRESETS = ("lab", "sutton-barto", "casino", "european")


class _Choice(NamedTuple):
    """One value of an option, in words for a player."""

    value: object
    label: str
    meaning: str | None = None  # None if a newcomer does not need to be told


class _Idle(NamedTuple):
    """An option has no effect while this other `option` is `value`, but has when it is `cure`."""

    option: str
    value: object
    cure: object


def _option(
    default: object, title: str, description: str, *choices: _Choice, idle: tuple[_Idle, ...] = ()
) -> Any:
    for_forms: dict[str, Any] = {"x-choices": [choice._asdict() for choice in choices]}
    if idle:
        for_forms["x-idle"] = [case._asdict() for case in idle]
    return Field(default, title=title, description=description, json_schema_extra=for_forms)


def _no_or_yes(no: str | None, yes: str) -> tuple[_Choice, _Choice]:
    return _Choice(False, "No", no), _Choice(True, "Yes", yes)


def _require_every_option(schema: dict[str, Any]) -> None:
    """A reply has every option. The defaults only serve saved files that predate an option."""
    schema["required"] = list(schema["properties"])
    for option in schema["properties"].values():
        del option["default"]


_NO_SPLIT = _Idle("max_hands", 1, 4)
_ONE_MORE_CARD = "you may double: twice the bet, and just one more card."
_SURRENDER = "You may surrender your first two cards for half the bet"


class Rules(ReplyModel):
    """Every option, with the value that is in force."""

    model_config = ConfigDict(json_schema_extra=_require_every_option)

    decks: Annotated[int | None, Between(1, 8, or_null=True)] = _option(
        None,
        "Decks",
        "Decks in the shoe; null is endless.",
        _Choice(None, "Endless", "The deck is endless, so every rank is always as likely."),
        _Choice(1, "1", "The cards come from a single deck."),
        *(_Choice(n, str(n), f"The cards come from a shoe of {n} decks.") for n in range(2, 9)),
    )
    deal: Annotated[str, OneOf("one_card", "standard")] = _option(
        "one_card",
        "Deal",
        "`one_card`: you get one card, and the dealer draws after you stand. "
        "`standard`: two cards each, one of the dealer's face down.",
        _Choice(
            "one_card", "One card", "You start with one card. The dealer draws after you stand."
        ),
        _Choice(
            "standard",
            "Two cards each",
            "You and the dealer start with two cards. One of the dealer's lies face down.",
        ),
    )
    aces: Annotated[str, OneOf("chosen", "flexible", "low")] = _option(
        "chosen",
        "Aces",
        "`chosen`: you choose 1 or 11 for each ace, and cannot change it. "
        "`flexible`: 11 unless that busts the hand. `low`: always 1.",
        _Choice(
            "chosen",
            "You choose",
            "You choose whether each of your aces counts 1 or 11. The choice cannot be changed.",
        ),
        _Choice(
            "flexible",
            "11 while it fits",
            "An ace counts 11, or 1 if 11 would bust the hand. With an 11 in it, a hand is soft.",
        ),
        _Choice("low", "Always 1", "Your aces count 1."),
    )
    ties: Annotated[str, OneOf("push", "dealer_unless_21", "dealer")] = _option(
        "push",
        "Equal totals",
        "Equal totals tie; lose except at 21; or always lose.",
        _Choice("push", "Tie", "Equal totals tie, and you keep your bet."),
        _Choice(
            "dealer_unless_21",
            "Dealer wins, except at 21",
            "The dealer wins equal totals, except that 21 and 21 tie.",
        ),
        _Choice("dealer", "Dealer wins", "The dealer wins equal totals."),
    )
    dealer_hits_soft_17: Annotated[bool, Flag()] = _option(
        False,
        "Dealer hits soft 17",
        "The dealer draws on a soft 17.",
        *_no_or_yes(
            "The dealer draws to 16, and stands on every 17.",
            "The dealer draws to 16, and also on a 17 with an ace that counts 11.",
        ),
    )
    auto_stand_21: Annotated[bool, Flag()] = _option(
        False,
        "Stand on 21 by itself",
        "A hand that reaches 21 stands by itself.",
        *_no_or_yes("You may hit even on 21.", "A hand that reaches 21 stands by itself."),
    )
    naturals: Annotated[str, OneOf("none", "player", "both", "unless_tied")] = _option(
        "none",
        "Blackjacks",
        "Whose 21 on the first two cards beats every other hand. "
        "`unless_tied`: yours wins `blackjack_pays`, but any 21 of the dealer's ties it.",
        _Choice("none", "Nobody's"),
        _Choice(
            "player",
            "Yours only",
            "Your 21 on the first two cards is a blackjack. "
            "It beats all but the same from the dealer.",
        ),
        _Choice(
            "both",
            "Yours and the dealer's",
            "21 on the first two cards is a blackjack, and beats any other hand.",
        ),
        _Choice(
            "unless_tied",
            "Yours, unless the dealer makes 21",
            "Your 21 on the first two cards is a blackjack. "
            "The dealer still draws, and any 21 equals it.",
        ),
    )
    blackjack_pays: Annotated[str, OneOf("1:1", "6:5", "3:2", "2:1")] = _option(
        "1:1",
        "Blackjack pays",
        "What your natural wins.",
        *(
            _Choice(
                f"{win}:{bet}",
                f"{win}:{bet}",
                f"Your blackjack wins {win} for every {bet} that you bet.",
            )
            for win, bet in ((1, 1), (6, 5), (3, 2), (2, 1))
        ),
        idle=(_Idle("naturals", "none", "both"),),
    )
    peek: Annotated[bool, Flag()] = _option(
        False,
        "Dealer peeks",
        "A dealer's natural ends the game before you play. "
        "Without a peek, it also takes the extra bets of doubles and splits.",
        *_no_or_yes(
            "The dealer does not check for blackjack before you play, "
            "so a blackjack also takes the extra bets of doubles and splits.",
            "If the dealer has blackjack, the round ends before you play.",
        ),
        idle=tuple(_Idle("naturals", whose, "both") for whose in ("none", "player", "unless_tied")),
    )
    insurance: Annotated[bool, Flag()] = _option(
        False,
        "Insurance",
        "Under an ace, half a bet on the dealer's natural pays 2:1.",
        *_no_or_yes(
            None,
            "Under the dealer's ace you may insure: "
            "half your bet, paid 2:1 if the dealer has blackjack.",
        ),
    )
    double: Annotated[str, OneOf("none", "any", "9-11", "10-11")] = _option(
        "none",
        "Double",
        "The two-card totals on which you may double.",
        _Choice("none", "Never"),
        _Choice("any", "On any two cards", f"On any two cards {_ONE_MORE_CARD}"),
        _Choice("9-11", "On 9 to 11", f"On two cards that make 9 to 11 {_ONE_MORE_CARD}"),
        _Choice("10-11", "On 10 to 11", f"On two cards that make 10 to 11 {_ONE_MORE_CARD}"),
    )
    double_after_split: Annotated[bool, Flag()] = _option(
        False,
        "Double after a split",
        "A split hand may double.",
        *_no_or_yes("A split hand may not double.", "A split hand may double."),
        idle=(_NO_SPLIT, _Idle("double", "none", "any")),
    )
    max_hands: Annotated[int, Between(1, 4)] = _option(
        1,
        "Split",
        "How many hands splitting may make.",
        _Choice(1, "Never"),
        *(
            _Choice(
                n,
                f"Up to {n} hands",
                "You may split two cards of equal value into two hands, "
                f"each with a bet, up to {n} hands.",
            )
            for n in (2, 3, 4)
        ),
    )
    resplit_aces: Annotated[bool, Flag()] = _option(
        False,
        "Split aces again",
        "Aces may split more than once.",
        *_no_or_yes("Aces split only once.", "Aces may split more than once."),
        idle=(_NO_SPLIT, _Idle("max_hands", 2, 4)),
    )
    hit_split_aces: Annotated[bool, Flag()] = _option(
        False,
        "Hit split aces",
        "Split aces play on, instead of getting one card each.",
        *_no_or_yes("Split aces get one card each.", "Split aces play on like any hand."),
        idle=(_NO_SPLIT,),
    )
    surrender: Annotated[str, OneOf("none", "late", "early")] = _option(
        "none",
        "Surrender",
        "Whether you may give up two cards for half the bet. "
        "`early` keeps that half even against a dealer's natural.",
        _Choice("none", "Never"),
        _Choice("late", "Late", f"{_SURRENDER}, unless the dealer's blackjack beats you."),
        _Choice("early", "Early", f"{_SURRENDER}, even against a blackjack."),
    )
    charlie: Annotated[int | None, Between(5, 7, or_null=True)] = _option(
        None,
        "Charlie",
        "A hand that reaches this many cards without busting stands at once and wins, "
        "except against a dealer's natural. Null turns the rule off.",
        _Choice(None, "Never"),
        *(
            _Choice(
                n,
                f"{n} cards",
                f"A hand of {n} cards that has not bust is a Charlie. "
                "It wins against all but a dealer's blackjack.",
            )
            for n in (5, 6, 7)
        ),
    )


def in_plain_words(rules: Rules) -> list[str]:
    """A sentence for each option that has an effect, and that a newcomer needs to be told."""
    sentences = []
    for name, option in Rules.model_fields.items():
        words: Any = option.json_schema_extra
        if all(getattr(rules, idle["option"]) != idle["value"] for idle in words.get("x-idle", ())):
            value = getattr(rules, name)
            sentences += [each["meaning"] for each in words["x-choices"] if each["value"] == value]
    return list(filter(None, sentences))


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
