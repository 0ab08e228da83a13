"""`blackjack indices`: a count's index plays, as a plays file."""

from collections.abc import Mapping
from functools import partial
from typing import Annotated, Any

import typer
from typer import Option

from blackjack_client import Client
from blackjack_schemas import Indices, IndicesRequest
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_schemas.counting import (
    DEFAULT_COUNT,
    DEFAULT_DECK_STEP,
    DEFAULT_PENETRATION,
    DEFAULT_ROUNDING,
)
from blackjack_schemas.indices import INDEX_PARTS
from blackjack_schemas.money import bet_at
from blackjack_service.cli.connection import connect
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
    Url,
)
from blackjack_service.cli.progress import run_parts
from blackjack_service.formats.counting import (
    read_count,
    read_leave_below,
    read_penetration,
    read_ramp,
    write_ramp,
)
from blackjack_service.formats.plays.writer import write_plays

app = typer.Typer()


@app.command()
def indices(
    preset: Preset = "casino",
    rule: Rule = None,
    count: CountSystem = DEFAULT_COUNT,
    penetration: Penetration = str(DEFAULT_PENETRATION),
    deck_step: DeckStep = DEFAULT_DECK_STEP,
    rounding: Rounding = DEFAULT_ROUNDING,
    ramp: Ramp = None,
    leave_below: LeaveBelow = None,
    top: Annotated[
        int | None, Option(metavar="N", min=1, help="Keep only the N most valuable.")
    ] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Work out a count's indices, and print them as a file for `simulate --plays`.

    With --ramp or --leave-below, they are ranked by what they add to those bets.
    """

    rules, system = read_rules(rule), read_count(count)
    with connect(url) as client:
        odds = client.odds(preset, rules=rules)
        options = {
            "rules": rules,
            "count": system,
            "penetration": read_penetration(penetration, odds.rules.decks),
            "deck_step": deck_step,
            "rounding": rounding,
            "ramp": _read_bets(ramp, leave_below),
        }
        found = fetch_indices(client, preset, options)
    found = Indices(indices=found.indices[:top], count=found.count)
    if as_json:
        print(found.model_dump_json(exclude_none=True))
        return
    asked = IndicesRequest.model_validate({"preset": preset, **options})
    meaning = "a round for a flat bettor, as a share of the bet"
    gains = [f"{index.gain:+.5%}" for index in found.indices]
    if asked.ramp:
        meaning = f"per 100 rounds, with the bets {write_ramp(asked.ramp)}"
        gains = [f"{100 * index.gain:+,.4f}" for index in found.indices]
    title = (
        f"Indices for --penetration {asked.penetration:.4g} --deck-step {asked.deck_step} "
        f"--rounding {asked.rounding}, the most valuable first.\n"
        f"After each is what it adds {meaning}."
    )
    text = write_plays(found.plays, odds.rules, asked.count, odds.chart, title=title, remarks=gains)
    print(text, end="")


def _read_bets(ramp: str | None, leave_below: str | None) -> dict[str, float] | None:
    """A ramp that bets nothing at the counts at which the counter has left."""
    written = read_ramp(ramp)
    if leave_below is None:
        return written
    lowest = max(read_leave_below(leave_below), ALL_COUNTS.start + 1)
    bets = {int(count): bet for count, bet in (written or {}).items()}
    kept = {lowest - 1: 0, lowest: bet_at(bets, lowest)}
    kept |= {count: bet for count, bet in bets.items() if count > lowest}
    return {str(count): bet for count, bet in kept.items()}


def fetch_indices(client: Client, preset: str, options: Mapping[str, Any]) -> Indices:
    """With a progress bar. Of a simulation's options, it uses those that indices depend on."""
    relevant = {name: options[name] for name in options.keys() & IndicesRequest.model_fields}
    ask = partial(client.indices, preset, **relevant)
    run_parts("Solving shoes", [partial(ask, part=part + 1) for part in range(INDEX_PARTS)])
    return ask()
