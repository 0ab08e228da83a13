"""The options of a table. A variant of the game is one value of `Rules`."""

from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

Aces = Literal["chosen", "flexible", "low"]


class RulesClashError(ValueError):
    """Options that cannot hold together."""


@dataclass(frozen=True, slots=True)
class Rules:
    """The defaults are the lab game, and a new option's default must leave every game as it is."""

    decks: int | None = None
    deal: Literal["one_card", "standard"] = "one_card"
    aces: Aces = "chosen"
    ties: Literal["push", "dealer_unless_21", "dealer"] = "push"
    dealer_hits_soft_17: bool = False
    auto_stand_21: bool = False
    naturals: Literal["none", "player", "both"] = "none"
    blackjack_pays: Literal["1:1", "6:5", "3:2", "2:1"] = "1:1"
    peek: bool = False
    insurance: bool = False
    double: Literal["none", "any", "9-11", "10-11"] = "none"
    double_after_split: bool = False
    max_hands: int = 1
    resplit_aces: bool = False
    hit_split_aces: bool = False
    surrender: Literal["none", "late"] = "none"

    def __post_init__(self) -> None:
        clashes = [
            f"`{option}: {self._spell(option)}` needs `{other}: {needed}`, "
            f"but `{other}` is {self._spell(other)}"
            for option, harmless, other, needed in _NEEDS
            if getattr(self, option) != harmless and getattr(self, other) != needed
        ]
        if clashes:
            raise RulesClashError("; ".join(clashes))

    def _spell(self, option: str) -> str:
        return str(getattr(self, option)).lower()


# An option, its one value that needs nothing, and what every other value needs.
_NEEDS = (
    ("deal", "one_card", "aces", "flexible"),
    ("naturals", "none", "deal", "standard"),
    ("double", "none", "deal", "standard"),
    ("max_hands", 1, "deal", "standard"),
    ("surrender", "none", "deal", "standard"),
    ("peek", False, "naturals", "both"),
    ("insurance", False, "naturals", "both"),
)

PRESETS = MappingProxyType(
    {
        "lab": Rules(),
        "sutton-barto": Rules(deal="standard", aces="flexible", naturals="player"),
        "casino": Rules(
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
        ),
    }
)
