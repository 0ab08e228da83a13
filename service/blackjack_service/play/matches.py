"""Dealing and stepping matches. Their states are JSON already: `match_views` says why."""

from typing import NamedTuple

from blackjack_schemas import MatchReview, NewMatch, Step
from blackjack_service.matches.match import Match, digest, start
from blackjack_service.odds import regret
from blackjack_service.play.match_steps import codes_of, match_setup, take_step
from blackjack_service.play.match_views import match_json
from blackjack_service.play.odds_views import match_review_view
from blackjack_service.play.services import Services
from blackjack_service.play.versions import Expected, advance, find, forget, new_id

MISSING = "match_not_found"


class WrittenMatch(NamedTuple):
    id: str
    version: int
    json: bytes


async def create(services: Services, request: NewMatch) -> WrittenMatch:
    match_id, setup = new_id(), match_setup(request)

    def deal() -> tuple[Match, WrittenMatch]:
        match = start(setup)
        return match, _write(match_id, match)

    # The reply is written first: once the match is stored, nothing may refuse the request.
    match, written = await services.match_work.run(setup.seats, deal, new_match=True)
    await services.store.matches.add(match_id, match)
    return written


async def step(
    services: Services, match_id: str, request: Step, expected: Expected
) -> tuple[WrittenMatch, bool]:
    """Also says whether an earlier request had already made the step."""
    codes, written = codes_of(request.moves), []

    def step_and_write(match: Match) -> Match:
        stepped = take_step(match, request.moves, codes)
        written.append(_write(match_id, stepped))
        return stepped

    match, replayed = await advance(
        services.store.matches,
        match_id,
        MISSING,
        expected,
        lambda match: match.last_step == digest(codes),
        lambda match: services.match_work.run(match.setup.seats, lambda: step_and_write(match)),
    )
    return await _write_off_loop(services, match_id, match) if replayed else written[-1], replayed


async def read(services: Services, match_id: str) -> WrittenMatch:
    match = await find(services.store.matches, match_id, MISSING)
    return await _write_off_loop(services, match_id, match)


async def delete(services: Services, match_id: str, expected: Expected) -> None:
    await forget(services.store.matches, match_id, MISSING, expected)


async def review(services: Services, match_id: str) -> MatchReview:
    match = await find(services.store.matches, match_id, MISSING)
    rules = match.setup.rules
    best = (await services.solver.solution(rules)).best
    reviewed = await services.match_work.run(
        match.setup.seats, lambda: regret.review(rules, match.dealt, match.tally, best)
    )
    return match_review_view(reviewed)


def _write(match_id: str, match: Match) -> WrittenMatch:
    return WrittenMatch(match_id, match.version, match_json(match_id, match))


async def _write_off_loop(services: Services, match_id: str, match: Match) -> WrittenMatch:
    return await services.match_work.run(match.setup.seats, lambda: _write(match_id, match))
