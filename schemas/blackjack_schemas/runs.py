"""What pricing needs from a simulation or a match, whatever form it comes in."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict

from blackjack_schemas.adjusted import GroupSums
from blackjack_schemas.count_limits import UNITS_PER_BET
from blackjack_schemas.counting import AtCount

# A simulation or a match's score, or only its `by_count`: as models, parsed JSON or JSON text.
Run = Sequence[AtCount | Mapping[str, Any]] | BaseModel | Mapping[str, Any] | str | bytes


class Totals(NamedTuple):
    by_count: Sequence[AtCount]
    sums: Sequence[GroupSums] | None = None  # may have more counts than `by_count`
    walked: int = 0

    @property
    def rounds(self) -> int:
        """Those lost by walking count as rounds with no bet."""
        return sum(entry.games for entry in self.by_count) + self.walked

    @property
    def nets(self) -> dict[int, float]:
        """The sum of the nets at each count: luck-adjusted, if the run has those."""
        adjusted = {entry.count: sum(entry.net) / UNITS_PER_BET for entry in self.sums or ()}
        return {entry.count: adjusted.get(entry.count, entry.net) for entry in self.by_count}


class _Sums(BaseModel):
    model_config = ConfigDict(from_attributes=True)
    sums: list[GroupSums]


class _Results(BaseModel):
    model_config = ConfigDict(title="run", from_attributes=True)
    by_count: list[AtCount]
    adjusted: _Sums | None = None
    walked: int = 0


def read_run(run: Run) -> Totals:
    parsed = json.loads(run) if isinstance(run, str | bytes) else run
    if isinstance(parsed, Mapping | BaseModel):
        results = _Results.model_validate(parsed)
    else:
        results = _Results(by_count=parsed)
    sums = results.adjusted.sums if results.adjusted else None
    return Totals(results.by_count, sums, results.walked)
