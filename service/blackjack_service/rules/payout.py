"""Who wins, and how much. Money is counted in tenths of a first bet, so that sums are exact."""

from typing import Literal, NamedTuple

from blackjack_service.rules.hand import Hand
from blackjack_service.rules.options import Rules

BET = 10
INSURANCE_STAKE = BET // 2
_NATURAL_PAYS = {"1:1": 10, "6:5": 12, "3:2": 15, "2:1": 20}


class Settlement(NamedTuple):
    outcome: Literal["win", "lose", "push", "bust", "blackjack", "surrender"]
    tenths: int


def is_natural(rules: Rules, hand: Hand) -> bool:
    return rules.naturals != "none" and hand.is_dealt_21 and hand.ending != "surrender"


def needs_dealer(rules: Rules, hand: Hand) -> bool:
    """Whether a played hand is still standing against the dealer's total."""
    return not (hand.bust or hand.ending == "surrender" or is_natural(rules, hand))


def settle(rules: Rules, hand: Hand, dealer: Hand) -> Settlement:
    stake = hand.stake * BET
    if hand.bust:
        return Settlement("bust", -stake)
    if is_natural(rules, hand):
        if dealer.is_dealt_21:
            return _tie(rules, 21, stake)
        return Settlement("blackjack", _NATURAL_PAYS[rules.blackjack_pays])
    dealer_natural = rules.naturals == "both" and dealer.is_dealt_21
    if hand.ending == "surrender" and (rules.surrender == "early" or not dealer_natural):
        return Settlement("surrender", -stake // 2)
    if dealer_natural:
        return Settlement("lose", -stake)
    if dealer.bust or hand.total > dealer.total:
        return Settlement("win", stake)
    if hand.total < dealer.total:
        return Settlement("lose", -stake)
    return _tie(rules, hand.total, stake)


def _tie(rules: Rules, total: int, stake: int) -> Settlement:
    if rules.ties == "push" or (rules.ties == "dealer_unless_21" and total == 21):
        return Settlement("push", 0)
    return Settlement("lose", -stake)


def settle_insurance(dealer_has_natural: bool) -> int:
    return 2 * INSURANCE_STAKE if dealer_has_natural else -INSURANCE_STAKE
