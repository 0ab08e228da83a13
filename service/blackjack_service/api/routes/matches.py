"""Routes for matches, which play many games at once."""

from typing import Annotated

from fastapi import Body, Request, Response

from blackjack_schemas import MatchReview, MatchState, NewMatch, Step
from blackjack_service.api.callers import caller_of, while_caller_waits
from blackjack_service.api.dependencies import IfMatch, MatchId, ServicesDep
from blackjack_service.api.json_route import BODY_LIMIT, json_router
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import created, tagged
from blackjack_service.play.matches import requests as matches
from blackjack_service.play.matches.requests import MISSING, MatchReply

router = json_router("matches")


def _json_response(response: Response, match: MatchReply, status: int = 200) -> Response:
    return Response(match.json, status, response.headers, "application/json")


@router.post(
    "/matches",
    summary="Deal a match",
    status_code=201,
    response_model=MatchState,
    responses=refusals("body", "rules_clash", "store_full", "store_unavailable", "server_busy"),
)
async def create_match(
    body: Annotated[NewMatch, Body(default_factory=NewMatch)],
    services: ServicesDep,
    request: Request,
    response: Response,
) -> Response:
    """Deals a match: many independent games, with one request to move in all of them.

    With `shoes`, each seat plays a lasting shoe and sees the count.
    """
    match = await matches.create(services, caller_of(request), body)
    return _json_response(response, created(request, response, "/matches", match), 201)


@router.post(
    "/matches/{id}/moves",
    summary="Move in every open game",
    response_model=MatchState,
    responses=refusals(
        "body", MISSING, "stale_version", "move_not_open", "match_finished", "record", "server_busy"
    ),
    openapi_extra={BODY_LIMIT: 4 << 20},  # a move for each of 100,000 seats
)
async def step_match(
    id: MatchId,
    body: Step,
    services: ServicesDep,
    request: Request,
    response: Response,
    if_match: IfMatch = None,
) -> Response:
    """Makes a move in each open game of a match. If any is refused, none is made.

    Afterwards each free seat is dealt one new game, until none is left.
    """
    match = tagged(response, *await matches.step(services, caller_of(request), id, body, if_match))
    return _json_response(response, match)


@router.get(
    "/matches/{id}",
    summary="Read a match",
    response_model=MatchState,
    responses=refusals(MISSING, "record", "server_busy"),
)
async def get_match(
    id: MatchId, services: ServicesDep, request: Request, response: Response
) -> Response:
    """Returns a match's open games and score, in the same reply as its last step did."""
    match = tagged(response, await matches.read(services, caller_of(request), id))
    return _json_response(response, match)


@router.delete(
    "/matches/{id}",
    summary="Delete a match",
    status_code=204,
    response_class=Response,
    responses=refusals(MISSING, "stale_version", "record", "server_busy"),
)
async def delete_match(
    id: MatchId, services: ServicesDep, request: Request, if_match: IfMatch = None
) -> None:
    """Deletes a match, which frees its memory now instead of when it expires."""
    await matches.delete(services, caller_of(request), id, if_match)


@router.get(
    "/matches/{id}/review",
    summary="Review a match's decisions",
    responses=refusals(MISSING, "not_reviewable", "record", "server_busy"),
)
async def get_match_review(id: MatchId, services: ServicesDep, request: Request) -> MatchReview:
    """Returns a match's regret, which is what its moves gave up, and its costliest mistakes.

    Regret leaves out the luck of the cards, so it ranks bots on far fewer games than a score.
    """
    return await while_caller_waits(request, matches.review(services, caller_of(request), id))
