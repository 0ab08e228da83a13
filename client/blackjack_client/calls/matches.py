"""Matches."""

from collections.abc import Sequence
from typing import TypedDict

from blackjack_client.calls.call import Call, CountSystem, Options, given, path_of
from blackjack_schemas import MatchReview, MatchState


class MatchOptions(TypedDict, total=False):
    """What `play` passes on to `create_match`."""

    rules: Options
    seed: str | int | None
    shoes: int | None
    penetration: float | None
    count: CountSystem


def create_match(
    games: int | None = None,
    preset: str | None = None,
    *,
    rules: Options = None,
    seed: str | int | None = None,
    seats: int | None = None,
    shoes: int | None = None,
    penetration: float | None = None,
    count: CountSystem = None,
) -> Call[MatchState]:
    """Deal the first games of a match of `games`, or of `shoes`."""
    body = given(games=games, preset=preset, rules=rules, seed=seed, seats=seats)
    body |= given(shoes=shoes, penetration=penetration, count=count)
    return Call("POST", "/matches", MatchState.model_validate_json, body)


def step_match(match: MatchState, moves: Sequence[str | None]) -> Call[MatchState]:
    """Make one move in each open game. A move of None leaves that game waiting."""
    path = f"{path_of('matches', match)}/moves"
    return Call("POST", path, MatchState.model_validate_json, {"moves": moves}, match.version)


def get_match(match: MatchState | str) -> Call[MatchState]:
    """Read a match, given its id or an earlier state."""
    return Call("GET", path_of("matches", match), MatchState.model_validate_json)


def delete_match(match: MatchState | str) -> Call[None]:
    """Forget a match."""
    return Call("DELETE", path_of("matches", match), lambda _: None)


def review_match(match: MatchState | str) -> Call[MatchReview]:
    """The mean regret of a match's games, and its costliest mistakes."""
    return Call("GET", f"{path_of('matches', match)}/review", MatchReview.model_validate_json)
