"""Moves, and what they are worth. Each takes a game, or a player at a table."""

from typing import TypeVar

from blackjack_client.calls.call import Call, Options, path_of, segment
from blackjack_schemas import Advice, GameState, PlayerState, Review
from blackjack_schemas.advice import PlayerAdvice, PlayerReview
from blackjack_schemas.base import fold
from blackjack_schemas.moves import ACE_VALUES

Playing = TypeVar("Playing", GameState, PlayerState)


def _path(game: GameState | PlayerState | str) -> str:
    return path_of("players" if isinstance(game, PlayerState) else "games", game)


def move(game: Playing, move: str) -> Call[Playing]:
    """Make a move by name, such as `hit` or `ace-11`, in this state of the game."""
    name = fold(move).replace("_", "-")
    return choose_ace(game, ACE_VALUES[name]) if name in ACE_VALUES else act(game, name)


def act(game: Playing, action: str, body: Options = None) -> Call[Playing]:
    path = f"{_path(game)}/{segment(action)}"
    return Call("POST", path, type(game).model_validate_json, body, game.version)


def hit(game: Playing) -> Call[Playing]:
    """Take a card."""
    return act(game, "hit")


def stand(game: Playing) -> Call[Playing]:
    """Keep this hand."""
    return act(game, "stand")


def double(game: Playing) -> Call[Playing]:
    """Double the stake, and take one last card."""
    return act(game, "double")


def split(game: Playing) -> Call[Playing]:
    """Make two hands of a pair."""
    return act(game, "split")


def surrender(game: Playing) -> Call[Playing]:
    """Give up for half the bet."""
    return act(game, "surrender")


def insure(game: Playing) -> Call[Playing]:
    """Take insurance."""
    return act(game, "insure")


def decline_insurance(game: Playing) -> Call[Playing]:
    """Play on without insurance."""
    return act(game, "decline-insurance")


def choose_ace(game: Playing, value: int) -> Call[Playing]:
    """Count the waiting ace as 1 or 11."""
    return act(game, "choose-ace", {"value": value})


def advice(game: GameState | PlayerState | str) -> Call[Advice]:
    """The best move, and the ev of each open one."""
    reply = PlayerAdvice if isinstance(game, PlayerState) else Advice
    return Call("GET", f"{_path(game)}/advice", reply.model_validate_json)


def review(game: GameState | PlayerState | str) -> Call[Review]:
    """What each decision so far cost."""
    reply = PlayerReview if isinstance(game, PlayerState) else Review
    return Call("GET", f"{_path(game)}/review", reply.model_validate_json)
