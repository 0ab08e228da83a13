"""Routes that deal and play single games."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import Path, Response

from blackjack_schemas import AceChoice, GameState, NewGame, Rules
from blackjack_schemas.moves import action_of
from blackjack_service.api import game_views
from blackjack_service.api.problems import RefusalError, refusals
from blackjack_service.api.replies import REPLAYED, Header, JsonReply, etag, location, no_content
from blackjack_service.api.routing import IfMatch, Injected, direct_router
from blackjack_service.api.services import Services
from blackjack_service.api.setups import game_setup
from blackjack_service.api.versions import advance, find, forget, new_id
from blackjack_service.rules.game import Game, deal, play
from blackjack_service.rules.moves import ACE_CHOICE, INSURANCE_CHOICE, Move
from blackjack_service.rules.options import PRESETS
from blackjack_service.rules.round import MoveNotOpenError

router = direct_router("games")

GameId = Annotated[str, Path(description="The `id` that `POST /games` returned.")]
MISSING = "game_not_found"
_LAB_GAME = NewGame()


@router.post(
    "/games",
    summary="Deal a game",
    status_code=201,
    response_model=GameState,
    responses=refusals(
        "body", "rules_clash", "script_exceeds_shoe", "store_full", "store_unavailable"
    ),
)
async def create_game(services: Injected, body: NewGame | None = None) -> Response:
    """With no body you get the lab game. Then make the reply's `actions` until none is left.

    Under casino rules a natural can finish the game at once.
    """
    game_id, game = new_id(), deal(game_setup(body or _LAB_GAME))
    await services.store.games.add(game_id, game)
    return _reply(game_id, game, location(f"/games/{game_id}"), status=201)


def _move_route(action: str, summary: str, **options: Any) -> Callable[[Any], Any]:
    problems = refusals(
        "body", MISSING, "stale_version", "move_not_open", "game_finished", "record"
    )
    path = f"/games/{{id}}/{action}"
    return router.post(
        path, summary=summary, response_model=GameState, responses=problems, **options
    )


def _add_plain_move(move: Move, summary: str, description: str) -> None:
    @_move_route(move, summary, name=move.name.lower(), description=description)
    async def make_move(id: GameId, services: Injected, if_match: IfMatch = None) -> Response:
        return await _play(services, id, move, if_match)


_add_plain_move(Move.HIT, "Take a card", "Over 21, the hand loses at once.")
_add_plain_move(
    Move.STAND,
    "Keep this hand",
    "After your last hand the dealer draws to 17, and the higher total wins.",
)


@_move_route("choose-ace", "Count an ace as 1 or 11")
async def choose_ace(
    id: GameId, body: AceChoice, services: Injected, if_match: IfMatch = None
) -> Response:
    """Open while `status` is `choosing_ace`. The choice is for good, even an 11 that busts.

    To try it, first deal the example "An ace to choose".
    """
    return await _play(services, id, Move(f"ace-{body.value}"), if_match)


@router.get(
    "/games/{id}",
    summary="Read a game",
    response_model=GameState,
    responses=refusals(MISSING, "record"),
)
async def get_game(id: GameId, services: Injected) -> Response:
    """Reading never draws a card."""
    return _reply(id, await find(services.store.games, id, MISSING))


@router.delete(
    "/games/{id}",
    summary="Forget a game",
    status_code=204,
    responses=refusals(MISSING, "store_unavailable"),
)
async def delete_game(id: GameId, services: Injected) -> Response:
    """Optional: a game also expires by itself."""
    await forget(services.store.games, id, MISSING)
    return no_content()


_add_plain_move(
    Move.DOUBLE, "Double the stake", "On two cards: take exactly one more, and the hand stands."
)
_add_plain_move(
    Move.SPLIT,
    "Split a pair",
    "Two cards of equal value become two hands, each with its own stake. The first is played out "
    "before the next gets its second card.",
)
_add_plain_move(
    Move.SURRENDER,
    "Give up for half the bet",
    "Open on your first two cards, with `surrender: late`.",
)
_add_plain_move(
    Move.INSURE,
    "Take insurance",
    "Offered first, under an ace. It stakes half a bet, and pays 2:1 if the dealer has a natural.",
)
_add_plain_move(Move.DECLINE_INSURANCE, "Decline insurance", "Play goes on with no side bet.")


@router.get("/presets", summary="List the presets", response_model=dict[str, Rules])
async def list_presets() -> Response:
    """Each preset's rules, by name. `rules` in a request overrides any of them."""
    return JsonReply({name: game_views.rules_view(rules) for name, rules in PRESETS.items()})


async def _play(services: Services, game_id: str, move: Move, if_match: str | None) -> Response:
    async def make_move(game: Game) -> Game:
        try:
            return play(game, move)
        except MoveNotOpenError as closed:
            raise _closed_move_refusal(move, closed.open_moves) from None

    game, replayed = await advance(
        services.store.games, game_id, MISSING, if_match, lambda g: g.history[-1] is move, make_move
    )
    return _reply(game_id, game, REPLAYED) if replayed else _reply(game_id, game)


def _closed_move_refusal(move: Move, open_moves: tuple[Move, ...]) -> RefusalError:
    actions = game_views.actions(open_moves)
    if not open_moves:
        return RefusalError("game_finished", actions=actions)
    if open_moves == ACE_CHOICE:
        pending = 'An ace awaits your choice: POST choose-ace with {"value": 1} or {"value": 11}.'
    elif open_moves == INSURANCE_CHOICE:
        pending = "Insurance awaits your choice: POST insure or decline-insurance."
    else:
        pending = f"You can {', '.join(actions[:-1])} or {actions[-1]}."
    detail = f"`{action_of(move)}` is not open. {pending}"
    return RefusalError("move_not_open", detail, actions=actions)


def _reply(game_id: str, game: Game, *headers: Header, status: int = 200) -> Response:
    return JsonReply(
        game_views.game_state(game_id, game), etag(game.version), *headers, status=status
    )
