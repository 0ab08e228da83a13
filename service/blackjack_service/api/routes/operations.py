"""Routes for operators."""

from fastapi import Request, Response
from fastapi.responses import PlainTextResponse

from blackjack_schemas.health import Capacity, Health
from blackjack_service.api.dependencies import ServicesDep
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals

router = json_router("operations")


@router.get("/health", summary="Is the process alive?")
async def health() -> Health:
    """Says that the server's process is alive.

    It succeeds even while the store is down, so that an outage does not restart every replica.
    """
    return Health.checked(status="ok")


@router.get("/ready", summary="Can it serve?", responses=refusals("store_unavailable"))
async def ready(services: ServicesDep) -> Health:
    """Says whether the server can take requests. It fails unless the store could save a move."""
    await services.store.ping()
    return Health.checked(status="ok")


@router.get("/capacity", summary="How much long work it runs at once")
async def get_capacity(services: ServicesDep) -> Capacity:
    """Says how many long jobs the server runs at once.

    A client that splits up a long simulation can keep this many requests running.
    """
    return Capacity.checked(solver_processes=services.solver.processes)


@router.get("/metrics", summary="Prometheus metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Returns Prometheus metrics, summed over the workers of this server."""
    return Response(request.app.state.metrics.exposition(), media_type="text/plain; version=0.0.4")
