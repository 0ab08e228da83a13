"""The `blackjack` command."""

import atexit
import gc
import os
import sys
from collections.abc import Collection
from importlib import import_module
from typing import Annotated

import typer

from blackjack_service.errors import InputError

# The list in `--help` comes from here, so that it imports no command.
COMMANDS = {
    "serve": "Run the service.",
    "play": "Play a game in the terminal.",
    "table": "Play round after round with chips, alone or with others.",
    "bot": "Play many games by a chart, and print the score.",
    "mcp": "Let a language model play, over the Model Context Protocol.",
    "odds": "Print the house edge and the best chart.",
    "advise": "Give the best move for a hand.",
    "effects": "Show what removing each card does to the edge.",
    "grade": "Grade a chart, and price each of its mistakes.",
    "indices": "Work out the counts at which to change a play.",
    "simulate": "Find what a count, its plays and its bets win.",
    "check": "Check students' lab programs against the handout.",
    "rank": "Rank bots by regret, over the same games.",
    "verify": "Check that a finished game or shoe was dealt fairly.",
    "openapi": "Print the OpenAPI document.",
}


def make_app(imported: Collection[str] = COMMANDS) -> typer.Typer:
    """The other commands are only listed, since importing them all takes a second."""
    app = typer.Typer(
        help="Blackjack over HTTP: serve it, play it, and ask it for exact odds.",
        callback=_options,
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, summary in COMMANDS.items():
        if name in imported:
            app.add_typer(import_module(f"blackjack_service.cli.commands.{name}").app)
        else:
            app.command(name, short_help=summary)(lambda: None)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        print(version("blackjack-service"))
        raise typer.Exit


def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def start() -> None:
    """The program's entry point: `main`, in a process that is tuned to start quickly."""
    # NumPy would start a thread for each core. Our arrays gain nothing from them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, so collect seldom, and not at all at exit.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    main()


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):  # a suit's symbol must not crash a narrow encoding
            stream.reconfigure(errors="replace")
    asked = [argument for argument in sys.argv[1:] if not argument.startswith("-")][:1]
    try:
        make_app(asked)(prog_name="blackjack")
    except InputError as error:
        print(f"blackjack: {error}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:  # during the imports; Typer handles a later one
        sys.exit(130)
