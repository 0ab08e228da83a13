"""Dealing, playing and reviewing matches. A request waits for its turn, then loads its match."""

from typing import NamedTuple

from blackjack_schemas import MatchReview, NewMatch, Step
from blackjack_service.bulk.matches.match import Match, MatchSetup, digest, start
from blackjack_service.odds import regret
from blackjack_service.play.matches.steps import codes_of, match_setup, take_step
from blackjack_service.play.matches.views import match_json
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.versions import Expected, find, is_retry, new_id, remove
from blackjack_service.play.views.odds import match_review_view
from blackjack_service.storage.repository import ItemTooLargeError
from blackjack_service.workers.callers import Caller

MISSING = "match_not_found"


class MatchReply(NamedTuple):
    id: str
    version: int
    json: bytes  # of a `MatchState`


async def create(services: Services, caller: Caller, request: NewMatch) -> MatchReply:
    match_id, setup, scheduler = new_id(), match_setup(request), services.match_scheduler
    # The queue counts each seat as a move, so that a flood of new matches is refused early.
    async with scheduler.turn(caller, match_id, setup, moves=setup.seats):
        match = await scheduler.run(setup, start, setup)
        # Build the reply first, so that a failure cannot leave a match in the store with no client.
        reply = await _reply(services, match_id, match)
        try:
            await services.store.matches.add(match_id, match, caller.address)
        except ItemTooLargeError:
            detail = "This match needs more than BLACKJACK_MATCH_MEMORY_MB. Ask for fewer `seats`."
            raise RefusalError("store_full", detail) from None
        return reply


async def step(
    services: Services, caller: Caller, match_id: str, request: Step, expected: Expected
) -> tuple[MatchReply, bool]:
    """Returns the match's state, and whether this was a retry of a step already made."""
    setup, scheduler = await _find_setup(services, match_id), services.match_scheduler
    async with scheduler.turn(caller, match_id, setup, moves=len(request.moves)):
        codes, matches = codes_of(request.moves), services.store.matches
        while True:  # retry if another request saves first
            match, stamp = await find(matches, match_id, MISSING)
            if is_retry(expected, match.version, was_last_move=match.last_step == digest(codes)):
                return await _reply(services, match_id, match), True
            match = await scheduler.run(setup, take_step, match, request.moves, codes)
            if await matches.replace(match_id, match, stamp):
                return await _reply(services, match_id, match), False


async def read(services: Services, caller: Caller, match_id: str) -> MatchReply:
    setup = await _find_setup(services, match_id)
    async with services.match_scheduler.turn(caller, match_id, setup):
        match, _ = await find(services.store.matches, match_id, MISSING)
        return await _reply(services, match_id, match)


async def delete(services: Services, caller: Caller, match_id: str, expected: Expected) -> None:
    if expected is None:  # the match is not loaded, so there is no need to queue
        return await remove(services.store.matches, match_id, MISSING, expected)
    setup = await _find_setup(services, match_id)
    async with services.match_scheduler.turn(caller, match_id, setup):
        return await remove(services.store.matches, match_id, MISSING, expected)


async def review(services: Services, caller: Caller, match_id: str) -> MatchReview:
    setup, scheduler = await _find_setup(services, match_id), services.match_scheduler
    if setup.counting:
        raise RefusalError("not_reviewable")
    best = (await services.solver.solution(setup.rules)).best
    async with scheduler.turn(caller, match_id, setup):
        match, _ = await find(services.store.matches, match_id, MISSING)
        return match_review_view(
            await scheduler.run(setup, regret.review, setup.rules, match.dealt, match.tally, best)
        )


async def _find_setup(services: Services, match_id: str) -> MatchSetup:
    if setup := await services.store.matches.load_setup(match_id):
        return setup
    raise RefusalError(MISSING)


async def _reply(services: Services, match_id: str, match: Match) -> MatchReply:
    json = await services.match_scheduler.run(match.setup, match_json, match_id, match)
    services.match_scheduler.mark_recent(match.setup.rules)
    return MatchReply(match_id, match.version, json)
