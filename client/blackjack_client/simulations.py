"""A long simulation as adjoining ranges of shoes, whose results add up exactly. No I/O."""

import json
import math
import secrets
from collections.abc import Iterator
from functools import partial

from pydantic import ValidationError

from blackjack_client.bodies import json_of
from blackjack_client.calls.call import Call, given
from blackjack_client.calls.counting import SimulationOptions, create_simulation
from blackjack_client.errors import invalid_request
from blackjack_schemas import NewSimulation, Simulation, add_by_count
from blackjack_schemas.adjusted import add_sums
from blackjack_schemas.base import quote, whole_number
from blackjack_schemas.simulations import MAX_FIRST_SHOE
from blackjack_schemas.trips import TripPlan, TripTooSmallError

_SMALLEST_RANGE = 2_000  # shoes; for fewer, a request's overhead is noticeable
# Takes a fraction of a second, so that progress is smooth and other clients get a turn.
_LARGEST_RANGE = 25_000
_QUEUED = 8  # requests that may wait at one server; well within its queue
_MAX_AT_ONCE = 1000
_PRICING_FIELDS = ("ramp", "bankroll", "risk", "spread")


class SimulationRun:
    """Plans the requests, and adds up their results."""

    def __init__(
        self, shoes: int, preset: str | None, options: SimulationOptions, at_once: int | None
    ) -> None:
        self.at_once = _QUEUED if at_once is None else _whole("at_once", at_once, _MAX_AT_ONCE)
        self._ranges_per_wave = self.at_once
        # A deep copy, so that every request has the same options even if the caller changes them.
        self._fields = json.loads(json_of(given(shoes=shoes, preset=preset, **options)))
        self._fields.setdefault("seed", secrets.token_hex(16))
        first = _whole("first_shoe", self._fields.pop("first_shoe", 1), MAX_FIRST_SHOE)
        shoes = _whole("shoes", self._fields.pop("shoes", None), MAX_FIRST_SHOE)
        self._shoes = range(first, first + shoes)
        # The trip is not sent. A range has a best ramp of its own, for which it may be too short.
        self._trip = _read_trip(self._fields.pop("trip", None))
        self._trip_refusal: str | None = None
        self.so_far: Simulation | None = None

    def fit_to_server(self, solver_processes: int) -> None:
        """Plan one range of shoes for each solver process, and a few more to wait in the queue.

        `at_once` is never lowered, since there may be other replicas behind the same address.
        """
        self._ranges_per_wave = min(solver_processes + min(solver_processes, _QUEUED), _MAX_AT_ONCE)
        self.at_once = max(self.at_once, self._ranges_per_wave)

    def calls(self) -> Iterator[Call[Simulation]]:
        """Requests for equal ranges of shoes. They fill whole waves, so that no core is left idle.

        A wave is as many requests as the server runs and queues at once.
        """
        share = len(self._shoes) / self._ranges_per_wave
        waves = math.ceil(share / _LARGEST_RANGE)
        size = max(math.ceil(share / waves), _SMALLEST_RANGE)
        for first in self._shoes[::size]:
            shoes = min(size, self._shoes.stop - first)
            yield create_simulation(shoes, first_shoe=first, **self._fields)

    def add(self, part: Simulation) -> Simulation:
        """Add the next range's result, and price the total. A range's own best ramp is ignored."""
        parts = [self.so_far, part] if self.so_far else [part]
        # This cannot fail, since the service has accepted the same fields.
        asked = NewSimulation.model_validate({f: self._fields.get(f) for f in _PRICING_FIELDS})
        priced = partial(
            Simulation.of,
            part.seed,
            sum(part.shoes for part in parts),
            add_by_count(*(part.by_count for part in parts)),
            asked.ramp,
            asked.bankroll,
            risk=asked.risk,
            spread=asked.spread,
            sums=add_sums(*(part.adjusted.sums for part in parts if part.adjusted)),
            walked=sum(part.walked for part in parts),
        )
        try:
            self.so_far, self._trip_refusal = priced(trip=self._trip), None
        except TripTooSmallError as too_small:  # the whole run may come to another ramp
            self.so_far, self._trip_refusal = priced(), f"`trip`: {too_small}."
        return self.so_far

    @property
    def result(self) -> Simulation:
        if self._trip_refusal:
            raise invalid_request(self._trip_refusal)
        assert self.so_far
        return self.so_far


def _read_trip(written: object) -> TripPlan | None:
    try:
        return None if written is None else TripPlan.model_validate(written)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        place = ".".join(map(str, ("trip", *error["loc"])))
        raise invalid_request(f"`{place}`: {error['msg'].removeprefix('Value error, ')}.") from None


def _whole(name: str, value: object, most: int) -> int:
    number = whole_number(value)
    if number is None or not 1 <= number <= most:
        raise invalid_request(f"{name}: {quote(value)} is not a whole number from 1 to {most}")
    return number
