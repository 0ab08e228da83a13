"""`blackjack simulate`: what a way of counting and betting wins."""

import sys
import time
from typing import Annotated

import typer
from typer import Option

from blackjack_client import Client, InvalidRequestError, SimulationInterrupted
from blackjack_client.calls.call import given
from blackjack_client.calls.counting import SimulationOptions
from blackjack_schemas import NewSimulation, Simulation
from blackjack_schemas.counting import (
    DEFAULT_COUNT,
    DEFAULT_DECK_STEP,
    DEFAULT_PENETRATION,
    DEFAULT_ROUNDING,
)
from blackjack_schemas.simulations import DEFAULT_WALK
from blackjack_service.cli.commands.indices import fetch_indices
from blackjack_service.cli.connection import connect
from blackjack_service.cli.files import load_chart, load_plays, resolved_rules
from blackjack_service.cli.inputs import read_rules
from blackjack_service.cli.options import (
    CountSystem,
    DeckStep,
    Json,
    LeaveBelow,
    Penetration,
    Preset,
    Ramp,
    Rounding,
    Rule,
    Seed,
    Url,
)
from blackjack_service.cli.progress import progress_bar
from blackjack_service.cli.reports.simulation import show_simulation
from blackjack_service.errors import InputError
from blackjack_service.formats.counting import (
    read_amount,
    read_count,
    read_leave_below,
    read_penetration,
    read_ramp,
    read_risk,
    read_spread,
)

_INTERRUPTED = 130
_BEST_PLAYS = "best"

app = typer.Typer()


@app.command()
def simulate(
    preset: Preset = "casino",
    rule: Rule = None,
    shoes: Annotated[
        str, Option("--shoes", "-n", metavar="N", help="How many to play.")
    ] = "100000",
    luck_adjusted: Annotated[
        bool, Option("--luck-adjusted", help="Take the cards' luck out, for far smaller errors.")
    ] = False,
    penetration: Penetration = str(DEFAULT_PENETRATION),
    others: Annotated[int, Option(metavar="N", help="Other players, seated before you.")] = 0,
    hands: Annotated[int, Option(metavar="N", help="Your boxes, up to 3.")] = 1,
    count: CountSystem = DEFAULT_COUNT,
    deck_step: DeckStep = DEFAULT_DECK_STEP,
    rounding: Rounding = DEFAULT_ROUNDING,
    chart: Annotated[
        str | None, Option(metavar="FILE", help="Play this chart instead of the best one.")
    ] = None,
    plays: Annotated[
        str | None,
        Option(metavar="FILE", help="Lines like `12 v 3, stand, 2+`, or `best` to work them out."),
    ] = None,
    ramp: Ramp = None,
    spread: Annotated[
        str | None,
        Option(
            metavar="MIN-MAX", help="Find the best ramp, as in 10-120. Implies --luck-adjusted."
        ),
    ] = None,
    step: Annotated[
        str | None,
        Option(
            metavar="AMOUNT", help="Bet multiples of this between MIN and MAX. By default, MIN."
        ),
    ] = None,
    watch: Annotated[bool, Option("--watch", help="Let a spread sit out bad rounds.")] = False,
    leave_below: LeaveBelow = None,
    walk: Annotated[
        int | None,
        Option(metavar="ROUNDS", help=f"The time to reach a new shoe. By default, {DEFAULT_WALK}."),
    ] = None,
    bankroll: Annotated[
        str | None, Option(metavar="AMOUNT", help="What you can lose. A spread is fitted to it.")
    ] = None,
    risk: Annotated[
        str | None,
        Option(metavar="CHANCE", help="The risk of ruin that you accept. A spread assumes 5%."),
    ] = None,
    hours: Annotated[
        str | None, Option(metavar="N", help="Show what a trip of this length can bring.")
    ] = None,
    loss: Annotated[
        str | None,
        Option(metavar="AMOUNT", help="A loss that the trip may reach. By default, the bankroll."),
    ] = None,
    rounds_per_hour: Annotated[str, Option(metavar="N", help="The pace of the game.")] = "100",
    seed: Seed = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Find what a count, its plays and its bets win. Ctrl-C prints the result so far."""

    rules, total = read_rules(rule), _read_shoes(shoes)
    pace = _read_positive(rounds_per_hour, "--rounds-per-hour", "100")
    if walk is not None and leave_below is None:
        raise InputError("--walk needs --leave-below, such as -1")
    options = SimulationOptions(
        rules=rules,
        count=read_count(count),
        ramp=read_ramp(ramp),
        spread=_read_spread(spread, step, watch),
        bankroll=None if bankroll is None else read_amount(bankroll, "--bankroll", "10000"),
        risk=None if risk is None else read_risk(risk),
        luck_adjusted=luck_adjusted,
        others=others,
        hands=hands,
        deck_step=deck_step,
        rounding=rounding,
        leave_below=None if leave_below is None else read_leave_below(leave_below),
        walk=walk,
        trip=_read_trip(hours, loss, pace),
        seed=seed,
    )
    if plays == _BEST_PLAYS and chart:
        raise InputError("--plays best gives exceptions to the best chart, so leave out --chart")
    with connect(url) as client:
        decks = resolved_rules(client, preset, rules).decks
        options["penetration"] = read_penetration(penetration, decks)
        options["chart"] = own_chart = load_chart(client, chart, preset, rules) if chart else None
        if plays == _BEST_PLAYS:
            # Find any mistake before the long wait. One shoe is too few to judge a trip by.
            client.create_simulation(1, preset, **options | {"trip": None})
            options["plays"] = fetch_indices(client, preset, {**options, "ramp": None}).plays
        elif plays:
            options["plays"] = load_plays(
                client, plays, preset, rules, count=options["count"], chart=own_chart
            )
        result, refusal = _run(client, total, preset, options)
        if result and as_json:
            print(result.model_dump_json())
        elif result:
            asked = NewSimulation.model_validate(given(preset=preset, **options))
            show_simulation(result, asked, pace)
        if refusal:
            raise refusal
    if not result or result.shoes < total:
        print(
            f"Stopped after {result.shoes if result else 0:,} of {total:,} shoes.", file=sys.stderr
        )
        raise typer.Exit(_INTERRUPTED)


def _read_shoes(text: str) -> int:
    shoes = _read_positive(text, "--shoes", "100000")
    if not shoes.is_integer():
        raise InputError(f"--shoes {text!r} is not a whole number")
    return int(shoes)


def _read_positive(text: str, option: str, example: str) -> float:
    if (number := read_amount(text, option, example)) <= 0:
        raise InputError(f"{option} {text!r} is not above 0")
    return number


def _read_spread(text: str | None, step: str | None, watch: bool) -> dict[str, float] | None:
    if text is None:
        if step is not None or watch:
            raise InputError("--step and --watch need a --spread, such as 10-120")
        return None
    spread = read_spread(text) | {"watch": watch}
    if spread["min"] == 0:
        raise InputError(f"--spread {text!r} starts at 0: give the smallest bet, and add --watch")
    if step is not None:
        spread["step"] = read_amount(step, "--step", "5")
    return spread


def _read_trip(hours: str | None, loss: str | None, pace: float) -> dict[str, float] | None:
    if hours is None:
        if loss is not None:
            raise InputError("--loss needs the trip's --hours, such as 40")
        return None
    trip: dict[str, float] = {"rounds": round(_read_positive(hours, "--hours", "40") * pace)}
    if loss is not None:
        trip["loss"] = _read_positive(loss, "--loss", "5000")
    return trip


def _run(
    client: Client, shoes: int, preset: str, options: SimulationOptions
) -> tuple[Simulation | None, InvalidRequestError | None]:
    """A trip can be refused only once the ramp is known. The rest of the result still stands."""
    started, result = time.perf_counter(), None

    def keep(so_far: Simulation) -> None:
        nonlocal result
        result = so_far
        bar.update(task, completed=so_far.shoes)

    with progress_bar() as bar:
        task = bar.add_task("Simulating", total=shoes)
        try:
            result = client.simulate(shoes, preset, on_progress=keep, **options)
        except SimulationInterrupted as interrupted:
            return interrupted.so_far, None
        except InvalidRequestError as refusal:
            return result, refusal
    if bar.console.is_terminal:
        rate = result.games / (time.perf_counter() - started)
        bar.console.print(f"{rate:,.0f} rounds a second\n")
    return result, None
