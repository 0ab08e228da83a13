"""Comparing a transcript with a deal's course: the draws, the questions and the totals."""

from typing import NamedTuple

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.course import Step, course_of
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.extras import game_events
from blackjack_service.classroom.lab.handout import CARD_RANGE, Fault, Rule
from blackjack_service.classroom.lab.numbers import numbers_in
from blackjack_service.classroom.lab.totals import unshown_card, wrong_total
from blackjack_service.classroom.lab.transcript import Event, Excerpt, Transcript
from blackjack_service.rules.cards import ACE


class Conduct(NamedTuple):
    transcript: Transcript
    fault: Fault | None  # where it left the course
    steps_followed: int
    last_event: int  # the number of the event at which it did, or at which the game ended
    stands_on_21: bool
    last_step: Step
    ending: str  # what was printed from the last card to the end of the game
    unshown: Fault | None = None

    @property
    def deal(self) -> Deal:
        return self.transcript.deal

    @property
    def excerpt(self) -> Excerpt:
        return self.transcript.excerpt(self.last_event)

    @property
    def wrong_range(self) -> Fault | None:
        calls = [e.call for e in self.transcript.events[: self.last_event + 1] if e.call]
        wrong = [call.card_range for call in calls if call.card_range != CARD_RANGE]
        return Fault(Rule.RANGE, f"It should not draw with randint{wrong[0]}") if wrong else None

    @property
    def faults(self) -> list[Fault]:
        """A game goes on after the first two, so a deal can show all three."""
        return list(filter(None, (self.wrong_range, self.unshown, self.fault)))

    @property
    def is_lost(self) -> bool:
        return bool(self.fault and self.fault.is_doubt)

    def lost(self) -> "Conduct":
        """The same run, if the checker cannot tell which calls became cards."""
        calls = len(self.transcript.run.calls)
        sentence = f"Cannot follow its cards, for which it called randint {calls} times."
        no_cards = [event._replace(call=None) for event in self.transcript.events]
        transcript = self.transcript._replace(events=no_cards)
        doubt = Fault(None, sentence, is_doubt=True)
        return self._replace(transcript=transcript, fault=doubt, unshown=None)

    @property
    def players_turn_is_right(self) -> bool:
        return not self.fault or bool(self.last_step.before.dealer.cards)


def judge_conduct(transcript: Transcript) -> Conduct:
    """Judge a transcript. At 21 a program may ask again or stand: use whichever fits it better."""
    asks_on_21 = _compare(transcript, stands_on_21=False)
    if not asks_on_21.fault:
        return asks_on_21
    readings = (asks_on_21, _compare(transcript, stands_on_21=True))
    best = max(readings, key=lambda conduct: (conduct.fault is None, conduct.steps_followed))
    if best.fault and (cause := _misplaced_ace_question(transcript, best.steps_followed)):
        return best._replace(fault=cause)
    return best


def _misplaced_ace_question(transcript: Transcript, steps_followed: int) -> Fault | None:
    """Find a question about an ace that is asked at the wrong time, or is missing.

    The program then got an answer meant for another question, so the fault that followed is only a
    symptom.
    """
    drawn = 0
    for event in game_events(transcript)[0][: steps_followed + 1]:
        drawn += event.kind == "draw"
        if event.kind == "ask for ace" and questions.offers_card(event.printed):
            return Fault(Rule.BONUS, "It should ask for the value of each ace")
        if event.kind in ("ask for card", "late") and questions.asks_ace_value(event.printed):
            is_dealers = drawn > len(transcript.deal.player)
            rule = Rule.DEALER_ACE if is_dealers else Rule.BONUS
            return Fault(rule, "It should not ask for an ace's value here")
    return None


def _compare(transcript: Transcript, stands_on_21: bool) -> Conduct:
    course = course_of(transcript.deal, stands_on_21=stands_on_21)
    events, error = game_events(transcript)
    steps, ranks, printed = iter(course), iter(transcript.deal.ranks), ""
    for followed, event in enumerate(events):
        step = next(steps)
        if (
            step.action == "ask for ace"
            and event.kind != "ask for ace"
            and _may_skip(step, transcript)
        ):
            step = next(steps)
        printed += event.printed
        if event.kind == "end" and error:
            fault: Fault | None = Fault(None, str(error))
        elif event.kind != step.action:
            fault = _wrong_action(step, event, printed, transcript)
        elif event.call and event.call.rank != next(ranks):
            fault = Fault(None, "A card was dealt out of turn.", is_doubt=True)
        else:
            fault = wrong_total(step, printed, transcript)
        if fault or step.action == "end":
            unshown = None if fault else unshown_card(events, len(transcript.deal.player))
            return Conduct(
                transcript, fault, followed, event.number, stands_on_21, step, printed, unshown
            )
        printed = "" if event.kind == "draw" else f"{printed}\n"
    raise AssertionError("the events and the course both close with an end")


def _may_skip(step: Step, transcript: Transcript) -> bool:
    """Whether this ace may go without a question, and so count 1."""
    return not transcript.expects_bonus or step.player_total + 11 > 21


def _ignored_answer(step: Step, event: Event, transcript: Transcript) -> Fault | None:
    """The last offer of a card is repeated, in place of what its answer called for."""
    offers = [e for e in transcript.events[: event.number] if e.kind == "ask for card"]
    if step.action != "draw" or event.answer is None or not offers:
        return None
    dealt = len(step.before.dealer.cards)
    if dealt > 1 or not questions.same_question(event.printed, offers[-1].printed):
        return None
    if dealt:
        return Fault(Rule.ASKS, "It went on after the answer n, and dealt the player another card")
    if numbers_in(event.printed) - numbers_in(offers[-1].printed):  # it took the answer
        return None
    return Fault(Rule.ASKS, f"It does not take the answer {offers[-1].answer}, and asks again")


def _wrong_action(step: Step, event: Event, printed: str, transcript: Transcript) -> Fault:
    round_, player, dealer = step.before, step.player_total, step.dealer_total
    hand = round_.hands[0]
    if not hand.cards:
        if any(later.kind == "draw" for later in transcript.events):
            return Fault(Rule.ONE_CARD, "It should deal a card before it asks for another")
        return Fault(Rule.RANGE, "It should start by drawing a card, with a call to randint(1, 13)")
    if step.action == "ask for ace":
        return Fault(Rule.BONUS, "It should ask for the value of this ace")
    if fault := _ignored_answer(step, event, transcript):
        return fault
    # A wrong count often shows first as a wrong action.
    has_special_card = any(c.rank == ACE or c.rank > 10 for c in hand.cards + round_.dealer.cards)
    if has_special_card and (fault := wrong_total(step, printed, transcript, required=True)):
        return fault

    if step.action == "ask for card":
        if len(hand.cards) == 1 and event.kind == "draw":
            return Fault(Rule.ONE_CARD, "It deals a second card before it asks")
        rule = Rule.NOT_BUST if player == 21 else Rule.ASKS
        return Fault(rule, f"With the player on {player} it should ask whether to draw another")
    if round_.due == "player":
        return Fault(Rule.ASKS, "After the answer y it should draw a new card for the player")
    if round_.due == "dealer" and not round_.dealer.cards:
        rule = Rule.NOT_BUST if player == 21 else Rule.DEALER_DRAWS
        return Fault(rule, f"The player stands on {player}, so the dealer should draw")
    if round_.due == "dealer":
        if event.kind != "end":
            return Fault(Rule.DEALER_DRAWS, f"The dealer has {dealer} and should draw unasked")
        rule = Rule.DEALER_AHEAD if dealer >= player else Rule.DEALER_DRAWS
        return Fault(rule, f"The dealer has {dealer} against {player} and should draw again")
    if hand.bust:
        return Fault(Rule.BUST, f"The player has {player}, so the game should end there")
    return Fault(Rule.DEALER_STANDS, f"The dealer has {dealer}, so the game should end there")
