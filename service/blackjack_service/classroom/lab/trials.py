"""Running a program's deals, and finding by trial how it draws and how it asks about an ace."""

from functools import cache

from blackjack_service.classroom.lab import deals, questions
from blackjack_service.classroom.lab.conduct import Conduct, judge_conduct
from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.classroom.lab.handout import Rule
from blackjack_service.classroom.lab.player import AceAnswers, Player
from blackjack_service.classroom.lab.runs import Answerer, Run, record
from blackjack_service.classroom.lab.tracing import Card, Plan, planned_cards, traced_cards
from blackjack_service.classroom.lab.transcript import Excerpt, transcript_of
from blackjack_service.classroom.processes import Child, RunError
from blackjack_service.rules.cards import ACE

# A wrong guess at an answer may send a correct program into an endless loop.
_MAX_TIMEOUTS = 3
_MAX_PLANS = 8  # for one deal


class FatalError(Exception):
    """A broken limit or a syntax error, which every other deal would only repeat."""

    def __init__(self, error: RunError, excerpt: Excerpt | None = None) -> None:
        super().__init__(str(error))
        self.excerpt = None if error.cause == "syntax" else excerpt


class Trials:
    def __init__(self, child: Child) -> None:
        self._child, self._timeouts = child, 0
        self._plans: dict[int, Plan] = {}  # by the number of the player's cards
        self._traced_rules: set[Rule | None] = set()
        self._attempt = cache(self._follow_plan)

    def record(self, ranks: bytes, answerer: Answerer) -> Run:
        """For the runs that only repeat a deal with a change."""
        run = record(self._child, ranks, answerer)
        self._give_up_if_stuck(run, None)
        return run

    def attempt(self, deal: Deal, answers: AceAnswers | None) -> Conduct:
        """Play a deal, supposing that the program draws as it did in the earlier ones."""
        return self._attempt(deal, answers, self._plan_for(deal))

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
        right = (c for c in choices if self.attempt(deal, c).players_turn_is_right)
        return self._confirm(deal, next(right, answers))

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

    def _plan_for(self, deal: Deal) -> Plan:
        return self._plans.get(len(deal.player)) or next(reversed(self._plans.values()), Plan())

    def _confirm(self, deal: Deal, answers: AceAnswers | None) -> Conduct:
        """What looks like a fault may be a card that was drawn early. So trace it, and retry."""
        plan = self._plan_for(deal)
        first = self._attempt(deal, answers, plan)
        for _ in range(_MAX_PLANS):
            conduct = self._attempt(deal, answers, plan)
            run = conduct.transcript.run
            if conduct.fault and run.error and run.error.cause != "exception":
                raise FatalError(run.error, conduct.transcript.excerpt(-1))
            suspected = {fault.rule for fault in (conduct.fault, conduct.unshown) if fault}
            if conduct.is_lost or not suspected <= self._traced_rules:
                if (cards := traced_cards(run, self.record)) is None:
                    return conduct if plan == self._plans.get(len(deal.player)) else first.lost()
                if (corrected := plan.corrected(deal, run, cards)) != plan:
                    plan = corrected
                    continue
                conduct = _judge(deal, answers, run, cards)
                self._traced_rules |= {fault.rule for fault in conduct.faults}
            self._plans.setdefault(len(deal.player), plan)
            return conduct.lost() if conduct.is_lost else conduct
        return first.lost()

    def _follow_plan(self, deal: Deal, answers: AceAnswers | None, plan: Plan) -> Conduct:
        run = record(self._child, plan.ranks(deal), Player(deal, answers, plan).answer)
        conduct = _judge(deal, answers, run, planned_cards(deal, plan, run, self.record))
        if conduct.fault:
            self._give_up_if_stuck(run, conduct.transcript.excerpt(-1))
        return conduct

    def _give_up_if_stuck(self, run: Run, excerpt: Excerpt | None) -> None:
        if run.error:
            self._timeouts += run.error.cause == "time"
            if run.error.cause == "lost" or self._timeouts == _MAX_TIMEOUTS:
                raise FatalError(run.error, excerpt)


def _judge(deal: Deal, answers: AceAnswers | None, run: Run, cards: list[Card]) -> Conduct:
    return judge_conduct(transcript_of(deal, run, cards, expects_bonus=bool(answers)))
