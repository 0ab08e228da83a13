"""`blackjack mcp`: a Model Context Protocol server on standard input and output."""

from importlib.util import find_spec
from typing import Annotated

import typer
from typer import Option

from blackjack_service.cli.connection import connect
from blackjack_service.cli.inputs import read_rules
from blackjack_service.cli.mcp.games import Games, Plan
from blackjack_service.cli.mcp.report import Scorer, report_file
from blackjack_service.cli.options import Preset, Rule, Seed
from blackjack_service.errors import InputError
from blackjack_service.play.setups import new_seed

app = typer.Typer()


@app.command()
def mcp(
    preset: Preset = "lab",
    rule: Rule = None,
    seed: Seed = None,
    games: Annotated[
        int | None, Option(metavar="N", min=1, help="How many to play. By default there is no end.")
    ] = None,
    report: Annotated[
        str | None, Option(metavar="FILE", help="Keep the score and the mistakes here, as JSON.")
    ] = None,
) -> None:
    """Let a language model play, over the Model Context Protocol. An MCP host runs this."""

    if not find_spec("mcp"):
        raise InputError('`mcp` needs the extra. In a clone, run: pip install ".[mcp]"')
    from blackjack_service.cli.mcp.server import create_server

    file = None if report is None else report_file(report)
    with connect(None) as client:
        # A game that is only dealt checks the flags, and shows the rules in force.
        trial = client.create_game(preset, rules=read_rules(rule), seed=seed)
        plan = Plan(preset, read_rules(rule), seed or new_seed(), games)
        scorer = Scorer(file, trial.rules, plan.seed, games) if file else None
        create_server(Games(client, plan, scorer), trial.rules).run()
