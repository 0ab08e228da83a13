"""The options of the game. A variant is one value of `Rules`."""

from dataclasses import dataclass, fields, replace
from types import MappingProxyType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin

Aces = Literal["chosen", "flexible", "low"]


class Need(NamedTuple):
    """`option: value` is allowed only together with `needs: needed`."""

    option: str
    value: object
    needs: str
    needed: object


class OptionError(ValueError):
    """A value that its option does not have."""


class RulesClashError(ValueError):
    def __init__(self, rules: "Rules", clashes: list[Need]) -> None:
        super().__init__("; ".join(_explain(rules, clash) for clash in clashes))
        self.clashes = clashes


def _explain(rules: "Rules", clash: Need) -> str:
    option, value, needs, needed = clash
    text = f"`{option}: {value}` needs `{needs}: {needed}`"
    text += f", but `{needs}` is {getattr(rules, needs)}"
    if (needs, needed) == ("peek", False):
        text += " (with no peek, doubles and splits also lose their extra bets to a natural)"
    return text.lower()


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the lab game, and a new option's default must leave every game as it is."""

    decks: Annotated[int | None, (None, *range(1, 9))] = None
    deal: Literal["one_card", "standard"] = "one_card"
    aces: Aces = "chosen"
    ties: Literal["push", "dealer_unless_21", "dealer"] = "push"
    dealer_hits_soft_17: bool = False
    auto_stand_21: bool = False
    naturals: Literal["none", "player", "both", "unless_tied"] = "none"
    blackjack_pays: Literal["1:1", "6:5", "3:2", "2:1"] = "1:1"
    peek: bool = False
    insurance: bool = False
    double: Literal["none", "any", "9-11", "10-11"] = "none"
    double_after_split: bool = False
    max_hands: Annotated[int, range(1, 5)] = 1
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late", "early"] = "none"
    charlie: Annotated[int | None, (None, 5, 6, 7)] = None

    def __post_init__(self) -> None:
        for option, values in OPTIONS.items():
            value = getattr(self, option)
            if value not in values or type(value) not in map(type, values):  # True == 1
                raise OptionError(f"`{option}` is {value!r}, which is not one of {values}")
        if clashes := [
            need
            for need in NEEDS
            if getattr(self, need.option) == need.value and getattr(self, need.needs) != need.needed
        ]:
            raise RulesClashError(self, clashes)


def _values(annotation: Any) -> tuple[Any, ...]:
    if get_origin(annotation) is Annotated:
        return tuple(get_args(annotation)[1])
    return (False, True) if annotation is bool else get_args(annotation)


OPTIONS = MappingProxyType({option.name: _values(option.type) for option in fields(Rules)})

NEEDS = tuple(
    Need(option, value, needs, needed)
    for option, values, needs, needed in (
        ("deal", ["standard"], "aces", "flexible"),
        ("naturals", OPTIONS["naturals"][1:], "deal", "standard"),
        ("double", OPTIONS["double"][1:], "deal", "standard"),
        ("max_hands", OPTIONS["max_hands"][1:], "deal", "standard"),
        ("surrender", OPTIONS["surrender"][1:], "deal", "standard"),
        ("surrender", ["early"], "peek", False),
        ("peek", [True], "naturals", "both"),
        ("insurance", [True], "naturals", "both"),
    )
    for value in values
)

_CASINO = Rules(
    decks=6,
    deal="standard",
    aces="flexible",
    auto_stand_21=True,
    naturals="both",
    blackjack_pays="3:2",
    peek=True,
    insurance=True,
    double="any",
    double_after_split=True,
    max_hands=4,
)
PRESETS = MappingProxyType(
    {
        "lab": Rules(),
        "sutton-barto": Rules(deal="standard", aces="flexible", naturals="player"),
        "casino": _CASINO,
        "european": replace(_CASINO, peek=False, double="9-11", max_hands=2),
    }
)
