"""Routes for operators."""

from fastapi import Response
from fastapi.responses import PlainTextResponse

from blackjack_schemas import Health
from blackjack_service.api.problems import refusals
from blackjack_service.api.replies import JsonReply
from blackjack_service.api.routing import Injected, direct_router

router = direct_router("operations")


@router.get("/health", summary="Is the process alive?", response_model=Health)
async def health() -> Response:
    """Holds while the store is down, so that an outage does not restart every replica."""
    return JsonReply(Health(status="ok"))


@router.get(
    "/ready",
    summary="Can it serve?",
    response_model=Health,
    responses=refusals("store_unavailable"),
)
async def ready(services: Injected) -> Response:
    """Fails while the store does not answer."""
    await services.store.ping()
    return JsonReply(Health(status="ok"))


@router.get("/metrics", summary="Prometheus metrics", response_class=PlainTextResponse)
async def metrics(services: Injected) -> Response:
    """Summed over the workers of this server."""
    return Response(services.metrics.exposition(), media_type="text/plain; version=0.0.4")
