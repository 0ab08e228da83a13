"""Who wins, why, and how much. Money is in tenths of a first bet, so that sums are exact."""

from typing import Literal, NamedTuple

from blackjack_service.rules.hand import Hand
from blackjack_service.rules.options import Rules

BET = 10
INSURANCE_STAKE = BET // 2
_NATURAL_PAYS = {"1:1": 10, "6:5": 12, "3:2": 15, "2:1": 20}

Reason = Literal[
    "bust",
    "natural",
    "both_naturals",
    "dealer_natural",
    "surrender",
    "surrender_too_late",
    "charlie",
    "dealer_bust",
    "higher_total",
    "lower_total",
    "equal_totals",
]


class Settlement(NamedTuple):
    outcome: Literal["win", "lose", "push", "bust", "blackjack", "surrender"]
    tenths: int
    reason: Reason


def is_natural(rules: Rules, hand: Hand) -> bool:
    return rules.naturals != "none" and hand.is_dealt_21 and hand.ending != "surrender"


def cards_to_charlie(rules: Rules, hand: Hand) -> int | None:
    """How many more cards would make a Charlie. None if the rules have no Charlie."""
    return None if rules.charlie is None else rules.charlie - len(hand.cards)


def is_charlie(rules: Rules, hand: Hand) -> bool:
    return len(hand.cards) == rules.charlie and not hand.bust and not hand.awaits_ace


def needs_dealer(rules: Rules, hand: Hand) -> bool:
    """Whether a played hand is still standing against the dealer's total."""
    if hand.bust or hand.ending == "surrender":
        return False
    if is_natural(rules, hand):
        return rules.naturals == "unless_tied"
    return not is_charlie(rules, hand)


def settle(rules: Rules, hand: Hand, dealer: Hand) -> Settlement:
    stake = hand.stake * BET
    if hand.bust:
        return Settlement("bust", -stake, "bust")
    if is_natural(rules, hand):
        if rules.naturals == "unless_tied" and dealer.total == 21:
            return _tie(rules, 21, stake, "equal_totals")
        if dealer.is_dealt_21:
            return _tie(rules, 21, stake, "both_naturals")
        return Settlement("blackjack", _NATURAL_PAYS[rules.blackjack_pays], "natural")
    dealer_natural = rules.naturals == "both" and dealer.is_dealt_21
    if hand.ending == "surrender":
        if dealer_natural and rules.surrender == "late":
            return Settlement("lose", -stake, "surrender_too_late")
        return Settlement("surrender", -stake // 2, "surrender")
    if dealer_natural:
        return Settlement("lose", -stake, "dealer_natural")
    if is_charlie(rules, hand):
        return Settlement("win", stake, "charlie")
    if dealer.bust:
        return Settlement("win", stake, "dealer_bust")
    if hand.total > dealer.total:
        return Settlement("win", stake, "higher_total")
    if hand.total < dealer.total:
        return Settlement("lose", -stake, "lower_total")
    return _tie(rules, hand.total, stake, "equal_totals")


def _tie(rules: Rules, total: int, stake: int, reason: Reason) -> Settlement:
    if rules.ties == "push" or (rules.ties == "dealer_unless_21" and total == 21):
        return Settlement("push", 0, reason)
    return Settlement("lose", -stake, reason)


def settle_insurance(dealer_has_natural: bool) -> int:
    return 2 * INSURANCE_STAKE if dealer_has_natural else -INSURANCE_STAKE
