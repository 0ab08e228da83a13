"""Simulations, which run in the solver's lane for long jobs."""

from typing import Any

import numpy as np

import blackjack_schemas.simulations as wire
from blackjack_schemas.adjusted import GroupSums
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_schemas.trips import TripTooSmallError
from blackjack_service.bulk.engine.counts import Counter, Counting
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.bulk.simulations.simulation import Others, SimulationSetup, simulate
from blackjack_service.bulk.simulations.strategy import UnknownCellError
from blackjack_service.play.counting import by_count_view, counting_of
from blackjack_service.play.refusals import invalid_field
from blackjack_service.play.services import Services
from blackjack_service.play.setups import new_seed, rules_of
from blackjack_service.rules.cards import DECK
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.charts import Chart
from blackjack_service.states.plays import Play


async def run(services: Services, request: wire.NewSimulation) -> wire.Simulation:
    rules = rules_of(request)
    counting = counting_of(
        rules, request.penetration, request.count, request.deck_step, request.rounding
    )
    if request.leave_below is not None:
        _refuse_leaving_at_once(rules, counting, request.leave_below)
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
        leave_below=request.leave_below,
    )
    try:
        return await services.solver.long_lane.run(simulate_and_price, setup, request)
    except UnknownCellError as unknown:
        position, field, fault = unknown.args
        raise invalid_field(("plays", position, field), fault) from None
    except TripTooSmallError as too_small:
        raise invalid_field(("trip",), str(too_small)) from None


def _refuse_leaving_at_once(rules: Rules, counting: Counting, leave_below: int) -> None:
    assert rules.decks, "an endless deck cannot be counted"
    cards = rules.decks * len(DECK)
    first_count = int(Counter(counting, rules.decks).count(np.array(0), np.array(cards)))
    if first_count < leave_below:
        raise invalid_field(
            ("leave_below",),
            f"a new shoe's count is {first_count}, so {leave_below} would leave every shoe at "
            f"once. Use {first_count} or less. To wait for a good count, bet 0 or use `watch`",
        )


def simulate_and_price(setup: SimulationSetup, request: wire.NewSimulation) -> wire.Simulation:
    """Runs in a solver process. Pricing does too, since its ramp search would block the loop."""
    by_count, adjusted, shoes_left = simulate(setup)
    return wire.Simulation.of(
        setup.seed,
        len(setup.shoes),
        by_count_view(by_count),
        request.ramp,
        request.bankroll,
        risk=request.risk,
        spread=request.spread,
        sums=None if adjusted is None else _sums_view(adjusted),
        walked=shoes_left * request.walk,
        trip=request.trip,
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
