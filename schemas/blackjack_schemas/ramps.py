"""The best ramp within a spread of bets."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, NamedTuple, Self

from pydantic import Field, model_validator

from blackjack_schemas.base import Flag, RequestModel
from blackjack_schemas.betting import Money, Run, read_run
from blackjack_schemas.count_limits import UNITS_PER_BET

MAX_BETS = 10_000  # in a spread; it bounds the search

_TIE = 1e-12  # ramps whose SCOREs differ by less than this share are equal, and the smaller wins


class Spread(RequestModel):
    """The bets that a ramp may use: the multiples of `step`, from `min` to `max`."""

    min: Money = Field(description="The smallest bet.")
    max: Money = Field(description="The largest bet.")
    step: Money | None = Field(default=None, description="By default, `min`.")
    watch: Annotated[bool, Flag()] = Field(default=False, description="Whether a bet may be 0.")

    @model_validator(mode="after")
    def _has_bets(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"`min` ({self.min:.12g}) is above `max` ({self.max:.12g})")
        step, multiples = self._multiples()
        between = f"of {float(step):.12g} from {self.min:.12g} to {self.max:.12g}"
        if not multiples:
            raise ValueError(f"there is no multiple {between}: use a smaller `step`")
        if multiples.stop - multiples.start > MAX_BETS:
            raise ValueError(f"there are over {MAX_BETS} multiples {between}: use a larger `step`")
        return self

    def _multiples(self) -> tuple[Fraction, range]:
        # In decimal, as they were written: as floats, 0.3 is no multiple of 0.1.
        low, high, step = (Fraction(str(m)) for m in (self.min, self.max, self.step or self.min))
        return step, range(math.ceil(low / step), math.floor(high / step) + 1)

    @property
    def bets(self) -> list[float]:
        """Those above 0, in rising order."""
        step, multiples = self._multiples()
        return [float(step * multiple) for multiple in multiples]


class _Band(NamedTuple):
    """Neighbouring counts that share a bet."""

    lowest: int
    net: float
    net_squared: float


def best_ramp(run: Run, spread: Spread | Mapping[str, Any]) -> dict[int, float] | None:
    """The ramp with the highest SCORE whose bets never fall as the count rises, if any wins.

    SCORE rises with (Σ bet * net)² / Σ bet² * net². The best ramp therefore gives each band the bet
    nearest to its Kelly ratio, net / net², times some scale. This tries every scale at which a bet
    changes, so the answer is exact.
    """
    spread = Spread.model_validate(spread if isinstance(spread, Spread) else dict(spread))
    bets, bands = [0.0, *spread.bets] if spread.watch else spread.bets, _rising_bands(run)
    raises = sorted(
        ((low + high) / 2 * band.net_squared / band.net, position, low, high)
        for position, band in enumerate(bands)
        if band.net > 0
        for low, high in pairwise(bets)
    )

    won = bets[0] * math.fsum(band.net for band in bands)
    squares = bets[0] ** 2 * math.fsum(band.net_squared for band in bands)
    best, best_raises = _merit(won, squares), 0
    for made, (_, position, low, high) in enumerate(raises, start=1):
        won += (high - low) * bands[position].net
        squares += (high**2 - low**2) * bands[position].net_squared
        if (merit := _merit(won, squares)) > best * (1 + _TIE):
            best, best_raises = merit, made
    if not best:
        return None
    raised = {position: high for _, position, _, high in raises[:best_raises]}
    return _as_ramp(bands, [raised.get(position, bets[0]) for position in range(len(bands))])


def _merit(won: float, squares: float) -> float:
    return won**2 / squares if won > 0 and squares > 0 else 0


def _rising_bands(run: Run) -> list[_Band]:
    """Pools neighbouring counts until the Kelly ratio rises from each band to the next."""
    by_count, sums = read_run(run)
    adjusted = {entry.count: sum(entry.net) / UNITS_PER_BET for entry in sums or ()}
    bands: list[_Band] = []
    for entry in sorted(by_count, key=lambda entry: entry.count):
        band = _Band(entry.count, adjusted.get(entry.count, entry.net), entry.net_squared)
        while bands and bands[-1].net * band.net_squared >= band.net * bands[-1].net_squared:
            lower = bands.pop()
            band = _Band(lower.lowest, lower.net + band.net, lower.net_squared + band.net_squared)
        bands.append(band)
    return bands


def _as_ramp(bands: Sequence[_Band], bets: Sequence[float]) -> dict[int, float]:
    """An entry where the bet rises, and one just below the first, which covers the lower counts."""
    steps = zip(bands[1:], pairwise(bets), strict=True)
    rises = {band.lowest: bet for band, (below, bet) in steps if bet > below}
    return {min(rises, default=1) - 1: bets[0], **rises}
