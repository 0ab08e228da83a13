"""Routes for card counters."""

from fastapi import Request

from blackjack_schemas.counting import COUNTS, Tags
from blackjack_schemas.indices import Indices, IndicesRequest
from blackjack_schemas.simulations import NewSimulation, Simulation
from blackjack_service.api.callers import while_caller_waits
from blackjack_service.api.dependencies import ServicesDep
from blackjack_service.api.json_route import json_router
from blackjack_service.api.problems import refusals
from blackjack_service.play import simulations
from blackjack_service.play.indices import indices

router = json_router("counting")


@router.get("/counts", summary="List the count systems")
async def get_counts() -> dict[str, Tags]:
    """Lists the card counting systems, with each one's tags by card value.

    The running count is the sum of the tags seen.
    """
    return COUNTS


@router.post(
    "/simulations",
    summary="Simulate a way of playing and betting",
    responses=refusals("body", "rules_clash", "chart_incomplete", "server_busy"),
)
async def run_simulation(
    body: NewSimulation, services: ServicesDep, request: Request
) -> Simulation:
    """Simulates a card counter's play and bets over many shoes, and stores nothing.

    It prices a `ramp`, or finds the best one within a `spread`, and says what a `trip` can bring.
    Runs of one seed over adjoining shoes add up to the run over all of them.
    """
    return await while_caller_waits(request, simulations.run(services, body))


@router.post(
    "/indices",
    summary="Work out a count's indices",
    responses=refusals("body", "rules_clash", "server_busy"),
    response_model_exclude_none=True,
)
async def get_indices(body: IndicesRequest, services: ServicesDep, request: Request) -> Indices:
    """Computes a count's indices: the counts at which a move beats the best chart's.

    It takes seconds.
    """
    return await while_caller_waits(request, indices(services, body))
