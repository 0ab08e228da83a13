"""Routes that deal and play single games."""

from typing import Annotated

from fastapi import Body, Request, Response

from blackjack_schemas import AceChoice, GameState, NewGame, Rules
from blackjack_service.api.callers import address_of
from blackjack_service.api.dependencies import GameId, IfMatch, ServicesDep
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import created, tagged
from blackjack_service.api.routes.moves import LAB_MOVES, OTHER_MOVES, documentation
from blackjack_service.play import games
from blackjack_service.play.views.games import rules_view
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import PRESETS

router = json_router("games")

_MOVE_REFUSALS = refusals(
    "body", games.MISSING, "stale_version", "move_not_open", "game_finished", "record"
)


@router.post(
    "/games",
    summary="Deal a game",
    status_code=201,
    responses=refusals(
        "body", "rules_clash", "script_exceeds_shoe", "store_full", "store_unavailable"
    ),
)
async def create_game(
    body: Annotated[NewGame, Body(default_factory=NewGame)],
    services: ServicesDep,
    request: Request,
    response: Response,
) -> GameState:
    """Deals a game of blackjack for one player. With no body you get the lab game.

    Then POST one of each reply's `actions`, until it ends. Under casino rules a natural can finish
    the game at once.
    """
    game = await games.create(services, body, address_of(request.scope))
    return created(request, response, "/games", game)


def _add_move(move: Move) -> None:
    path, name = f"/games/{{id}}/{move}", move.name.lower()

    @router.post(path, name=name, responses=_MOVE_REFUSALS, **documentation(move, "in a game"))
    async def make_move(
        id: GameId, services: ServicesDep, response: Response, if_match: IfMatch = None
    ) -> GameState:
        return tagged(response, *await games.make_move(services, id, move, if_match))


for lab_move in LAB_MOVES:
    _add_move(lab_move)


@router.post("/games/{id}/choose-ace", summary="Count an ace as 1 or 11", responses=_MOVE_REFUSALS)
async def choose_ace(
    id: GameId, body: AceChoice, services: ServicesDep, response: Response, if_match: IfMatch = None
) -> GameState:
    """Counts the ace that was just dealt in a game as 1 or 11.

    It is open while `status` is `choosing_ace`. The choice cannot be changed, and an 11 may bust.
    """
    move = Move(f"ace-{body.value}")
    return tagged(response, *await games.make_move(services, id, move, if_match))


@router.get("/games/{id}", summary="Read a game", responses=refusals(games.MISSING, "record"))
async def get_game(id: GameId, services: ServicesDep, response: Response) -> GameState:
    """Returns a game's hands, open actions and result. Reading never draws a card."""
    return tagged(response, await games.read(services, id))


@router.delete(
    "/games/{id}",
    summary="Delete a game",
    status_code=204,
    response_class=Response,
    responses=refusals(games.MISSING, "stale_version", "record"),
)
async def delete_game(id: GameId, services: ServicesDep, if_match: IfMatch = None) -> None:
    """Deletes a game. This is optional, since a game also expires by itself."""
    await games.delete(services, id, if_match)


for other_move in OTHER_MOVES:
    _add_move(other_move)


@router.get("/presets", summary="List the presets")
async def list_presets() -> dict[str, Rules]:
    """Lists each preset's rules, by name. `rules` in a request overrides any of them."""
    return {name: rules_view(rules) for name, rules in PRESETS.items()}
