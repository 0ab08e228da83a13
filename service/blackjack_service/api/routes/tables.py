"""Routes that open and join tables."""

from typing import Annotated

from fastapi import Body, Header, Request, Response

from blackjack_schemas.tables import NewPlayer, NewTable, PlayerState, TableState
from blackjack_service.api.callers import address_of
from blackjack_service.api.dependencies import ServicesDep, TableId
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import created, tagged
from blackjack_service.play.tables import lifecycle as tables
from blackjack_service.play.tables import players as table_players

router = json_router("tables")

JoinKey = Annotated[
    str | None,
    Header(
        alias="Idempotency-Key",
        min_length=16,
        max_length=128,
        description="Any random text. A join sent again with it returns the same player, so keep "
        "it as secret as the player's id.",
    ),
]


@router.post(
    "/tables",
    summary="Open a table",
    status_code=201,
    responses=refusals(
        "body", "rules_clash", "script_exceeds_shoe", "store_full", "store_unavailable"
    ),
)
async def create_table(
    body: Annotated[NewTable, Body(default_factory=NewTable)],
    services: ServicesDep,
    request: Request,
    response: Response,
) -> TableState:
    """Opens a table for up to seven players with chips. Whoever has its `id` may watch and join.

    Then join, bet, and make the reply's `actions`. Nobody can delete a table. It expires some time
    after its players' last action.
    """
    table = await tables.create(services, body, address_of(request.scope))
    return created(request, response, "/tables", table)


@router.post(
    "/tables/{id}/players",
    summary="Join a table",
    status_code=201,
    responses=refusals("body", tables.MISSING, "table_full", "record"),
)
async def join_table(
    id: TableId,
    body: Annotated[NewPlayer, Body(default_factory=NewPlayer)],
    services: ServicesDep,
    request: Request,
    response: Response,
    key: JoinKey = None,
) -> PlayerState:
    """Seats a new player in a table's lowest free seat. The reply's `id` is the only key to it.

    At a full table you take the seat of whoever has had nothing at stake for over ten minutes. That
    player can still cash out.
    """
    player, replayed = await table_players.join(services, id, body, key)
    return created(request, response, "/players", tagged(response, player, replayed))
