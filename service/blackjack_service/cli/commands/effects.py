"""`blackjack effects`: what removing each card does to the edge."""

from functools import partial
from typing import Annotated

import typer
from typer import Option

from blackjack_schemas import Effects
from blackjack_schemas.counting import VALUES
from blackjack_service.cli.connection import connect
from blackjack_service.cli.inputs import read_removed, read_rules
from blackjack_service.cli.options import Json, Preset, Removed, Rule, Url
from blackjack_service.cli.progress import run_parts
from blackjack_service.formats.counting import read_count

app = typer.Typer()


@app.command()
def effects(
    preset: Preset = "casino",
    rule: Rule = None,
    removed: Removed = None,
    count: Annotated[
        str | None,
        Option(metavar="SYSTEM", help="Judge a count by these effects: hi-lo, or 5=1,A=-1."),
    ] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Show how a game's expected value changes when one more card of each value is removed."""

    system = None if count is None else read_count(count)
    with connect(url) as client:
        ask = partial(client.effects, preset, rules=read_rules(rule), removed=read_removed(removed))
        # One request per value drives the bar. The service caches each, so the last is instant.
        run_parts("Removing cards", [partial(ask, values=[v], count=system) for v in VALUES])
        found = ask(count=system)
    if as_json:
        print(found.model_dump_json())
    else:
        _show(found, count)


def _show(found: Effects, count: str | None) -> None:
    print(f"A game is worth {found.ev:+.4%}{'' if found.exact else ' (approximated)'}.\n")
    print("card  effect of removing one")
    for value, effect in found.effects.items():
        print(f"{value:>4}  {'none left' if effect is None else f'{effect:+.4%}'}")
    if count is not None:
        correlation = found.betting_correlation
        figure = "none, as its tags or the effects are all alike"
        print(f"\nBetting correlation: {figure if correlation is None else f'{correlation:.3f}'}")
