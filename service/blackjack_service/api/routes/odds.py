"""Routes that answer with exact odds."""

from typing import Annotated

from fastapi import Body

from blackjack_schemas import Advice, Grade, GradeRequest, Odds, Review, RulesChoice
from blackjack_service.api.dependencies import GameId, ServicesDep
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.play import games, odds

router = json_router("odds")


@router.get(
    "/games/{id}/advice",
    summary="Ask for the best move",
    responses=refusals(games.MISSING, "game_finished", "record", "server_busy"),
)
async def get_advice(id: GameId, services: ServicesDep) -> Advice:
    """Uses only what the player can see: never the seed, the script or the hole card."""
    return await odds.advise_game(services, id)


@router.get(
    "/games/{id}/review",
    summary="Review a game's decisions",
    responses=refusals(games.MISSING, "record", "server_busy"),
)
async def get_review(id: GameId, services: ServicesDep) -> Review:
    """Each move so far beside the best one, judged by what could be seen when it was made."""
    return await odds.review_game(services, id)


@router.post(
    "/odds",
    summary="Get the house edge and the best chart",
    responses=refusals("body", "rules_clash", "server_busy"),
)
async def get_odds(
    body: Annotated[RulesChoice, Body(default_factory=RulesChoice)], services: ServicesDep
) -> Odds:
    """The first request for a finite shoe's rules takes a second or two; later ones are cached."""
    return await odds.odds(services, body)


@router.post(
    "/grades",
    summary="Grade a chart",
    responses=refusals("body", "rules_clash", "chart_incomplete", "server_busy"),
)
async def grade_chart(body: GradeRequest, services: ServicesDep) -> Grade:
    """The chart must cover every situation that it can reach, and need cover no other."""
    return await odds.grade(services, body)
