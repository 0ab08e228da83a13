"""Routes for a player at a table."""

from typing import Annotated

from fastapi import Query, Response

from blackjack_schemas import AceChoice
from blackjack_schemas.tables import CashOut, NewBet, NewRebuy, PlayerRounds, PlayerState
from blackjack_service.api.dependencies import IfMatch, PlayerId, ServicesDep
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import tagged
from blackjack_service.api.routes.moves import LAB_MOVES, OTHER_MOVES, documentation
from blackjack_service.play.tables import history, players
from blackjack_service.rules.moves import Move

router = json_router("tables")

_ACTION_CODES = "body", players.MISSING, "stale_version", "move_not_open", "record"
_MOVE_REFUSALS = refusals(*_ACTION_CODES, "not_your_turn")


@router.post("/players/{id}/bet", summary="Bet", responses=refusals(*_ACTION_CODES))
async def bet(
    id: PlayerId, body: NewBet, services: ServicesDep, response: Response, if_match: IfMatch = None
) -> PlayerState:
    """Places a player's bet on the next round at a table.

    The cards are dealt once nobody is waited for. You may bet while others play a round.
    """
    return tagged(response, *await players.bet(services, id, body, if_match))


def _add_move(move: Move) -> None:
    path, name = f"/players/{{id}}/{move}", f"player_{move.name.lower()}"

    @router.post(path, name=name, responses=_MOVE_REFUSALS, **documentation(move, "at a table"))
    async def make_move(
        id: PlayerId, services: ServicesDep, response: Response, if_match: IfMatch = None
    ) -> PlayerState:
        return tagged(response, *await players.make_move(services, id, move, if_match))


for move in LAB_MOVES | OTHER_MOVES:
    _add_move(move)


@router.post(
    "/players/{id}/choose-ace", summary="Count an ace as 1 or 11", responses=_MOVE_REFUSALS
)
async def player_choose_ace(
    id: PlayerId,
    body: AceChoice,
    services: ServicesDep,
    response: Response,
    if_match: IfMatch = None,
) -> PlayerState:
    """Counts the ace that was just dealt to a player at a table as 1 or 11.

    It is open on your turn while `status` is `choosing_ace`. The choice cannot be changed.
    """
    move = Move(f"ace-{body.value}")
    return tagged(response, *await players.make_move(services, id, move, if_match))


@router.post("/players/{id}/sit-out", summary="Sit out", responses=refusals(*_ACTION_CODES))
async def sit_out(
    id: PlayerId, services: ServicesDep, response: Response, if_match: IfMatch = None
) -> PlayerState:
    """Sits a player out, so that the table does not wait for them until their next bet.

    They keep their seat and their chips.
    """
    return tagged(response, *await players.sit_out(services, id, if_match))


@router.post("/players/{id}/rebuy", summary="Add chips", responses=refusals(*_ACTION_CODES))
async def rebuy(
    id: PlayerId,
    body: NewRebuy,
    services: ServicesDep,
    response: Response,
    if_match: IfMatch = None,
) -> PlayerState:
    """Adds up to `max_rebuy` chips to a player who has no bet waiting and no box in play.

    It is never listed in `actions`. Send `If-Match`, so that a retry adds the chips only once.
    """
    return tagged(response, *await players.rebuy(services, id, body, if_match))


@router.post(
    "/players/{id}/cash-out",
    summary="Cash out",
    responses=refusals("body", players.MISSING, "stale_version", "record"),
)
async def cash_out(id: PlayerId, services: ServicesDep, if_match: IfMatch = None) -> CashOut:
    """Takes a player from their table, and returns their chips.

    If `final` is false, ask again after the round. It goes on answering after the seat has ended,
    however it ended, so it is safe to send again. To keep balances, credit only the first final
    answer for each player id.
    """
    return await players.cash_out(services, id, if_match)


@router.get("/players/{id}", summary="Read a player", responses=refusals(players.MISSING, "record"))
async def get_player(id: PlayerId, services: ServicesDep, response: Response) -> PlayerState:
    """Returns a player's chips and open actions, and the whole table."""
    return tagged(response, await players.read(services, id))


@router.get(
    "/players/{id}/rounds",
    summary="List a player's rounds",
    responses=refusals(players.MISSING, "invalid_request", "record"),
)
async def get_player_rounds(
    id: PlayerId,
    services: ServicesDep,
    after: Annotated[int, Query(ge=0, description="Only rounds with a higher number.")] = 0,
) -> PlayerRounds:
    """Lists a player's settled rounds at a table, so that a front end can catch up.

    It has those of the shoe in play and of the last three, and always the player's latest.
    """
    return await history.rounds_of(services, id, after)


@router.delete(
    "/players/{id}",
    summary="Leave a table",
    status_code=204,
    response_class=Response,
    responses=refusals(players.MISSING, "stale_version", "record"),
)
async def leave_table(id: PlayerId, services: ServicesDep, if_match: IfMatch = None) -> None:
    """Gives up a player's seat at a table.

    A waiting bet is taken back. A box stays in its round, and stands as its turn comes.
    """
    await players.leave(services, id, if_match)
