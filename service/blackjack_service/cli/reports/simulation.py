"""A simulation, for people: the edge and frequency by count, and what the ramp wins."""

import math
import sys
from itertools import accumulate, groupby
from typing import NamedTuple

from blackjack_client.calls.counting import SimulationOptions
from blackjack_schemas import AtCount, Betting, Simulation
from blackjack_schemas.betting import price_counts

# At each end, the counts in this share of the rounds are merged into one line.
_TAIL = 0.02
_MOST_LINES = 16
_BAR_WIDTH = 12
_CLEAR_RESULT = 2  # standard errors from 0
_FEWEST_ROUNDS = 1000  # below this, the standard error itself is unreliable
_NO_WIN = "none, without a win"


class _Band(NamedTuple):
    name: str
    share: float
    flat: Betting  # the result of betting one unit a round


def show_simulation(
    simulation: Simulation, asked: SimulationOptions, rounds_per_hour: float
) -> None:
    """Every figure is the luck-adjusted one, if the simulation has those."""
    figures = simulation.adjusted or simulation
    adjusted = ", adjusted for luck" if simulation.adjusted else ""
    print(f"Rounds: {simulation.games:,}, from {simulation.shoes:,} shoes{adjusted}")
    print(f"Seed:   {simulation.seed}\n")
    decimals = 3 if simulation.adjusted else 2
    _show_bands(_bands(simulation), decimals)

    flat = f"{_percent(figures.mean, figures.stderr, decimals)} of a bet a round"
    lines = {"Flat bets": flat, **_bets(simulation, asked.get("hands") or 1)}
    lines |= _winnings(figures.betting, rounds_per_hour) | _ruin(figures.betting, asked)
    print()
    for name, figure in lines.items():
        print(f"{name + ':':13} {figure}")
    for warning in _warnings(simulation, figures.betting):
        print(f"\n{warning}")


def _bets(simulation: Simulation, hands: int) -> dict[str, str]:
    betting, lines = simulation.betting, {}
    if simulation.beatable and simulation.ramp:  # in the form that --ramp takes
        lines["Best ramp"] = ",".join(f"{at}:{bet:.12g}" for at, bet in simulation.ramp.items())
    lines["Mean bet"] = f"{betting.mean_bet:,.2f}"
    if hands > 1:
        lines["Mean bet"] += f" on each of {hands} boxes. Edges and wins are for all of them"
    if betting.played < 1:
        lines["Played"] = f"{betting.played:.1%} of rounds"
    return lines


def _winnings(betting: Betting, rounds_per_hour: float) -> dict[str, str]:
    error = f" ± {100 * betting.stderr:,.3f} (standard error)" if betting.stderr else ""
    lines = {
        "Win rate": f"{100 * betting.win_rate:+,.3f}{error} per 100 rounds",
        "Win an hour": f"{rounds_per_hour * betting.win_rate:+,.2f}, "
        f"at {rounds_per_hour:,.12g} rounds an hour",
    }
    if betting.sd:
        lines["Swing"] = f"{10 * betting.sd:,.1f} per 100 rounds (standard deviation)"
    lines["N0"] = f"{betting.n0:,.0f} rounds" if betting.n0 else _NO_WIN
    lines["SCORE"] = f"{betting.score:,.2f}" if betting.score else _NO_WIN
    return lines


def _ruin(betting: Betting, asked: SimulationOptions) -> dict[str, str]:
    lines = {}
    if bankroll := asked.get("bankroll"):
        lines["Risk of ruin"] = f"{betting.risk_of_ruin:.2%}, with a bankroll of {bankroll:,.12g}"
    if risk := asked.get("risk"):
        lines["Bankroll"] = "none is enough, without a win"
        if (needed := betting.bankroll_needed) is not None:
            lines["Bankroll"] = f"{math.ceil(needed):,}, for a risk of ruin of {100 * risk:.12g}%"
    return lines or {"Risk of ruin": "give --bankroll to see it, or --risk for the bankroll"}


def _warnings(simulation: Simulation, betting: Betting) -> list[str]:
    if not betting.mean_bet:
        return ["The count never came to a bet of this ramp."]
    warnings = []
    if simulation.beatable is False:
        warnings.append(
            "No ramp within this spread can beat this game.\n"
            "The figures are for its smallest bet, on every round."
        )
    unclear = betting.stderr is None or abs(betting.win_rate) < _CLEAR_RESULT * betting.stderr
    if unclear or simulation.games < _FEWEST_ROUNDS:
        advice = "Four times as many --shoes would halve the error."
        if not simulation.adjusted:
            advice += " --luck-adjusted would cut it further."
        warnings.append(f"This run is too short to tell a win from a loss.\n{advice}")
    return warnings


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
    return _Band(name.replace("+0", "0"), share, price_counts(entries, sums))


def _show_bands(bands: list[_Band], decimals: int) -> None:
    block = "█" if (sys.stdout.encoding or "").lower().startswith("utf") else "#"
    commonest = max(band.share for band in bands)
    steepest = max(abs(band.flat.win_rate) for band in bands) or 1
    edge_width, figure_width = decimals + 5, 2 * decimals + 13
    print(f"{'count':>10}  {'rounds':>6} {'':{_BAR_WIDTH}} {'edge':>{edge_width}}")
    for name, share, flat in bands:
        often = block * round(_BAR_WIDTH * share / commonest)
        edge = block * round(_BAR_WIDTH * abs(flat.win_rate) / steepest)
        loss, win = (edge, "") if flat.win_rate < 0 else ("", edge)
        figure = _percent(flat.win_rate, flat.stderr, decimals, edge_width)
        print(
            f"{name:>10}  {share:6.1%} {often:{_BAR_WIDTH}} "
            f"{figure:{figure_width}} {loss:>{_BAR_WIDTH}}|{win}"
        )


def _percent(mean: float, stderr: float | None, decimals: int, width: int = 1) -> str:
    return f"{mean:+{width}.{decimals}%}" + (f" ± {stderr:.{decimals}%}" if stderr else "")
