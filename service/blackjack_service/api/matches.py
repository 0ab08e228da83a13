"""Routes that play many games in step."""

from typing import Annotated

from fastapi import Path, Response

from blackjack_schemas import MatchReview, MatchState, NewMatch, Step
from blackjack_service.api import steps
from blackjack_service.api.match_views import match_json
from blackjack_service.api.odds_views import match_review_view
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import REPLAYED, Header, JsonReply, etag, location, no_content
from blackjack_service.api.routing import IfMatch, Injected, direct_router
from blackjack_service.api.services import Services
from blackjack_service.api.setups import match_setup
from blackjack_service.api.versions import advance, find, forget, new_id
from blackjack_service.matches.match import Match, digest, start
from blackjack_service.odds.regret import review

router = direct_router("matches")

MatchId = Annotated[str, Path(description="The `id` that `POST /matches` returned.")]
MISSING = "match_not_found"


@router.post(
    "/matches",
    summary="Deal a match",
    status_code=201,
    response_model=MatchState,
    responses=refusals("body", "rules_clash", "store_full", "store_unavailable", "server_busy"),
)
async def create_match(services: Injected, body: NewMatch | None = None) -> Response:
    """Many independent games, so that a bot pays one request for a round of decisions."""
    match_id, setup = new_id(), match_setup(body or NewMatch())

    def deal() -> tuple[Match, bytes]:
        match = start(setup)
        return match, match_json(match_id, match)

    # The reply is written first: once the match is stored, nothing may refuse the request.
    match, state = await services.match_work.run(setup.seats, deal, new_match=True)
    await services.store.matches.add(match_id, match)
    return JsonReply(state, etag(match.version), location(f"/matches/{match_id}"), status=201)


@router.post(
    "/matches/{id}/moves",
    summary="Move in every open game",
    response_model=MatchState,
    responses=refusals(
        "body", MISSING, "stale_version", "move_not_open", "match_finished", "record", "server_busy"
    ),
)
async def step_match(
    id: MatchId, body: Step, services: Injected, if_match: IfMatch = None
) -> Response:
    """All or nothing. Afterwards each free seat is dealt one new game, until none is left."""
    codes, state = steps.codes_of(body.moves), b""

    def step_and_write(match: Match) -> Match:
        nonlocal state
        stepped = steps.take_step(match, body.moves, codes)
        state = match_json(id, stepped)
        return stepped

    match, replayed = await advance(
        services.store.matches,
        id,
        MISSING,
        if_match,
        lambda match: match.last_step == digest(codes),
        lambda match: services.match_work.run(match.setup.seats, lambda: step_and_write(match)),
    )
    if replayed:
        return await _reply(services, id, match, REPLAYED)
    return JsonReply(state, etag(match.version))


@router.get(
    "/matches/{id}",
    summary="Read a match",
    response_model=MatchState,
    responses=refusals(MISSING, "record", "server_busy"),
)
async def get_match(id: MatchId, services: Injected) -> Response:
    """The same reply as its last step got."""
    return await _reply(services, id, await find(services.store.matches, id, MISSING))


@router.delete(
    "/matches/{id}",
    summary="Forget a match",
    status_code=204,
    responses=refusals(MISSING, "store_unavailable"),
)
async def delete_match(id: MatchId, services: Injected) -> Response:
    """Frees its memory now, instead of when it expires."""
    await forget(services.store.matches, id, MISSING)
    return no_content()


@router.get(
    "/matches/{id}/review",
    summary="Review a match's decisions",
    response_model=MatchReview,
    responses=refusals(MISSING, "record", "server_busy"),
)
async def get_match_review(id: MatchId, services: Injected) -> Response:
    """Regret leaves out the luck of the cards, so it ranks bots on far fewer games than a score."""
    match = await find(services.store.matches, id, MISSING)
    best = (await services.solver.solution(match.setup.rules)).best
    reviewed = await services.match_work.run(
        match.setup.seats, lambda: review(match.setup.rules, match.dealt, match.tally, best)
    )
    return JsonReply(match_review_view(reviewed))


async def _reply(services: Services, match_id: str, match: Match, *headers: Header) -> Response:
    state = await services.match_work.run(match.setup.seats, lambda: match_json(match_id, match))
    return JsonReply(state, etag(match.version), *headers)
