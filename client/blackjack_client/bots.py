"""Policies: functions from a situation to a move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from blackjack_schemas import Fairness, MatchReview, MatchState, Score, Situation
from blackjack_schemas.charts import chart_move, rows_for, value_name

Policy = Callable[[Situation], str]

SEATS = 60_000  # enough to spread a request's cost thin


@dataclass(frozen=True)
class MatchResult:
    score: Score
    fairness: Fairness
    review: MatchReview | None

    @classmethod
    def of(cls, match: MatchState, review: MatchReview | None) -> "MatchResult":
        return cls(match.score, match.fairness, review)


def decide(match: MatchState, policy: Policy) -> list[str | None]:
    """A move for each open game."""
    moves = [_ask(policy, situation) if situation.moves else None for situation in match.situations]
    return [moves[situation] for situation in match.open.situation]


def _ask(policy: Policy, situation: Situation) -> str:
    move = policy(situation)
    if not isinstance(move, str):  # None would wait, and the match would never end
        raise TypeError(f"The policy returned {move!r}, not the name of a move, for {situation}")
    return move


def chart_policy(chart: Mapping[str, Mapping[str, Sequence[str]]]) -> Policy:
    """Play a chart such as `odds().chart`: the first open move of the situation's cell."""

    def policy(situation: Situation) -> str:
        rows = rows_for(situation.total, situation.soft, situation.pair, situation.moves)
        column = value_name(situation.dealer)
        if move := chart_move(chart, rows, column, situation.moves):
            return move
        raise LookupError(f"The chart has no open move for row `{rows[-1]}`, column `{column}`")

    return policy
