"""The handout's rules, as a student is told them. The core, not this file, decides each deal."""

from enum import StrEnum
from typing import NamedTuple

CARD_RANGE = (1, 13)


class Rule(StrEnum):
    """Reports use each name in lower case, so the names are fixed."""

    RANGE = "each card is random.randint(1, 13)"
    SHOWN = "every card is shown as it is dealt"
    SUM = "ranks 1 to 10 count their number, and the total is printed after each card"
    FACES = "ranks 11 to 13 count 10"
    ONE_CARD = "the player starts with one card, and the dealer with none"
    ASKS = "the player is asked after each card, and answers y or n"
    BUST = "over 21 the player loses at once, and the dealer draws nothing"
    NOT_BUST = "21 is not over 21, and the dealer still draws"
    DEALER_DRAWS = "after the player's n, the dealer draws until the total is 17 or more"
    DEALER_AHEAD = (
        "the dealer may not stop under 17, even when level or ahead "
        "(this outright rule overrides the handout's later list)"
    )
    DEALER_STANDS = (
        "the dealer stands on every 17 or more, even with an ace or when behind "
        "(this outright rule overrides the handout's later list)"
    )
    DEALER_ACE = "the dealer's ace counts 11 if that does not take the total over 21, and else 1"
    DEALER_ACE_LATER = (
        "when a later card takes a dealer with an 11 over 21, either the dealer always busts, "
        "or that ace always falls to 1 and the dealer draws on"
    )
    DEALER_BUST = "a dealer over 21 loses"
    HIGHER_WINS = "when neither is over 21, the higher total wins"
    TIES = "equal totals all tie, or else the dealer wins them except at 21"
    PLAYER_ACE = "the player's ace counts 1, unless the player is asked and chooses 11"
    BONUS = "the player chooses 1 or 11 for each ace as it is dealt, and cannot change it"

    @property
    def key(self) -> str:
        return self.name.lower()

    @property
    def summary(self) -> str:
        return self.partition(" (this outright")[0]


class Fault(NamedTuple):
    rule: Rule | None  # None for a crash or a broken limit
    expected: str  # what should have happened
    is_doubt: bool = False  # the program may be right, and a person must look

    @property
    def sentence(self) -> str:
        return f"{self.expected}: {self.rule}." if self.rule else self.expected
