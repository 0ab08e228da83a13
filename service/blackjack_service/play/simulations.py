"""Simulations, which run in the solver's lane for long jobs."""

from typing import Any

from pydantic_core import ErrorDetails

import blackjack_schemas.simulations as wire
from blackjack_schemas.adjusted import GroupSums
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.bulk.simulations.simulation import Others, SimulationSetup, simulate
from blackjack_service.bulk.simulations.strategy import UnknownCellError
from blackjack_service.play.counting import by_count_view, counting_of
from blackjack_service.play.refusals import invalid_fields
from blackjack_service.play.services import Services
from blackjack_service.play.setups import new_seed, rules_of
from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import Chart
from blackjack_service.states.plays import Play


async def run(services: Services, request: wire.NewSimulation) -> wire.Simulation:
    rules = rules_of(request)
    counting = counting_of(
        rules, request.penetration, request.count, request.deck_step, request.rounding
    )
    best_chart: Chart = {}
    if request.chart is None or request.others:
        best_chart = (await services.solver.solution(rules)).best.chart
    chart: Any = best_chart if request.chart is None else request.chart
    setup = SimulationSetup(
        rules,
        counting,
        chart,
        plays=tuple(map(_play, request.plays or ())),
        seed=request.seed or new_seed(),
        shoes=range(request.first_shoe, request.first_shoe + request.shoes),
        hands=request.hands,
        others=Others(request.others, best_chart) if request.others else None,
        luck_adjusted=request.luck_adjusted or request.spread is not None,
    )
    try:
        return await services.solver.long_lane.run(simulate_and_price, setup, request)
    except UnknownCellError as unknown:
        position, field, fault = unknown.args
        error = ErrorDetails(
            type="value_error", loc=("plays", position, field), msg=fault, input=None
        )
        raise invalid_fields([error]) from None


def simulate_and_price(setup: SimulationSetup, request: wire.NewSimulation) -> wire.Simulation:
    """Runs in a solver process. Pricing does too, since its ramp search would block the loop."""
    by_count, adjusted = simulate(setup)
    return wire.Simulation.of(
        setup.seed,
        len(setup.shoes),
        by_count_view(by_count),
        request.ramp,
        request.bankroll,
        risk=request.risk,
        spread=request.spread,
        sums=None if adjusted is None else _sums_view(adjusted),
    )


def _sums_view(adjusted: Array) -> list[GroupSums]:
    return [
        GroupSums.checked(count=count, games=games, net=nets)
        for count, games, nets in zip(ALL_COUNTS, *adjusted.tolist(), strict=True)
        if any(games)
    ]


def _play(play: wire.Play) -> Play:
    lowest = ALL_COUNTS.start if play.from_ is None else play.from_
    counts = range(lowest, ALL_COUNTS.stop if play.below is None else play.below)
    return Play(play.row, play.column, counts, tuple(map(Move, play.moves)))
