"""Count systems and simulations."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from pydantic import TypeAdapter

from blackjack_client.calls.call import Call, CountSystem, Options, WrittenChart, given
from blackjack_schemas import Play, Simulation
from blackjack_schemas.counting import Tags

_COUNTS = TypeAdapter(dict[str, Tags])


class SimulationOptions(TypedDict, total=False):
    rules: Options
    penetration: float | None
    count: CountSystem
    chart: WrittenChart | None
    plays: Sequence[Play | Mapping[str, Any]] | None
    seed: str | int | None
    first_shoe: int
    ramp: Mapping[Any, float] | None
    bankroll: float | None


def counts() -> Call[dict[str, Tags]]:
    """Each count system's tags, by name."""
    return Call("GET", "/counts", _COUNTS.validate_json)


def create_simulation(
    shoes: int | None = None, preset: str | None = None, **options: Unpack[SimulationOptions]
) -> Call[Simulation]:
    """Play up to 100,000 shoes in one request. `simulate` plays any number, on every core."""
    body = given(shoes=shoes, preset=preset, **options)
    # A connection each, so that even a balancer of connections spreads them over its replicas.
    headers = {"Connection": "close"}
    return Call("POST", "/simulations", Simulation.model_validate_json, body, headers=headers)
