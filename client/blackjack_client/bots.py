"""Policies: functions from a situation to a move."""

import traceback
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from blackjack_client.calls.call import WrittenChart
from blackjack_client.errors import (
    InconsistentPolicyWarning,
    InvalidRequestError,
    MoveNotOpenError,
    invalid_request,
)
from blackjack_schemas import Fairness, MatchReview, MatchState, Score, Situation
from blackjack_schemas.base import fold
from blackjack_schemas.charts import chart_move, rows_for, value_name
from blackjack_schemas.matches import OpenGames


class CountedSituation(Situation):
    """A position in a match of shoes."""

    count: int

    def __str__(self) -> str:
        return f"{super().__str__()}, at a count of {self.count:+}"


Policy = Callable[[Situation], str]
CountingPolicy = Callable[[CountedSituation], str]  # a plain Policy is also accepted as this

SEATS = 60_000  # enough that a request's fixed cost is small beside its games

_ACE_ADVICE = (
    " The default game is the lab with its bonus, in which the player chooses 1 or 11 for each "
    'ace. Begin the policy with `if "ace-11" in situation.moves: return ...`, or play the lab '
    'without the bonus: rules={"aces": "low"}, or `--rule aces=low` on the command line.'
)
DEALER_ADVICE = (
    "`situation.dealer` is None in the lab, where the dealer has no card until you stand. "
    "Decide from `situation.total`."
)


@dataclass(frozen=True)
class MatchResult:
    score: Score
    fairness: Fairness
    review: MatchReview | None

    @classmethod
    def of(cls, match: MatchState, review: MatchReview | None) -> "MatchResult":
        return cls(match.score, match.fairness, review)


def check_reviewable(review: bool, shoes: int | None) -> None:
    """Fails early: the service would refuse only after the match had been played."""
    if review and shoes:
        raise invalid_request("A match of shoes has no review, since regret assumes a full shoe.")


class Bot:
    """A policy during one match."""

    def __init__(self, policy: CountingPolicy, each_game: bool | None) -> None:
        self._policy: Callable[[Any], str] = policy
        # By default, ask the policy for every game. If games shared a random answer, they would be
        # correlated and the score's standard error too small. Only a chart is known not to be
        # random.
        self._each_game = not isinstance(policy, _ChartPolicy) if each_game is None else each_game
        # Keyed by a situation's fields, because pydantic models are slow to compare.
        self._known: dict[tuple[object, ...], _KnownSituation] = {}
        self._warned = False

    def decide(self, match: MatchState) -> list[str]:
        """A move for each open game."""
        known = [self._look_up(situation) for situation in match.situations]
        ask = self._ask_for_each_game if self._each_game else self._share_answers
        try:
            return ask(known, match.open)
        except Exception as error:
            if is_about_missing_dealer(error, match.situations):
                error.add_note(DEALER_ADVICE)
            raise

    def _ask_for_each_game(self, known: list["_KnownSituation"], games: OpenGames) -> list[str]:
        if games.count is None:
            listed = [one.situation for one in known]
            situations = [listed[at] for at in games.situation]
        else:
            each = zip(games.situation, games.count, strict=True)
            situations = [known[at].situation_at(count) for at, count in each]
        moves = [self._policy(situation) for situation in situations]
        if set(map(type, moves)) != {str}:  # far quicker than checking the moves one by one
            for move, situation in zip(moves, situations, strict=True):
                _check_move(move, situation)
        return moves

    def _share_answers(self, known: list["_KnownSituation"], games: OpenGames) -> list[str]:
        answers = [_Answers(self._policy, one) for one in known]
        if games.count is None:
            moves = [answers[at][None] for at in games.situation]
        else:
            moves = [answers[at][n] for at, n in zip(games.situation, games.count, strict=True)]
        if not self._warned:
            self._warn_if_inconsistent(answers)
        return moves

    def _look_up(self, situation: Situation) -> "_KnownSituation":
        fields = tuple(vars(situation).values())
        return self._known.get(fields) or self._known.setdefault(fields, _KnownSituation(situation))

    def _warn_if_inconsistent(self, answers: list["_Answers"]) -> None:
        for answer in answers:
            for count, move in answer.items():
                first = answer.known.first_moves.setdefault(count, move)
                if first != move and fold(first) != fold(move):
                    self._warned = True
                    warnings.warn(
                        f"The policy answered both {first!r} and {move!r} for "
                        f"{answer.known.situation_at(count)}. All games in a situation share one "
                        "answer, so the reported error is too small. Leave out each_game=False.",
                        InconsistentPolicyWarning,
                        stacklevel=5,  # the caller of `play`
                    )
                    return


class _KnownSituation:
    """What a bot caches about one situation. In a match of games, the count is always None."""

    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.first_moves: dict[int | None, str] = {}  # by count
        self._by_count: dict[int, CountedSituation] = {}

    def situation_at(self, count: int | None) -> Situation:
        if count is None:
            return self.situation
        if count not in self._by_count:
            self._by_count[count] = CountedSituation(**vars(self.situation), count=count)
        return self._by_count[count]


class _Answers(dict[int | None, str]):
    """One situation's moves in one step, by count. A missing key asks the policy."""

    def __init__(self, policy: Callable[[Any], str], known: _KnownSituation) -> None:
        self._policy, self.known = policy, known

    def __missing__(self, count: int | None) -> str:
        situation = self.known.situation_at(count)
        self[count] = move = self._policy(situation)
        _check_move(move, situation)
        return move


def _check_move(move: object, situation: Situation) -> None:
    if not isinstance(move, str):  # None would wait, and the match would never end
        raise TypeError(f"The policy returned {move!r}, not the name of a move, for {situation}")


@contextmanager
def explain_closed_move(match: MatchState, moves: list[str]) -> Iterator[None]:
    """Reword the refusal of a move, to name its situation instead of its place in the request."""
    try:
        yield
    except (MoveNotOpenError, InvalidRequestError) as refusal:
        if (position := refusal.problem.position) is None:
            raise
        situation = match.situations[match.open.situation[position]]
        detail = describe_closed_move(situation, moves[position])
        raise type(refusal)(refusal.problem.model_copy(update={"detail": detail})) from None


def describe_closed_move(situation: Situation, move: object) -> str:
    choices = ", ".join(map(repr, situation.moves))
    advice = _ACE_ADVICE if "ace-11" in situation.moves else ""
    return f"The policy returned {move!r} for {situation}. It must return one of {choices}.{advice}"


def is_about_missing_dealer(error: BaseException, situations: Iterable[Situation]) -> bool:
    """Whether a policy seems to have failed by using the up card in a game that has none."""
    frames = traceback.walk_tb(error.__traceback__)
    uses_dealer = any("dealer" in frame.f_code.co_names for frame, _ in frames)
    has_none = all(situation.dealer is None for situation in situations)
    return uses_dealer and has_none and "None" in str(error)


def chart_policy(chart: WrittenChart) -> Policy:
    """Play a chart such as `odds().chart`: the first open move of the situation's cell."""
    return _ChartPolicy(chart)


class _ChartPolicy:
    def __init__(self, chart: WrittenChart) -> None:
        self._chart = chart

    def __call__(self, situation: Situation) -> str:
        rows = rows_for(situation.total, situation.soft, situation.pair, situation.moves)
        column = value_name(situation.dealer)
        if move := chart_move(self._chart, rows, column, situation.moves):
            return move
        raise LookupError(f"The chart has no open move for row `{rows[-1]}`, column `{column}`")
