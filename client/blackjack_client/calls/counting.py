"""Count systems, simulations and indices."""

from collections.abc import Mapping, Sequence
from typing import Any, TypedDict, Unpack

from pydantic import TypeAdapter

from blackjack_client.calls.call import Call, CountSystem, Options, WrittenChart, given
from blackjack_schemas import Indices, Play, Simulation, TripPlan
from blackjack_schemas.counting import Tags
from blackjack_schemas.health import Capacity
from blackjack_schemas.ramps import Spread

_COUNTS = TypeAdapter(dict[str, Tags])


class SimulationOptions(TypedDict, total=False):
    rules: Options
    penetration: float | None
    count: CountSystem | Mapping[Any, str]
    chart: WrittenChart | None
    plays: Sequence[Play | Mapping[str, Any]] | None
    seed: str | int | None
    first_shoe: int
    ramp: Mapping[Any, float] | None
    bankroll: float | None
    luck_adjusted: bool | None
    spread: Spread | Mapping[str, float | bool] | None
    risk: float | None
    others: int | None
    hands: int | None
    deck_step: int | None
    rounding: str | None
    leave_below: int | None
    walk: int | None
    trip: TripPlan | Mapping[str, float | None] | None


def counts() -> Call[dict[str, Tags]]:
    """Each count system's tags, by name."""
    return Call("GET", "/counts", _COUNTS.validate_json)


def capacity() -> Call[Capacity]:
    """How much long work the server does at once."""
    return Call("GET", "/capacity", Capacity.model_validate_json)


def create_simulation(
    shoes: int | None = None, preset: str | None = None, **options: Unpack[SimulationOptions]
) -> Call[Simulation]:
    """Play up to 100,000 shoes in one request. `simulate` plays any number, on every core."""
    body = given(shoes=shoes, preset=preset, **options)
    # A new connection for each request, so that a TCP load balancer spreads them over its replicas.
    headers = {"Connection": "close"}
    read = Simulation.model_validate_json
    return Call("POST", "/simulations", read, body, headers=headers, wait_while_busy=True)


def indices(
    preset: str | None = None,
    *,
    rules: Options = None,
    penetration: float | None = None,
    count: CountSystem = None,
    deck_step: int | None = None,
    rounding: str | None = None,
    ramp: Mapping[Any, float] | None = None,
    top: int | None = None,
    near: bool | None = None,
    part: int | None = None,
) -> Call[Indices]:
    """A count's index plays, the most valuable first. `simulate` takes the reply's `plays`."""
    body = given(preset=preset, rules=rules, penetration=penetration, count=count)
    body |= given(deck_step=deck_step, rounding=rounding, ramp=ramp, top=top, near=near, part=part)
    return Call("POST", "/indices", Indices.model_validate_json, body, wait_while_busy=True)
