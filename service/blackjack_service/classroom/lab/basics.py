"""Naming the cause when the first deal goes wrong.

That deal has only low cards and no close decision. So its fault is nearly always one of a few
slips, each of which shows first as something else.
"""

import re
from itertools import accumulate, pairwise

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.conduct import Conduct
from blackjack_service.classroom.lab.handout import CARD_RANGE, Fault, Rule
from blackjack_service.classroom.lab.numbers import numbers_in, shows
from blackjack_service.classroom.lab.runs import MAX_CALLS, Answer, Moment
from blackjack_service.classroom.lab.totals import total_fault
from blackjack_service.classroom.lab.tracing import Record, repeat
from blackjack_service.classroom.lab.transcript import Event


def explain_first_deal(conduct: Conduct, record: Record) -> Conduct:
    if not conduct.fault or conduct.fault.is_doubt:
        return conduct
    if not any(event.call for event in conduct.transcript.events):
        return _without_cards(conduct)
    if not conduct.fault.rule:
        return conduct
    if _has_number_that_is_no_card(conduct):
        return conduct.lost()
    if hidden := _counts_a_hidden_card(conduct):
        return hidden
    fault = (
        _takes_y_for_n(conduct, record)
        or _dealer_draws_another_way(conduct)
        or _loses_dealers_total(conduct)
    )
    return conduct._replace(fault=fault or conduct.fault)


def _without_cards(conduct: Conduct) -> Conduct:
    """Its questions were answered by guessing, so the report stops at the first that matters."""
    run = conduct.transcript.run
    if len(run.calls) == MAX_CALLS:
        return conduct.lost()
    if run.other_calls:
        return conduct._replace(
            fault=_other_way([name for _, name in run.other_calls]),
            last_event=run.other_calls[0][0].answered,
        )
    if conduct.transcript.events[conduct.last_event].kind != "end":  # it offers a card
        return conduct
    if not (run.calls or run.answers or run.error) and not "".join(run.printed).strip():
        sentence = "It ends without printing anything. Is its main function called?"
        return conduct._replace(fault=Fault(None, sentence))
    if run.calls and not run.error:
        return conduct._replace(fault=Fault(Rule.SHOWN, "It draws a card, but shows none"))
    if run.answers and not run.calls and (not run.error or "ValueError" in str(run.error)):
        sentence = "No answer that was tried got it to call randint(1, 13). Run it yourself."
        return conduct._replace(fault=Fault(None, sentence, is_doubt=True), last_event=0)
    return conduct


def _other_way(names: list[str]) -> Fault:
    used = " and ".join(f"random.{name}" for name in dict.fromkeys(names))
    return Fault(Rule.RANGE, f"It uses {used}, and the handout asks for randint(1, 13)")


def _has_number_that_is_no_card(conduct: Conduct) -> bool:
    """Beside calls with the right range, one with another range may only choose a message."""
    printed = "\n".join(conduct.transcript.run.printed)
    calls = [event.call for event in conduct.transcript.events if event.call]
    others = [call for call in calls if call.card_range != CARD_RANGE]
    return 0 < len(others) < len(calls) and not shows(printed, others[0].rank)


def _takes_y_for_n(conduct: Conduct, record: Record) -> Fault | None:
    """After y it does not ask again. See what it does after n."""
    run = conduct.transcript.run
    if not run.offers or conduct.steps_followed < 2:
        return None
    first = run.offers[0]
    later = run.printed[first + 1 : -1]
    if any(questions.same_question(run.printed[first], printed) for printed in later):
        return None
    after_n = repeat(run, run.ranks, [*run.answers[:first], Answer("ask for card", "n")], record)
    if after_n.answers[first + 1 :] and questions.same_question(
        run.printed[first], after_n.printed[first + 1]
    ):
        return Fault(Rule.ASKS, "It does not take the answer y, but goes on after n")
    replies = ["".join(each.printed[first + 1 : first + 2]) for each in (run, after_n)]
    if len({re.sub(r"\b[yn]\b", "", reply, flags=re.I) for reply in replies}) > 1:
        return None
    return Fault(Rule.ASKS, "It does not take the answer y, and does the same as after n")


def _dealer_draws_another_way(conduct: Conduct) -> Fault | None:
    run, before = conduct.transcript.run, conduct.last_step.before
    stood = [Moment(n + 1) for n, a in enumerate(run.answers) if a == Answer("ask for card", "n")]
    if not stood or before.due != "dealer" or before.dealer.cards:
        return None
    names = [name for moment, name in run.other_calls if moment >= stood[0]]
    return _other_way(names) if names else None


def _counts_a_hidden_card(conduct: Conduct) -> Conduct | None:
    """It draws twice for one card, and shows only one of the two."""
    is_dealers = bool(conduct.last_step.before.dealer.cards)
    turn = _turn(conduct, is_dealers)
    printed = "\n".join(event.printed for event in turn)
    for first, second in pairwise(turn):
        if first.call and second.call:
            hidden = [c.rank for c in (first.call, second.call) if not shows(printed, c.rank)]
            if len(hidden) == 1:
                owner = "dealer" if is_dealers else "player"
                sentence = (
                    f"The {owner}'s total is wrong, since it counts a {hidden[0]} that is not shown"
                )
                return conduct._replace(fault=Fault(Rule.SUM, sentence), last_event=second.number)
    return None


def _loses_dealers_total(conduct: Conduct) -> Fault | None:
    """It prints none of the totals that the dealer's cards make, so it draws for too long."""
    if len(conduct.last_step.before.dealer.cards) < 2:
        return None
    turn = _turn(conduct, is_dealers=True)
    totals = list(accumulate(event.call.rank for event in turn if event.call))
    if numbers_in("\n".join(event.printed for event in turn)) & set(totals[1:]):
        return None
    return total_fault(Rule.SUM, "dealer", conduct.last_step.dealer_total)


def _turn(conduct: Conduct, is_dealers: bool) -> list[Event]:
    """The events after the player's n, or those up to it."""
    events = conduct.transcript.events
    stood = next((e for e in events if (e.kind, e.answer) == ("ask for card", "n")), events[-1])
    return events[stood.number + 1 :] if is_dealers else events[: stood.number + 1]
