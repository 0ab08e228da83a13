"""Answering a program's questions in one deal."""

from collections import Counter
from typing import NamedTuple

from blackjack_service.classroom.lab import questions
from blackjack_service.classroom.lab.course import course_of
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.runs import Answer, Moment, Run
from blackjack_service.classroom.lab.tracing import Plan
from blackjack_service.classroom.lab.winners import read_winner
from blackjack_service.rules.cards import ACE

_MAX_QUESTIONS_AFTER_GAME = 4


class AceAnswers(NamedTuple):
    """What to type at the first question after each of the player's aces."""

    for_1: str
    for_11: str
    most_asked: int | None = None  # no question is expected after this many aces


class Player:
    """Counts the cards by its own answers, since a program may call `randint` at any time."""

    def __init__(self, deal: Deal, ace_answers: AceAnswers | None, plan: Plan) -> None:
        self._deal, self._plan, self._openings_left = deal, plan, plan.late_openings
        self._cards, self._stood, self._holds_new_ace = 1, False, deal.player[0] == ACE
        # A program may pause after each of the dealer's cards.
        self._late_left = len(deal.dealer) + _MAX_QUESTIONS_AFTER_GAME
        self._times_asked: Counter[str] = Counter()
        self._ace_answers: list[str] = []
        if ace_answers:
            values = deal.aces or [1] * deal.player.count(ACE)
            answers = [ace_answers.for_11 if v == 11 else ace_answers.for_1 for v in values]
            self._ace_answers = answers[: ace_answers.most_asked]

    def answer(self, run: Run) -> Answer | None:
        printed = run.printed[-1]
        if not run.calls:
            return self._opening_answer(printed)
        has_stood = self._stood or self._was_stood_on_21(run)
        if (text := questions.answer_to_extra(printed, has_stood=has_stood)) is not None:
            return Answer("extra", text)
        if self._openings_left:
            self._openings_left -= 1
            return self._opening_answer(printed)
        if self._holds_new_ace and self._ace_answers:
            self._holds_new_ace = False
            return Answer("ask for ace", self._ace_answers.pop(0))
        has_all = self._cards == len(self._deal.player)
        ended_early = questions.offers_new_game(printed) and read_winner(printed, "tie").claims
        if self._stood or (has_all and not self._deal.dealer) or ended_early:
            self._late_left -= 1
            return Answer("late", "n") if self._late_left else None
        if has_all:
            self._stood = True
            return Answer("ask for card", "n")
        self._holds_new_ace = self._deal.player[self._cards] == ACE
        self._cards += 1
        return Answer("ask for card", "y")

    def _was_stood_on_21(self, run: Run) -> bool:
        held, now = len(self._deal.player), Moment(len(run.answers))
        if self._cards < held or course_of(self._deal)[-1].player_total != 21:
            return False
        dealers = self._plan.calls[held : len(self._deal.ranks)]
        return any(call < len(run.calls) and run.calls[call].moment >= now for call in dealers)

    def _opening_answer(self, printed: str) -> Answer:
        """A question that is repeated gets the next likeliest answer."""
        answers, prompt = questions.opening_answers(printed), questions.last_line(printed)
        self._times_asked[prompt] += 1
        return Answer("opening", answers[(self._times_asked[prompt] - 1) % len(answers)])
