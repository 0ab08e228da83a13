"""The best ramp within a spread of bets."""

import math
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from blackjack_schemas.base import Flag, RequestModel
from blackjack_schemas.money import DEFAULT_RISK, Money, read_money, read_risk
from blackjack_schemas.ramp_search import Bets, RampSearch
from blackjack_schemas.runs import Run, Totals, read_run

MAX_MULTIPLES = 10_000  # in a spread; it bounds the search


class Spread(RequestModel):
    """The bets that a ramp may use: `min`, `max`, and the multiples of `step` between them."""

    min: Money = Field(description="The smallest bet.")
    max: Money = Field(description="The largest bet.")
    step: Money | None = Field(default=None, description="By default, `min`.")
    watch: Annotated[bool, Flag()] = Field(default=False, description="Whether a bet may be 0.")

    @model_validator(mode="after")
    def _has_bets(self) -> Self:
        if self.min > self.max:
            raise ValueError(f"`min` ({self.min:.12g}) is above `max` ({self.max:.12g})")
        step, multiples = self._multiples()
        if multiples.stop - multiples.start > MAX_MULTIPLES:
            raise ValueError(
                f"there are over {MAX_MULTIPLES} multiples of {float(step):.12g} "
                f"from {self.min:.12g} to {self.max:.12g}: use a larger `step`"
            )
        return self

    def _multiples(self) -> tuple[Fraction, range]:
        # In decimal, as they were written: as floats, 0.3 is no multiple of 0.1.
        low, high, step = (Fraction(str(m)) for m in (self.min, self.max, self.step or self.min))
        return step, range(math.ceil(low / step), math.floor(high / step) + 1)

    @property
    def bets(self) -> list[float]:
        """Those above 0, in rising order."""
        step, multiples = self._multiples()
        return sorted({self.min, self.max, *(float(step * multiple) for multiple in multiples)})


def best_ramp(
    run: Run,
    spread: Spread | Mapping[str, Any],
    bankroll: float | None = None,
    risk: float | None = None,
) -> dict[int, float] | None:
    """The best ramp whose bets never fall as the count rises, if any wins.

    With a `bankroll`, it wins most while its risk of ruin is at most `risk`, by default 0.05. If
    none is that safe, it is the safest. Without a bankroll, it has the highest SCORE.
    """
    spread = Spread.model_validate(spread if isinstance(spread, Spread) else dict(spread))
    bankroll = None if bankroll is None else read_money(bankroll)
    return choose_ramp(read_run(run), spread, bankroll, None if risk is None else read_risk(risk))


def choose_ramp(
    totals: Totals, spread: Spread, bankroll: float | None, risk: float | None
) -> dict[int, float] | None:
    search = RampSearch(totals, [0.0, *spread.bets] if spread.watch else spread.bets)
    if bankroll is None:
        bets = search.highest_score()
    else:
        bets = search.most_within(bankroll, risk or DEFAULT_RISK) or search.safest()
    return _as_ramp(search.counts, bets) if bets else None


def _as_ramp(counts: Sequence[int], bets: Bets) -> dict[int, float]:
    """An entry where the bet rises, and one just below the first, which covers the lower counts."""
    steps = zip(counts[1:], pairwise(bets), strict=True)
    rises = {count: bet for count, (below, bet) in steps if bet > below}
    return {min(rises, default=1) - 1: bets[0], **rises}
