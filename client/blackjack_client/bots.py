"""Policies: functions from a situation to a move."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from blackjack_schemas import Fairness, MatchReview, MatchState, Score, Situation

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
    chart = {"insurance": {"A": ["decline-insurance"]}, **chart}

    def policy(situation: Situation) -> str:
        rows, column = _rows_of(situation), _card_name(situation.dealer)
        for row in rows:
            for move in chart.get(row, {}).get(column, ()):
                if move in situation.moves:
                    return move
        raise LookupError(f"The chart has no open move for row `{rows[-1]}`, column `{column}`")

    return policy


def _rows_of(situation: Situation) -> list[str]:
    if "insure" in situation.moves:
        return ["insurance"]
    kind = "ace on" if "ace-1" in situation.moves else "soft" if situation.soft else "hard"
    pair = [f"pair {_card_name(situation.pair)}"] if situation.pair else []
    return [*pair, f"{kind} {situation.total}"]


def _card_name(value: int | None) -> str:
    return "none" if value is None else "A" if value == 1 else str(value)
