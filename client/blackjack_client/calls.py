"""Each route as a description of its request, with no I/O. Both clients send these.

Every call is safe to repeat: a move carries If-Match, and a deal whose reply was lost leaves only a
game that nobody has seen.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from pydantic import TypeAdapter

from blackjack_schemas import Advice, GameState, Grade, MatchReview, MatchState, Odds, Review, Rules
from blackjack_schemas.base import fold
from blackjack_schemas.moves import ACE_VALUES

T = TypeVar("T")
Options = Mapping[str, Any] | None

_PRESETS = TypeAdapter(dict[str, Rules])


@dataclass(frozen=True)
class Call(Generic[T]):
    method: str
    path: str
    read: Callable[[bytes], T]
    body: Mapping[str, Any] | None = None
    version: int | None = None  # for If-Match


def _given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def _game(game: GameState | str) -> str:
    return "/games/" + quote(game if isinstance(game, str) else game.id, safe="")


def _match(match: MatchState | str) -> str:
    return "/matches/" + quote(match if isinstance(match, str) else match.id, safe="")


def presets() -> Call[dict[str, Rules]]:
    """Each preset's rules, by name."""
    return Call("GET", "/presets", _PRESETS.validate_json)


def create_game(
    preset: str | None = None,
    *,
    rules: Options = None,
    seed: str | int | None = None,
    cards: Sequence[str | int] | None = None,
) -> Call[GameState]:
    """Deal a game: the lab's, unless a preset or rules say otherwise."""
    body = _given(preset=preset, rules=rules, seed=seed, cards=cards)
    return Call("POST", "/games", GameState.model_validate_json, body)


def get_game(game: GameState | str) -> Call[GameState]:
    """Read a game, given its id or an earlier state."""
    return Call("GET", _game(game), GameState.model_validate_json)


def delete_game(game: GameState | str) -> Call[None]:
    """Forget a game."""
    return Call("DELETE", _game(game), lambda _: None)


def move(game: GameState, move: str) -> Call[GameState]:
    """Make a move by name, such as `hit` or `ace-11`, in this state of the game."""
    name = fold(move).replace("_", "-")
    return choose_ace(game, ACE_VALUES[name]) if name in ACE_VALUES else _act(game, name)


def _act(game: GameState, action: str, body: Options = None) -> Call[GameState]:
    path = f"{_game(game)}/{quote(action, safe='')}"
    return Call("POST", path, GameState.model_validate_json, body, game.version)


def hit(game: GameState) -> Call[GameState]:
    """Take a card."""
    return _act(game, "hit")


def stand(game: GameState) -> Call[GameState]:
    """Keep this hand."""
    return _act(game, "stand")


def double(game: GameState) -> Call[GameState]:
    """Double the stake, and take one last card."""
    return _act(game, "double")


def split(game: GameState) -> Call[GameState]:
    """Make two hands of a pair."""
    return _act(game, "split")


def surrender(game: GameState) -> Call[GameState]:
    """Give up for half the bet."""
    return _act(game, "surrender")


def insure(game: GameState) -> Call[GameState]:
    """Take insurance."""
    return _act(game, "insure")


def decline_insurance(game: GameState) -> Call[GameState]:
    """Play on without insurance."""
    return _act(game, "decline-insurance")


def choose_ace(game: GameState, value: int) -> Call[GameState]:
    """Count the waiting ace as 1 or 11."""
    return _act(game, "choose-ace", {"value": value})


def advice(game: GameState | str) -> Call[Advice]:
    """The best move, and the ev of each open one."""
    return Call("GET", f"{_game(game)}/advice", Advice.model_validate_json)


def review(game: GameState | str) -> Call[Review]:
    """What each decision so far cost."""
    return Call("GET", f"{_game(game)}/review", Review.model_validate_json)


def odds(preset: str | None = None, *, rules: Options = None) -> Call[Odds]:
    """The ev of best play, and the best chart."""
    return Call("POST", "/odds", Odds.model_validate_json, _given(preset=preset, rules=rules))


def grade(
    chart: Mapping[str, Mapping[str, Sequence[str]]],
    preset: str | None = None,
    *,
    rules: Options = None,
) -> Call[Grade]:
    """The ev of a chart, and its mistakes."""
    body = _given(chart=chart, preset=preset, rules=rules)
    return Call("POST", "/grades", Grade.model_validate_json, body)


def create_match(
    games: int,
    preset: str | None = None,
    *,
    rules: Options = None,
    seed: str | int | None = None,
    seats: int | None = None,
) -> Call[MatchState]:
    """Deal the first games of a match."""
    body = _given(games=games, preset=preset, rules=rules, seed=seed, seats=seats)
    return Call("POST", "/matches", MatchState.model_validate_json, body)


def step_match(match: MatchState, moves: Sequence[str | None]) -> Call[MatchState]:
    """Make one move in each open game; None waits."""
    path = f"{_match(match)}/moves"
    return Call("POST", path, MatchState.model_validate_json, {"moves": moves}, match.version)


def get_match(match: MatchState | str) -> Call[MatchState]:
    """Read a match, given its id or an earlier state."""
    return Call("GET", _match(match), MatchState.model_validate_json)


def delete_match(match: MatchState | str) -> Call[None]:
    """Forget a match."""
    return Call("DELETE", _match(match), lambda _: None)


def review_match(match: MatchState | str) -> Call[MatchReview]:
    """The mean regret of a match's games, and its costliest mistakes."""
    return Call("GET", f"{_match(match)}/review", MatchReview.model_validate_json)
