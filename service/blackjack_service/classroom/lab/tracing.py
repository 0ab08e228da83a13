"""Following where each call of `randint` goes, without reading the program's wording.

A program may draw a card long before it deals it, or never use it. So the run is repeated with one
call's rank changed. Where the output first differs is where that card is dealt, and a call that
changes nothing is not a card.
"""

import re
from collections.abc import Callable, Iterable
from os.path import commonprefix
from typing import NamedTuple

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.numbers import shows
from blackjack_service.classroom.lab.runs import MAX_CALLS, Answer, Answerer, Moment, Run

_SPARE_RANK = 2  # for calls that the deal does not need; so low that a game goes on
_MAX_CARDS = 16  # more than any deal has

Record = Callable[[bytes, Answerer], Run]


class Card(NamedTuple):
    call: int  # its number among the run's calls
    seen: Moment | None = None  # where it first affects the output, if that was traced


class Plan(NamedTuple):
    """Which calls are expected to become a deal's cards."""

    calls: tuple[int, ...] = tuple(range(_MAX_CARDS))  # in the order of the cards
    late_openings: int = 0  # opening questions that come after the first call

    def ranks(self, deal: Deal) -> bytes:
        planned = dict(zip(self.calls, deal.ranks, strict=False))
        return bytes([planned.get(call, _SPARE_RANK) for call in range(MAX_CALLS)])

    def corrected(self, deal: Deal, run: Run, cards: list[Card]) -> "Plan":
        """The plan that a traced run suggests. It is this one if the run kept to it."""
        if _asks_before_any_card(run, cards):
            return self._replace(late_openings=self.late_openings + 1)
        calls, needed = [card.call for card in cards], min(len(cards), len(deal.ranks))
        if tuple(calls[:needed]) == self.calls[:needed]:
            return self
        return self._replace(calls=_continued(calls))


def planned_cards(deal: Deal, plan: Plan, run: Run, record: Record) -> list[Card]:
    """The cards if the run kept to the plan, and one more if any other call has an effect."""
    planned = [call for call in plan.calls[: len(deal.ranks)] if call < len(run.calls)]
    others = [call for call in range(len(run.calls)) if call not in planned]
    hangs = run.error and run.error.cause in ("time", "lost")  # too slow to repeat
    seen = _first_effect(run, others, record) if others and not hangs else None
    return [*map(Card, planned), *([Card(others[0], seen)] if seen else [])]


def traced_cards(run: Run, record: Record) -> list[Card] | None:
    """The cards, in the order in which they appear. None if the run cannot be repeated."""
    if run.calls and _first_effect(run, [], record):
        return None
    cards: list[tuple[Moment, int]] = []
    for call in range(len(run.calls)):
        if len(cards) < _MAX_CARDS and (seen := _first_effect(run, [call], record)):
            cards.append((_place_of(run, call, seen), call))
    cards.sort()
    # A first card that is never shown affects only a later total.
    offers = run.offers
    early = [card for card in cards if offers and run.calls[card[1]].moment.answered <= offers[0]]
    return [Card(call, seen) for seen, call in dict.fromkeys([*early[:1], *cards])]


def repeat(run: Run, ranks: bytes, answers: list[Answer], record: Record) -> Run:
    """Run it with these ranks and answers, for only as long as it prints the same."""

    def answer(again: Run) -> Answer | None:
        asked = len(again.answers)
        goes_on = asked < len(answers) and again.printed[asked] == run.printed[asked]
        return answers[asked] if goes_on and answers[asked] != Answer("late", "") else None

    return record(ranks, answer)


def _first_effect(run: Run, calls: Iterable[int], record: Record) -> Moment | None:
    ranks = bytearray(run.ranks)
    for call in calls:
        ranks[call] = 9 if ranks[call] <= 5 else 2
    again = repeat(run, bytes(ranks), run.answers, record)
    for answered, (before, after) in enumerate(zip(run.printed, again.printed, strict=False)):
        if before != after:
            # From the start of the word, so that two cards in one total keep their order.
            same = commonprefix([before, after])  # noqa: RUF071  these are not paths
            return Moment(answered, len(re.sub(r"\w{1,30}\Z", "", same)))
    if (len(again.calls), len(again.printed)) != (len(run.calls), len(run.printed)):
        return Moment(len(run.answers), len(run.printed[-1].rstrip()))
    return None


def _place_of(run: Run, call: int, seen: Moment) -> Moment:
    """Within a line, only cards that are shown have an order. The rest go by their calls."""
    word = "".join(run.printed[seen.answered][seen.offset :].split(maxsplit=1)[:1])
    return seen if shows(word, run.calls[call].rank) else run.line_start(seen)


def _asks_before_any_card(run: Run, cards: list[Card]) -> bool:
    """Whether what was taken for the first question of the game is only an opening one."""
    if not run.offers or questions.offers_card(run.printed[run.offers[0]]):
        return False
    return not any(card.seen and card.seen.answered <= run.offers[0] for card in cards)


def _continued(calls: list[int]) -> tuple[int, ...]:
    """Evenly spaced calls go on in the same way, as when a list is dealt from its end."""
    last, step = max(calls), 1
    if len(calls) > 2 and calls[-1] - calls[-2] == calls[-2] - calls[-3]:
        last, step = calls[-1], calls[-1] - calls[-2]
    following = [last + step * n for n in range(1, _MAX_CARDS)]
    return tuple(dict.fromkeys([*calls, *(call for call in following if call >= 0)]))
