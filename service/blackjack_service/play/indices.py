"""Indices for a count and a set of rules, which run as long work."""

import blackjack_schemas.indices as wire
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_schemas.money import bet_at
from blackjack_schemas.simulations import MAX_PLAYS, Play
from blackjack_service.odds.indices.near import NearIndex
from blackjack_service.odds.indices.selection import Index
from blackjack_service.odds.indices.skewed_shoes import SKEWS
from blackjack_service.play.counting import counting_of
from blackjack_service.play.services import Services
from blackjack_service.play.setups import rules_of
from blackjack_service.workers.indices import Wanted, find_indices, skewed_shoe


async def indices(services: Services, request: wire.IndicesRequest) -> wire.Indices:
    rules = rules_of(request)
    counting = counting_of(
        rules, request.penetration, request.count, request.deck_step, request.rounding
    )
    if request.part:
        await skewed_shoe(services.solver, rules, counting.tags, SKEWS[request.part - 1])
        return wire.Indices(indices=[], count=request.count)
    bets = [bet_at(request.ramp, count) for count in ALL_COUNTS]
    wanted = Wanted(bets, request.top or MAX_PLAYS, request.near)
    found = await find_indices(services.solver, rules, counting, wanted)
    return wire.Indices(indices=[_index_view(*each) for each in found], count=request.count)


def _index_view(index: Index, near: list[NearIndex] | None) -> wire.Index:
    row, column, counts, moves = index.play
    limit = {"from": counts.start} if counts.stop == ALL_COUNTS.stop else {"below": counts.stop}
    play = {"row": row, "column": column, **limit, "moves": [move.value for move in moves]}
    forms = None if near is None else list(map(_near_view, near))
    return wire.Index(play=Play.model_validate(play), gain=index.gain, near=forms)


def _near_view(near: NearIndex) -> wire.NearIndex:
    by_count = [
        wire.MoveAtCount(count=count, best=best, costs=costs)
        for count, (best, costs) in near.by_count.items()
    ]
    return wire.NearIndex(moves=list(near.moves), by_count=by_count)
