"""A simulation, for people: what the ramp wins, its risk, and what a trip can bring."""

import math

from blackjack_schemas import Betting, NewSimulation, Simulation, Trip
from blackjack_schemas.money import DEFAULT_RISK
from blackjack_service.cli.reports.edges import full_block, percent, show_edges
from blackjack_service.formats.counting import write_ramp

_CLEAR_RESULT = 2  # standard errors from 0
_FEWEST_ROUNDS = 1000  # below this, the standard error itself is unreliable
_NO_WIN = "none, without a win"
_LABEL_WIDTH = 14
_RANGE_WIDTH = 48


def show_simulation(simulation: Simulation, asked: NewSimulation, rounds_per_hour: float) -> None:
    """Every figure is the luck-adjusted one, if the simulation has those."""
    figures = simulation.adjusted or simulation
    adjusted = ", adjusted for luck" if simulation.adjusted else ""
    print(f"Rounds: {simulation.games:,}, from {simulation.shoes:,} shoes{adjusted}")
    print(f"Seed:   {simulation.seed}\n")
    decimals = 3 if simulation.adjusted else 2
    show_edges(simulation, decimals)

    betting = figures.betting
    lines = {"Flat bets": f"{percent(figures.mean, figures.stderr, decimals)} of a bet a round"}
    lines |= _leaving(simulation, asked) | _bets(simulation, asked)
    _show(lines | _winnings(betting, rounds_per_hour) | _ruin(betting, asked))
    if betting.trip:
        _show(_trip(betting.trip, asked, rounds_per_hour))
    for warning in _warnings(simulation, betting, asked):
        print(f"\n{warning}")


def _show(lines: dict[str, str]) -> None:
    print()
    for name, text in lines.items():
        print(f"{name + ':':{_LABEL_WIDTH}}" + text.replace("\n", "\n" + " " * _LABEL_WIDTH))


def _leaving(simulation: Simulation, asked: NewSimulation) -> dict[str, str]:
    if (count := asked.leave_below) is None:
        return {}
    if sum(asked.count.values()) + 3 * asked.count["10"]:  # unbalanced, so it is never divided
        when = f"any running count under {count}"
    elif asked.rounding == "truncate":
        when = f"a true count of {count - 1} or under, but not {count - 0.9:g}"
    else:
        limit = count - 0.5 if asked.rounding == "nearest" else count
        when = f"any true count under {limit:g}, even {limit - 0.1:g}"
    walking = simulation.walked / (simulation.games + simulation.walked)
    return {
        "Shoes": f"leaves at {when}",
        "Walking": f"{walking:.1%} of the time, at {asked.walk} rounds a walk",
    }


def _bets(simulation: Simulation, asked: NewSimulation) -> dict[str, str]:
    betting, lines = simulation.betting, {}
    if simulation.beatable and simulation.ramp:
        best_at = {
            None: "It has the highest SCORE. Give --bankroll for the one that wins most",
            True: f"It wins most of those with a risk of ruin of at most {_accepted_risk(asked)}",
            False: "It is the safest of those that win",
        }
        lines["Best ramp"] = f"{write_ramp(simulation.ramp)}\n{best_at[simulation.within_risk]}"
    lines["Mean bet"] = f"{betting.mean_bet:,.2f}"
    if asked.hands > 1:
        lines["Mean bet"] += f" on each of {asked.hands} boxes. Edges and wins are for all of them"
    if betting.played < 1:
        lines["Played"] = f"{betting.played:.1%} of rounds"
    return lines


def _accepted_risk(asked: NewSimulation) -> str:
    return f"{100 * (asked.risk or DEFAULT_RISK):.12g}%"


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


def _ruin(betting: Betting, asked: NewSimulation) -> dict[str, str]:
    lines = {}
    if asked.bankroll:
        lines["Risk of ruin"] = (
            f"{betting.risk_of_ruin:.2%} of ever losing {asked.bankroll:,.12g}, in endless play"
        )
    if asked.risk:
        lines["Bankroll"] = "none is enough, without a win"
        if (needed := betting.bankroll_needed) is not None:
            lines["Bankroll"] = (
                f"{math.ceil(needed):,}, for a risk of ruin of {_accepted_risk(asked)} "
                "in endless play"
            )
    return lines or {"Risk of ruin": "give --bankroll to see it, or --risk for the bankroll"}


def _trip(trip: Trip, asked: NewSimulation, rounds_per_hour: float) -> dict[str, str]:
    assert asked.trip
    rounds, decimals = asked.trip.rounds, 0 if trip.high - trip.low >= 100 else 2
    low, mean, high = (f"{amount:+,.{decimals}f}" for amount in (trip.low, trip.mean, trip.high))
    lines = {
        "Trip": f"{rounds / rounds_per_hour:,.4g} hours, or {rounds:,} rounds",
        "Expected win": mean,
        "Range": f"9 trips in 10 end from {low} to {high}\n{_draw_range(trip, low, high)}",
        "Ends behind": f"{trip.ends_behind:.0%} of trips",
    }
    if trip.reaches_loss is not None:
        loss = asked.trip.loss or asked.bankroll
        share = "under 1%" if trip.reaches_loss < 0.01 else f"{trip.reaches_loss:.0%}"
        lines["Worst moment"] = f"{share} of trips are at some time down by {loss:,.12g} or more"
    return lines


def _draw_range(trip: Trip, low: str, high: str) -> str:
    """A bar from the low end to the high, with 0 marked and a caret under the mean."""
    first, last = min(trip.low, trip.mean, 0), max(trip.high, trip.mean, 0)

    def column(amount: float) -> int:
        return round(_RANGE_WIDTH * (amount - first) / (last - first or 1))

    covered = range(column(trip.low), column(trip.high) + 1)
    bar = [full_block() if at in covered else " " for at in range(_RANGE_WIDTH + 1)]
    bar[column(0)] = "0"
    return f"{low} {''.join(bar)} {high}\n{'':{len(low) + 1 + column(trip.mean)}}^ expected"


def _warnings(simulation: Simulation, betting: Betting, asked: NewSimulation) -> list[str]:
    if not betting.mean_bet:
        return ["The count never came to a bet of this ramp."]
    warnings = []
    if simulation.beatable is False:
        warnings.append(
            "No ramp within this spread can beat this game.\n"
            "The figures are for its smallest bet, on every round."
        )
    if simulation.within_risk is False:
        warnings.append(
            f"No ramp within this spread has a risk of ruin of {_accepted_risk(asked)} or less.\n"
            "That takes a larger bankroll, a smaller minimum or a better game."
        )
    unclear = betting.stderr is None or abs(betting.win_rate) < _CLEAR_RESULT * betting.stderr
    if unclear or simulation.games < _FEWEST_ROUNDS:
        advice = "Four times as many --shoes would halve the error."
        if not simulation.adjusted:
            advice += " --luck-adjusted would cut it further."
        warnings.append(f"This run is too short to tell a win from a loss.\n{advice}")
    return warnings
