"""Routes that read and watch a table, for which no seat is needed."""

from collections.abc import AsyncIterator
from typing import Annotated

from anyio import BrokenResourceError
from fastapi import Depends, Path, Request, Response
from fastapi.sse import EventSourceResponse, ServerSentEvent

from blackjack_schemas.shoes import ShoeRecord
from blackjack_schemas.tables import TableState
from blackjack_service.api.callers import address_of
from blackjack_service.api.dependencies import ServicesDep, TableId
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import tagged
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.tables import events as table_events
from blackjack_service.play.tables import lifecycle as tables
from blackjack_service.storage.watches import Watch

router = json_router("tables")

ShoeNumber = Annotated[
    int,
    Path(
        description="Counted from 1. The table's `shoe.number` is in play.",
        openapi_examples={"first": {"summary": "The first shoe", "value": 1}},
    ),
]

_EVENT_FIELDS = {
    "event": {"enum": ["table", "gone"]},
    "data": {
        "description": "For `table`, a `TableState`. For `gone`, only the table's `id`.",
        "contentMediaType": "application/json",
        "contentSchema": {
            "anyOf": [
                {"$ref": "#/components/schemas/TableState"},
                {"properties": {"id": {"type": "string"}}, "additionalProperties": False},
            ]
        },
    },
}
_STREAM = {"content": {"text/event-stream": {"itemSchema": {"properties": _EVENT_FIELDS}}}}


@router.get("/tables/{id}", summary="Read a table", responses=refusals(tables.MISSING, "record"))
async def get_table(id: TableId, services: ServicesDep, response: Response) -> TableState:
    """Returns a table's seats and round. Reading does not keep a table from expiring."""
    return tagged(response, await tables.read(services, id))


async def _watch(id: TableId, services: ServicesDep, request: Request) -> AsyncIterator[Watch]:
    """A dependency, so that a refusal comes before the 200, and a disconnect ends the watch."""
    async with services.store.watches.open(id, address_of(request.scope)) as watch:
        if watch.table is None:
            raise RefusalError(tables.MISSING)
        try:
            yield watch
        except* BrokenResourceError:
            pass  # FastAPI raises this if a reader disconnects while events are queued for it


@router.get(
    "/tables/{id}/events",
    summary="Watch a table",
    response_class=EventSourceResponse,
    responses={200: _STREAM} | refusals(tables.MISSING, "too_many_streams", "record"),
)
async def watch_table(
    id: TableId, services: ServicesDep, request: Request, watch: Annotated[Watch, Depends(_watch)]
) -> AsyncIterator[ServerSentEvent]:
    """Streams a table's changes as server-sent events.

    Each `table` event is a whole `TableState`, with its version as the event id. The first is the
    table as it stands. Each event replaces the one before, even if its version is not higher, which
    happens when the store loses writes. `gone` ends the stream when the table expires; after any
    other end, connect again.
    """
    if request.scope.get("blackjack.headers_only"):  # otherwise a HEAD request would never end
        return
    async for event in table_events.events(services, id, watch):
        yield ServerSentEvent(event=event.name, raw_data=event.json, id=event.id)


@router.get(
    "/tables/{id}/shoes/{number}",
    summary="Read a shoe's record",
    responses=refusals(tables.MISSING, "shoe_not_found", "invalid_request", "record"),
)
async def get_shoe(id: TableId, number: ShoeNumber, services: ServicesDep) -> ShoeRecord:
    """Returns the record of a table's shoe in play, or of one of its last three.

    Once a shoe is replaced, its `secret` shows, and the shuffle can be verified.
    """
    return await tables.read_shoe(services, id, number)
