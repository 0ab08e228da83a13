"""Games."""

from collections.abc import Sequence

from pydantic import TypeAdapter

from blackjack_client.calls.call import Call, Options, given, path_of
from blackjack_schemas import GameState, Rules

_PRESETS = TypeAdapter(dict[str, Rules])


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
    body = given(preset=preset, rules=rules, seed=seed, cards=cards)
    return Call("POST", "/games", GameState.model_validate_json, body)


def get_game(game: GameState | str) -> Call[GameState]:
    """Read a game, given its id or an earlier state."""
    return Call("GET", path_of("games", game), GameState.model_validate_json)


def delete_game(game: GameState | str) -> Call[None]:
    """Forget a game."""
    return Call("DELETE", path_of("games", game), lambda _: None)
