"""Policies: functions from a situation to a move."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

from blackjack_client.calls.call import WrittenChart
from blackjack_client.errors import invalid_request
from blackjack_schemas import Fairness, MatchReview, MatchState, Score, Situation
from blackjack_schemas.charts import chart_move, rows_for, value_name


class CountedSituation(Situation):
    """A position in a match of shoes."""

    count: int


Policy = Callable[[Situation], str]
CountingPolicy = Callable[[CountedSituation], str]  # any Policy is one too

SEATS = 60_000  # enough to spread a request's cost thin


@dataclass(frozen=True)
class MatchResult:
    score: Score
    fairness: Fairness
    review: MatchReview | None

    @classmethod
    def of(cls, match: MatchState, review: MatchReview | None) -> "MatchResult":
        return cls(match.score, match.fairness, review)


def check_reviewable(review: bool, shoes: int | None) -> None:
    """The service would say so only once the match had been played."""
    if review and shoes:
        raise invalid_request("A match of shoes has no review, since regret assumes a full shoe.")


def decide(match: MatchState, policy: CountingPolicy) -> list[str | None]:
    """A move for each open game."""
    situations, games = match.situations, match.open
    if games.count is None:
        moves = [_ask(policy, situation) if situation.moves else None for situation in situations]
        return [moves[situation] for situation in games.situation]
    by_count = [_MovesByCount(policy, situation) for situation in situations]
    return [by_count[at][count] for at, count in zip(games.situation, games.count, strict=True)]


class _MovesByCount(dict[int, str]):
    """One situation's moves in one step. The policy is asked only about the counts that occur."""

    def __init__(self, policy: CountingPolicy, situation: Situation) -> None:
        self._policy, self._at = policy, _counted(situation)

    def __missing__(self, count: int) -> str:
        self[count] = move = _ask(self._policy, self._at(count))
        return move


@lru_cache(maxsize=2048)
def _counted(situation: Situation) -> Callable[[int], CountedSituation]:
    """Every step meets the same few thousand, and making them afresh would slow it."""
    return cache(lambda count: CountedSituation(**vars(situation), count=count))


def _ask(policy: Callable[[Any], str], situation: Situation) -> str:
    move = policy(situation)
    if not isinstance(move, str):  # None would wait, and the match would never end
        raise TypeError(f"The policy returned {move!r}, not the name of a move, for {situation}")
    return move


def chart_policy(chart: WrittenChart) -> Policy:
    """Play a chart such as `odds().chart`: the first open move of the situation's cell."""

    def policy(situation: Situation) -> str:
        rows = rows_for(situation.total, situation.soft, situation.pair, situation.moves)
        column = value_name(situation.dealer)
        if move := chart_move(chart, rows, column, situation.moves):
            return move
        raise LookupError(f"The chart has no open move for row `{rows[-1]}`, column `{column}`")

    return policy
