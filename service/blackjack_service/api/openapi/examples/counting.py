"""Examples of simulations and indices. Indices show no reply, which takes seconds to work out."""

from typing import Any

from blackjack_schemas.counting import COUNTS
from blackjack_schemas.simulations import NewSimulation
from blackjack_service.bulk.simulations.simulation import SimulationSetup
from blackjack_service.odds.solution import solve
from blackjack_service.play.counting import counting_of
from blackjack_service.play.setups import rules_of
from blackjack_service.play.simulations import simulate_and_price

_LAB = {"rules": {"decks": 1}, "penetration": 0.2, "shoes": 100, "seed": "demo"}

REQUESTS: dict[str, dict[str, Any]] = {
    "run_simulation": {
        "The lab game, from one deck": _LAB,
        "Hi-Lo at the casino, with two plays and a ramp": {
            "preset": "casino",
            "plays": [
                {"row": "insurance", "column": "A", "from": 3, "moves": ["insure"]},
                {"row": "hard 16", "column": "10", "from": 0, "moves": ["surrender", "stand"]},
            ],
            "ramp": {"0": 10, "2": 40, "4": 100},
            "bankroll": 10_000,
        },
        "The best ramp from 10 to 120, with three other players": {
            "preset": "casino",
            "spread": {"min": 10, "max": 120},
            "risk": 0.05,
            "others": 3,
            "deck_step": 26,
        },
        "A trip of 4,000 rounds, with bets that fit a bankroll": {
            "preset": "casino",
            "spread": {"min": 15, "max": 300, "step": 25},
            "bankroll": 15_000,
            "leave_below": -1,
            "trip": {"rounds": 4000, "loss": 5000},
        },
    },
    "get_indices": {
        "The lab game from one deck, counted by Zen": {"rules": {"decks": 1}, "count": "zen"},
        "Hi-Lo at the casino, by half decks": {"preset": "casino", "deck_step": 26},
    },
}


def replies() -> dict[str, Any]:
    request = NewSimulation.model_validate(_LAB)
    rules, seed, shoes = rules_of(request), str(request.seed), range(1, request.shoes + 1)
    counting = counting_of(rules, request.penetration, request.count)
    setup = SimulationSetup(rules, counting, solve(rules).best.chart, (), seed, shoes)
    return {"get_counts": COUNTS, "run_simulation": simulate_and_price(setup, request)}
