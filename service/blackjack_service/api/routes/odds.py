"""Routes that answer with exact odds. Their work is dropped if the caller disconnects first."""

from typing import Annotated

from fastapi import Body, Request

from blackjack_schemas import Advice, Grade, GradeRequest, Odds, OddsRequest, Review
from blackjack_schemas.advice import AdviceRequest, HandAdvice, PlayerAdvice, PlayerReview
from blackjack_schemas.cells import Cells, CellsRequest
from blackjack_schemas.effects import Effects, EffectsRequest
from blackjack_service.api.callers import while_caller_waits
from blackjack_service.api.dependencies import GameId, PlayerId, ServicesDep
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.play import advice, games, odds
from blackjack_service.play.tables import players as table_players

router = json_router("odds")

_SHOE_CODES = "body", "rules_clash", "impossible_shoe", "server_busy"


@router.get(
    "/games/{id}/advice",
    summary="Ask for the best move",
    responses=refusals(games.MISSING, "game_finished", "record", "server_busy"),
)
async def get_advice(id: GameId, services: ServicesDep, request: Request) -> Advice:
    """Returns the best move in a game, and what each open move is worth.

    It uses only what the player can see: never the seed, the script or the hole card.
    """
    return await while_caller_waits(request, advice.advise_game(services, id))


@router.get(
    "/games/{id}/review",
    summary="Review a game's decisions",
    responses=refusals(games.MISSING, "record", "server_busy"),
)
async def get_review(id: GameId, services: ServicesDep, request: Request) -> Review:
    """Lists a game's moves beside the best ones, judged by what could be seen at the time."""
    return await while_caller_waits(request, advice.review_game(services, id))


@router.get(
    "/players/{id}/advice",
    summary="Ask for the best move at a table",
    responses=refusals(table_players.MISSING, "not_your_turn", "record", "server_busy"),
)
async def get_player_advice(id: PlayerId, services: ServicesDep, request: Request) -> PlayerAdvice:
    """Returns the best move for a player whose turn it is at a table.

    It uses every card seen since the shuffle, other players' included.
    """
    return await while_caller_waits(request, advice.advise_player(services, id))


@router.get(
    "/players/{id}/review",
    summary="Review a player's latest round",
    responses=refusals(table_players.MISSING, "record", "server_busy"),
)
async def get_player_review(id: PlayerId, services: ServicesDep, request: Request) -> PlayerReview:
    """Lists a player's moves in their latest round at a table, beside the best ones.

    Each is judged by the cards that had been seen when it was due.
    """
    return await while_caller_waits(request, advice.review_player(services, id))


@router.post(
    "/advice",
    summary="Ask for the best move in any hand",
    responses=refusals(*_SHOE_CODES, "no_move"),
)
async def advise_hand(body: AdviceRequest, services: ServicesDep, request: Request) -> HandAdvice:
    """Returns the best move for any hand, given the up card and the cards that are gone.

    It needs no game, and stores nothing.
    """
    return await while_caller_waits(request, advice.advise_hand(services, body))


@router.post(
    "/odds", summary="Get the house edge and the best chart", responses=refusals(*_SHOE_CODES)
)
async def get_odds(
    body: Annotated[OddsRequest, Body(default_factory=OddsRequest)],
    services: ServicesDep,
    request: Request,
) -> Odds:
    """Computes the house edge and the best strategy chart for a set of rules.

    The first request for a finite shoe takes up to a second; later ones are cached.
    """
    return await while_caller_waits(request, odds.odds(services, body))


@router.post(
    "/grades", summary="Grade a chart", responses=refusals(*_SHOE_CODES, "chart_incomplete")
)
async def grade_chart(body: GradeRequest, services: ServicesDep, request: Request) -> Grade:
    """Computes what a strategy chart is worth, and what each of its mistakes costs.

    The chart must cover every situation that it can reach, and need cover no other.
    """
    return await while_caller_waits(request, odds.grade(services, body))


@router.post(
    "/cells",
    summary="Price every move in the best chart",
    responses=refusals("body", "rules_clash", "server_busy"),
)
async def get_cells(
    body: Annotated[CellsRequest, Body(default_factory=CellsRequest)],
    services: ServicesDep,
    request: Request,
) -> Cells:
    """Lists how often each cell of the best chart is met, and what each move in it loses.

    Each has example hands, so that a drill or a bot can be asked about it.
    """
    return await while_caller_waits(request, odds.cells(services, body))


@router.post("/effects", summary="Get the effects of removal", responses=refusals(*_SHOE_CODES))
async def get_effects(body: EffectsRequest, services: ServicesDep, request: Request) -> Effects:
    """Computes how a game's expected value changes as each card value leaves a finite shoe.

    These are the effects of removing one more card.
    """
    return await while_caller_waits(request, odds.effects(services, body))
