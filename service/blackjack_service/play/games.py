"""Dealing and playing single games."""

from blackjack_schemas import GameState, NewGame
from blackjack_schemas.moves import action_of
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.setups import game_setup
from blackjack_service.play.versions import Expected, find, is_retry, new_id, remove
from blackjack_service.play.views.games import actions, game_state
from blackjack_service.rules.game import Game, deal, play
from blackjack_service.rules.moves import ACE_CHOICE, INSURANCE_CHOICE, Move
from blackjack_service.rules.round import MoveNotOpenError

MISSING = "game_not_found"


async def create(services: Services, request: NewGame, owner: str) -> GameState:
    game_id, game = new_id(), deal(game_setup(request))
    await services.store.games.add(game_id, game, owner)
    return game_state(game_id, game)


async def load(services: Services, game_id: str) -> Game:
    game, _ = await find(services.store.games, game_id, MISSING)
    return game


async def read(services: Services, game_id: str) -> GameState:
    return game_state(game_id, await load(services, game_id))


async def delete(services: Services, game_id: str, expected: Expected) -> None:
    await remove(services.store.games, game_id, MISSING, expected)


async def make_move(
    services: Services, game_id: str, move: Move, expected: Expected
) -> tuple[GameState, bool]:
    """Returns the game's state, and whether this was a retry of a move already made."""
    games = services.store.games
    while True:  # retry if another request saves first
        game, stamp = await find(games, game_id, MISSING)
        if is_retry(expected, game.version, was_last_move=game.history[-1:] == (move,)):
            return game_state(game_id, game), True
        try:
            game = play(game, move)
        except MoveNotOpenError as closed:
            raise closed_move_refusal(move, closed.open_moves) from None
        if await games.replace(game_id, game, stamp):
            return game_state(game_id, game), False


def closed_move_refusal(move: Move, open_moves: tuple[Move, ...]) -> RefusalError:
    open_actions = actions(open_moves)
    if not open_moves:
        return RefusalError("game_finished", actions=open_actions)
    if open_moves == ACE_CHOICE:
        pending = 'An ace awaits your choice: POST choose-ace with {"value": 1} or {"value": 11}.'
    elif open_moves == INSURANCE_CHOICE:
        pending = "Insurance awaits your choice: POST insure or decline-insurance."
    else:
        pending = f"You can {' or '.join(', '.join(open_actions).rsplit(', ', 1))}."
    detail = f"`{action_of(move)}` is not open. {pending}"
    return RefusalError("move_not_open", detail, actions=open_actions)
