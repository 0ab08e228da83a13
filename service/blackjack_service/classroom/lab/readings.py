"""Finding how a program reads what the handout leaves open."""

import re

from blackjack_service.classroom.lab import deals
from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.course import Ties, course_of
from blackjack_service.classroom.lab.deals import SOFT_DEALS, Deal
from blackjack_service.classroom.lab.numbers import numbers_in
from blackjack_service.classroom.lab.trials import Trials

TIE_READINGS: dict[Ties, str] = {
    "push": "all tie",
    "dealer_unless_21": "dealer wins except at 21",
}


def play_soft_deals(trials: Trials) -> list[Conduct]:
    """The first deal shows whether the dealer's 11 falls to 1. The others must agree with it."""
    first = SOFT_DEALS[0]
    staying = trials.play(_if_ace_stays(first), None)
    falls = staying.fault or course_of(first)[-2].dealer_total in numbers_in(staying.ending)
    return [trials.play(deal if falls else _if_ace_stays(deal), None) for deal in SOFT_DEALS]


def _if_ace_stays(deal: Deal) -> Deal:
    staying = deal._replace(ace_falls=False)
    return staying._replace(dealer=deal.dealer[: len(course_of(staying)[-1].before.dealer.cards)])


def readings_of(
    trials: Trials, conducts: list[Conduct], ties: Ties, *, has_bonus: bool
) -> dict[str, str]:
    by_deal = {conduct.deal: conduct for conduct in conducts}
    readings = {
        "equal totals": TIE_READINGS[ties],
        "dealer's 11": "falls to 1" if SOFT_DEALS[0] in by_deal else "stays 11",
        "player's 21": "stands" if by_deal[deals.PLAYER_21].stands_on_21 else "asked again",
        "face cards": _face_card_reading(by_deal[deals.QUEEN]),
    }
    if has_bonus:
        asked = trials.attempt(deals.BUSTING_ACE, None).fault
        readings["ace whose 11 busts"] = "asked about" if asked else "counts 1"
    return readings


def _face_card_reading(conduct: Conduct) -> str:
    """The queen is the deal's second card, and its only 12."""
    events = conduct.transcript.events
    draws = [event.number for event in events if event.kind == "draw"]
    after_queen = "".join(event.printed for event in events[draws[1] + 1 : draws[2] + 1])
    if re.search(r"\b(queen|q)\b(?! to| for)", after_queen, re.I):
        return "by name"
    return "by rank" if re.search(r"\b12\b", after_queen) else "by value"
