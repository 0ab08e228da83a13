"""A simulation's edge and frequency at each count, as a bar chart."""

import math
import sys
from itertools import accumulate, groupby
from typing import NamedTuple

from blackjack_schemas import AtCount, Betting, Simulation
from blackjack_schemas.betting import price_totals
from blackjack_schemas.runs import Totals

# At each end, the counts in this share of the rounds are merged into one line.
_TAIL = 0.02
_MOST_LINES = 16
_BAR_WIDTH = 12


class _Band(NamedTuple):
    name: str
    share: float
    flat: Betting  # the result of betting one unit a round


def show_edges(simulation: Simulation, decimals: int) -> None:
    bands, block = _bands(simulation), full_block()
    commonest = max(band.share for band in bands)
    steepest = max(abs(band.flat.win_rate) for band in bands) or 1
    edge_width, figure_width = decimals + 5, 2 * decimals + 13
    print(f"{'count':>10}  {'rounds':>6} {'':{_BAR_WIDTH}} {'edge':>{edge_width}}")
    for name, share, flat in bands:
        often = block * round(_BAR_WIDTH * share / commonest)
        edge = block * round(_BAR_WIDTH * abs(flat.win_rate) / steepest)
        loss, win = (edge, "") if flat.win_rate < 0 else ("", edge)
        figure = percent(flat.win_rate, flat.stderr, decimals, edge_width)
        print(
            f"{name:>10}  {share:6.1%} {often:{_BAR_WIDTH}} "
            f"{figure:{figure_width}} {loss:>{_BAR_WIDTH}}|{win}"
        )


def _bands(simulation: Simulation) -> list[_Band]:
    """Group neighbouring counts into bands, where they are too rare or too many to list."""
    by_count, games = simulation.by_count, simulation.games
    up_to = list(zip(by_count, accumulate(entry.games / games for entry in by_count), strict=True))
    low = next(entry.count for entry, share in up_to if share >= _TAIL)
    high = next(entry.count for entry, share in up_to if share >= 1 - _TAIL)
    width = math.ceil((high - low + 1) / _MOST_LINES)
    lines = groupby(by_count, lambda entry: min(max(entry.count, low), high) // width)
    return [_band(list(entries), simulation) for _, entries in lines]


def _band(entries: list[AtCount], simulation: Simulation) -> _Band:
    first, last = entries[0].count, entries[-1].count
    name = f"{first:+}" if first == last else f"{first:+} to {last:+}"
    share = sum(entry.games for entry in entries) / simulation.games
    sums = simulation.adjusted.sums if simulation.adjusted else None
    return _Band(name.replace("+0", "0"), share, price_totals(Totals(entries, sums)))


def full_block() -> str:
    return "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"


def percent(mean: float, stderr: float | None, decimals: int, width: int = 1) -> str:
    return f"{mean:+{width}.{decimals}%}" + (f" ± {stderr:.{decimals}%}" if stderr else "")
