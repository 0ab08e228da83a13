"""Checking that a program shows its cards, and prints their totals."""

import re

from blackjack_service.classroom.lab.course import Step
from blackjack_service.classroom.lab.handout import Fault, Rule
from blackjack_service.classroom.lab.numbers import numbers_in, shows
from blackjack_service.classroom.lab.transcript import Event, Transcript

_STATED_TOTAL = re.compile(
    r"\b(?:total|value|score|sum|points|hand|have|has|with|at)\b[a-z :=]{0,12}(\d\d)\b"
    r"(?! ?(?:chips|coins|credits|dollars|tokens|%))"
)
_SAMPLE_DEALER_LINE = re.compile(r"dealer\W?s value is\W*(\d{1,9})\W+you have\W*(\d{1,9})")
_NUMBERS_IN_RULES = {11, 16, 17, 21}


def wrong_total(
    step: Step, printed: str, transcript: Transcript, *, required: bool = False
) -> Fault | None:
    """Checks what was printed since the last card against the total of the hand that took it."""
    player, dealer = step.before.hands[0], step.before.dealer
    hand, owner = (dealer, "dealer") if dealer.cards else (player, "player")
    if step.action == "ask for ace" or not hand.cards or (hand is player and len(hand.cards) < 2):
        return None
    rule, text = transcript.deal.counting, printed.lower()
    fault = total_fault(rule, owner, hand.total)

    if stated := [tuple(map(int, pair)) for pair in _SAMPLE_DEALER_LINE.findall(text)]:
        # An ace may fall to 1 only after that line.
        before_fall = (
            dealer.total + 10 if 1 in dealer.values and dealer.total in numbers_in(text) else None
        )
        if dealer.cards and all(total not in (dealer.total, before_fall) for total, _ in stated):
            return fault
        if all(total != player.total for _, total in stated):
            return total_fault(rule, "player", player.total)
    if hand.total in numbers_in(text):
        return None
    # "Bust!" or "Blackjack!" may replace a total, and the dealer's may wait for the last card.
    required |= hand.total < 21 and step.action in ("ask for card", "end")
    explained = _NUMBERS_IN_RULES | {player.total, hand.total - hand.values[-1]}
    explained |= {number for card in hand.cards for number in (card.rank, card.value)}
    if required or set(map(int, _STATED_TOTAL.findall(text))) - explained:
        return fault
    return None


def total_fault(rule: Rule, owner: str, total: int) -> Fault:
    return Fault(rule, f"The {owner}'s total is wrong or missing, and should be {total}")


def unshown_card(events: list[Event], held: int) -> Fault | None:
    """The player's cards must be shown before the next offer, and the dealer's by the end."""
    draws = [(at, event.call.rank) for at, event in enumerate(events) if event.call]
    for place, (at, rank) in enumerate(draws):
        printed = ""
        for event in events[at + 1 :]:
            printed += f"{event.printed}\n"
            if event.kind == "ask for card":
                break
        if not shows(printed, rank):
            owner = "player" if place < held else "dealer"
            return Fault(Rule.SHOWN, f"It counts the {owner}'s {rank}, but does not show that card")
    return None
