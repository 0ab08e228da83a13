"""A run as a series of events: its questions, and each card at the point where it is dealt."""

from itertools import accumulate
from typing import Literal, NamedTuple

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.runs import Call, Moment, Question, Run
from blackjack_service.classroom.lab.tracing import Card

Kind = Question | Literal["draw", "end"]


class Event(NamedTuple):
    number: int  # its place in the transcript
    kind: Kind
    printed: str  # since the event before
    answer: str | None = None
    call: Call | None = None  # that of a draw


class Excerpt(NamedTuple):
    """The part of a transcript that a report shows."""

    ranks: list[int]
    text: str  # as it would look in a terminal


class Transcript(NamedTuple):
    deal: Deal
    expects_bonus: bool
    events: list[Event]
    run: Run

    def excerpt(self, last: int) -> Excerpt:
        """Up to this event. A card comes with what it prints, and a question without its answer."""
        last %= len(self.events)
        if self.events[last].call and (
            self.events[last + 1].printed or not self.events[last + 1].call
        ):
            last += 1
        *earlier, final = self.events[: last + 1]
        text = ""
        for event, following in zip(earlier, self.events[1:], strict=False):
            if not _is_refused_guess(event, following):
                text += (
                    event.printed if event.answer is None else f"{event.printed}{event.answer}\n"
                )
        return Excerpt([event.call.rank for event in earlier if event.call], text + final.printed)


def _is_refused_guess(event: Event, following: Event) -> bool:
    is_repeated = questions.last_line(event.printed) == questions.last_line(following.printed)
    return event.kind == following.kind == "opening" and is_repeated


def transcript_of(deal: Deal, run: Run, cards: list[Card], *, expects_bonus: bool) -> Transcript:
    moments = accumulate((_when_dealt(deal, run, n, card) for n, card in enumerate(cards)), max)
    draws = list(zip(moments, (run.calls[card.call] for card in cards), strict=True))
    if cards and cards[-1].seen and not cards[0].seen:  # a card outside the plan comes when seen
        draws[-1] = run.line_start(cards[-1].seen), draws[-1][1]
        draws.sort(key=lambda draw: draw[0])
    endings: list[tuple[Kind, str | None]] = [*run.answers, ("end", None)]
    events, drawn = list[Event](), 0
    for answered, printed in enumerate(run.printed):
        start = 0
        for moment, call in draws:
            if moment.answered == answered:
                events.append(Event(len(events), "draw", printed[start : moment.offset], call=call))
                start, drawn = moment.offset, drawn + 1
        kind, answer = endings[answered]
        if kind == "ask for card" and drawn > len(deal.player):  # it stood on 21 without asking
            kind = "late"
        events.append(Event(len(events), kind, printed[start:], answer))
    return Transcript(deal, expects_bonus, events, run)


def _when_dealt(deal: Deal, run: Run, place: int, card: Card) -> Moment:
    """A card that is drawn early is dealt when it is due, unless it is seen before then."""
    held = len(deal.player)
    if card.seen and place >= held:
        return run.line_start(card.seen)
    due = max(run.calls[card.call].moment, _when_due(run, min(place, held)))
    return min(due, run.line_start(card.seen)) if card.seen else due


def _when_due(run: Run, offers: int) -> Moment:
    """The moment at which so many offers of a card have been answered."""
    openings = [n for n, answer in enumerate(run.answers) if answer.question == "opening"]
    return Moment(max([-1, *openings, *run.offers[:offers]]) + 1)
