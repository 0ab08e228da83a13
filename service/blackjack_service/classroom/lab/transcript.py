"""Playing one deal with a program, and recording what it does."""

import re
from collections import Counter
from typing import Literal, NamedTuple

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.winners import read_winner
from blackjack_service.classroom.processes import Child, RunError
from blackjack_service.rules.cards import ACE

CARD_RANGE = (1, 13)
_MAX_EVENTS = 80
_MAX_LATE_QUESTIONS = 4
_TERMINAL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)")
_DRAW_MARK = re.compile(r"\x00draw (\d) (\d\d?)\x00")  # written by `child.program`

# An `opening` question comes before the first card, and an `extra` is a pause or the like. A `late`
# question comes once the player has nothing more to decide.
Kind = Literal["draw", "ask for card", "ask for ace", "opening", "extra", "late", "end"]


class Event(NamedTuple):
    kind: Kind
    printed: str  # since the event before
    answer: str | None = None
    card_range: tuple[int, int] = CARD_RANGE


class Transcript(NamedTuple):
    deal: Deal
    expects_bonus: bool
    events: list[Event]
    error: RunError | None

    @property
    def text(self) -> str:
        """As it would look in a terminal."""
        return "".join(
            event.printed if event.answer is None else f"{event.printed}{event.answer}\n"
            for event in self.events
        )


class AceAnswers(NamedTuple):
    """What to type at the first question after each of the player's aces."""

    for_1: str
    for_11: str
    most_asked: int | None = None  # no question is expected after this many aces


class _Player:
    def __init__(self, deal: Deal, ace_answers: AceAnswers | None) -> None:
        self._deal, self.drawn, self.late_questions = deal, 0, 0
        self._stood, self._holds_new_ace = False, False
        self._times_asked: Counter[str] = Counter()
        self._ace_answers: list[str] = []
        if ace_answers:
            values = deal.aces or [1] * deal.player.count(ACE)
            answers = [ace_answers.for_11 if v == 11 else ace_answers.for_1 for v in values]
            self._ace_answers = answers[: ace_answers.most_asked]

    def note_draw(self) -> None:
        self.drawn, self.late_questions = self.drawn + 1, 0
        self._holds_new_ace = self._deal.player[self.drawn - 1 : self.drawn] == (ACE,)

    def answer(self, printed: str) -> tuple[Kind, str]:
        if not self.drawn:
            return "opening", self._opening_answer(printed)
        self._stood |= self.drawn > len(self._deal.player)  # the program stood on 21 without asking
        if (answer := questions.answer_to_extra(printed, has_stood=self._stood)) is not None:
            return "extra", answer
        if self._holds_new_ace and self._ace_answers:
            self._holds_new_ace = False
            return "ask for ace", self._ace_answers.pop(0)
        cards_wanted = len(self._deal.player) - self.drawn
        busted = cards_wanted == 0 and not self._deal.dealer
        ended_early = questions.offers_new_game(printed) and read_winner(printed, "tie").claims
        if self._stood or busted or ended_early:
            self.late_questions += 1
            return "late", "n"
        self._stood = cards_wanted == 0
        return "ask for card", "n" if self._stood else "y"

    def _opening_answer(self, printed: str) -> str:
        """A question that is repeated gets the next likeliest answer."""
        answers, prompt = questions.opening_answers(printed), printed.strip().rpartition("\n")[2]
        self._times_asked[prompt] += 1
        return answers[(self._times_asked[prompt] - 1) % len(answers)]


def play_deal(child: Child, deal: Deal, ace_answers: AceAnswers | None) -> Transcript:
    player, events = _Player(deal, ace_answers), list[Event]()

    def record_draws() -> str:
        """Adds the draws since the last question, and returns what was printed after them."""
        *parts, rest = _DRAW_MARK.split(_TERMINAL_CODE.sub("", child.new_output()))
        for printed, low, high in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            events.append(Event("draw", printed, card_range=(int(low), int(high))))
            player.note_draw()
        return rest

    error = None
    child.start(bytes(deal.ranks))
    try:
        while child.receive() != ["exit"]:
            printed = record_draws()
            kind, answer = player.answer(printed)
            events.append(Event(kind, printed, answer))
            goes_on = len(events) < _MAX_EVENTS and player.late_questions < _MAX_LATE_QUESTIONS
            child.reply(answer if goes_on else None)
    except RunError as raised:
        error = raised
    ending = record_draws()
    return Transcript(deal, bool(ace_answers), [*events, Event("end", ending)], error)
