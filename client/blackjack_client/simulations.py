"""A long simulation as adjoining ranges of shoes, whose results add up exactly. No I/O."""

import json
import math
import os
import secrets
from collections.abc import Iterator

import httpx

from blackjack_client.addresses import is_this_machine
from blackjack_client.bodies import json_of
from blackjack_client.calls.call import Call, given
from blackjack_client.calls.counting import SimulationOptions, create_simulation
from blackjack_client.errors import invalid_request
from blackjack_schemas import NewSimulation, Simulation, add_by_count
from blackjack_schemas.base import quote, whole_number
from blackjack_schemas.simulations import MAX_FIRST_SHOE

_SMALLEST_RANGE = 2_000  # below this, a request's own cost shows
_LARGEST_RANGE = 25_000  # a fraction of a second, so that progress is smooth
_WAITING = 8  # well within one server's queue


class Study:
    def __init__(
        self,
        shoes: int,
        preset: str | None,
        options: SimulationOptions,
        at_once: int | None,
        server: httpx.URL,
    ) -> None:
        if at_once is None:  # one for each core, and some that wait to follow them
            cores = os.cpu_count() or 1
            at_once = cores + min(cores, _WAITING) if is_this_machine(server) else _WAITING
        self.at_once = _whole("at_once", at_once, 1000)
        # A copy, so that every range is sent the same, whatever the caller does meanwhile.
        self._fields = json.loads(json_of(given(shoes=shoes, preset=preset, **options)))
        self._fields.setdefault("seed", secrets.token_hex(16))
        first = _whole("first_shoe", self._fields.pop("first_shoe", 1), MAX_FIRST_SHOE)
        shoes = _whole("shoes", self._fields.pop("shoes", None), MAX_FIRST_SHOE)
        self._shoes = range(first, first + shoes)
        self.so_far: Simulation | None = None

    def calls(self) -> Iterator[Call[Simulation]]:
        """Ranges of one size, and a multiple of `at_once` of them, so that no core ends early."""
        waves = math.ceil(len(self._shoes) / self.at_once / _LARGEST_RANGE)
        size = max(math.ceil(len(self._shoes) / self.at_once / waves), _SMALLEST_RANGE)
        for first in self._shoes[::size]:
            shoes = min(size, self._shoes.stop - first)
            yield create_simulation(shoes, first_shoe=first, **self._fields)

    def add(self, part: Simulation) -> Simulation:
        """Take in the next range's result. The service has checked the ramp by then."""
        parts = [self.so_far, part] if self.so_far else [part]
        asked = NewSimulation.model_validate({f: self._fields.get(f) for f in ("ramp", "bankroll")})
        shoes, by_count = sum(p.shoes for p in parts), add_by_count(*(p.by_count for p in parts))
        self.so_far = Simulation.of(part.seed, shoes, by_count, asked.ramp, asked.bankroll)
        return self.so_far

    @property
    def result(self) -> Simulation:
        assert self.so_far
        return self.so_far


def _whole(name: str, value: object, most: int) -> int:
    number = whole_number(value)
    if number is None or not 1 <= number <= most:
        raise invalid_request(f"{name}: {quote(value)} is not a whole number from 1 to {most}")
    return number
