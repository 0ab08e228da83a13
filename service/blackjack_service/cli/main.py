"""The `blackjack` command. Its parts import the service late, so that `--help` is quick."""

import sys
from importlib.metadata import version
from typing import Annotated

import typer
from typer import Option

from blackjack_service.cli.commands import (
    advise,
    bot,
    effects,
    grade,
    odds,
    openapi,
    play,
    serve,
    simulate,
    table,
    verify,
)
from blackjack_service.cli.inputs import InputError

app = typer.Typer(
    help="Blackjack over HTTP: serve it, play it, and ask it for exact odds.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for command in (serve, play, table, bot, odds, advise, effects, grade, simulate, verify, openapi):
    app.add_typer(command.app)


def _print_version(asked: bool) -> None:
    if asked:
        print(version("blackjack-service"))
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):  # a suit's symbol must not crash a narrow encoding
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="blackjack")
    except InputError as error:
        print(f"blackjack: {error}", file=sys.stderr)
        sys.exit(2)
