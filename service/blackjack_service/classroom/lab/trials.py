"""Running a program's deals, and finding by trial how it wants to be answered about an ace."""

from functools import cache

from blackjack_service.classroom.lab import deals, questions
from blackjack_service.classroom.lab.conduct import Conduct, judge_conduct
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.transcript import AceAnswers, Transcript, play_deal
from blackjack_service.classroom.processes import Child
from blackjack_service.rules.cards import ACE

# A wrong guess at an answer may send a correct program into an endless loop.
_MAX_TIMEOUTS = 3


class FatalError(Exception):
    """A broken limit or a syntax error, which every other deal would only repeat."""

    def __init__(self, transcript: Transcript) -> None:
        super().__init__(str(transcript.error))
        self.transcript = transcript


class Trials:
    def __init__(self, child: Child) -> None:
        self._child, self._timeouts = child, 0
        self.attempt = cache(self._run)

    def play(self, deal: Deal, answers: AceAnswers | None) -> Conduct:
        """Play a deal, allowing for the ace questions that a program may skip.

        Returns the first attempt in which the player's turn is right. If there is none, returns the
        attempt that answers a question for every ace.
        """
        choices = [answers]
        if answers and deal.aces:
            choices.append(answers._replace(most_asked=deal.player.count(ACE) - 1))
        elif answers:  # a missing question is a fault of the bonus alone
            choices = [None, answers] if deal == deals.BUSTING_ACE else [answers, None]
        attempts = (self.attempt(deal, choice) for choice in choices)
        right = (conduct for conduct in attempts if conduct.players_turn_is_right)
        conduct = next(right, None) or self.attempt(deal, answers)
        if conduct.fault and (error := conduct.transcript.error) and error.cause != "exception":
            raise FatalError(conduct.transcript)
        return conduct

    def find_ace_answers(self) -> AceAnswers | None:
        """The answers that choose 1 and 11 for an ace. None if the program does not ask."""
        later = self._ace_answers(deals.LATER_ACE, deals.LATER_ACE_AS_11)
        return later or self._ace_answers(deals.FIRST_ACE, deals.FIRST_ACE_AS_11)

    def _ace_answers(self, as_1: Deal, as_11: Deal) -> AceAnswers | None:
        unasked = self.attempt(as_1, None)
        asked = [e.printed for e in unasked.transcript.events if e.kind == "ask for card"]
        place = as_1.player.index(ACE)
        if unasked.players_turn_is_right or len(asked) <= place:
            return None
        question = asked[place]
        is_about_ace = questions.asks_ace_value(question)
        for_1 = self._first_that_works(as_1, questions.ace_answers(question, 1))
        if not (for_1 or is_about_ace):
            return None
        for_11 = self._first_that_works(as_11, questions.ace_answers(question, 11))
        if not (for_11 or is_about_ace):
            return None
        return AceAnswers(for_1 or "1", for_11 or "11")

    def _first_that_works(self, deal: Deal, answers: list[str]) -> str | None:
        for answer in answers:
            if self.attempt(deal, AceAnswers(answer, answer)).players_turn_is_right:
                return answer
        return None

    def _run(self, deal: Deal, answers: AceAnswers | None) -> Conduct:
        transcript = play_deal(self._child, deal, answers)
        conduct = judge_conduct(transcript)
        if error := transcript.error:
            self._timeouts += error.cause == "time" and conduct.fault is not None
            if error.cause == "lost" or self._timeouts == _MAX_TIMEOUTS:
                raise FatalError(transcript)
        return conduct
