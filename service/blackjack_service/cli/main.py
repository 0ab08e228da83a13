"""The commands and their options. Each imports its work late, so that `--help` is quick."""

import json
import sys
from importlib.metadata import version
from typing import Annotated

import typer
from typer import Argument, Option

from blackjack_service.cli.inputs import InputError, read_cards, read_rules

app = typer.Typer(
    help="Blackjack over HTTP: serve it, play it, and ask it for exact odds.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Preset = Annotated[str, Option(metavar="NAME", help="lab, sutton-barto or casino.")]
Rule = Annotated[
    list[str] | None,
    Option(metavar="OPTION=VALUE", help="Change one option, as in decks=2. Repeatable."),
]
Seed = Annotated[str | None, Option(metavar="TEXT", help="Deal the same cards every time.")]
Url = Annotated[
    str | None,
    Option("--url", metavar="URL", help="Use this server. Without it, none needs to be running."),
]
Json = Annotated[bool, Option("--json", help="Print JSON, for scripts.")]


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


@app.command()
def serve(
    host: Annotated[str, Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The port; 0 picks a free one.")] = 8000,
    workers: Annotated[int, Option(min=1, help="Processes. More than one needs Redis.")] = 1,
) -> None:
    """Run the service. Settings come from BLACKJACK_* variables."""
    from blackjack_service.cli.serve import run_server

    run_server(host, port, workers)


@app.command()
def play(
    preset: Preset = "lab",
    rule: Rule = None,
    seed: Seed = None,
    cards: Annotated[str | None, Option(metavar="7,8,9", help="The first cards to deal.")] = None,
    hints: Annotated[bool, Option("--hints", help="Show what each move is worth.")] = False,
    review: Annotated[
        bool, Option("--review", help="Show afterwards what each move cost.")
    ] = False,
    url: Url = None,
) -> None:
    """Play a game in the terminal. Answer ? for a hint."""
    from blackjack_service.cli.connection import connect
    from blackjack_service.cli.play import play_game

    with connect(url) as client:
        game = client.create_game(
            preset, rules=read_rules(rule), seed=seed, cards=read_cards(cards)
        )
        play_game(client, game, hints=hints, review=review)


@app.command()
def bot(
    games: Annotated[int, Option("--games", "-n", metavar="N", help="How many to play.")] = 100_000,
    chart: Annotated[
        str | None, Option(metavar="FILE", help="Play this CSV chart instead of the best one.")
    ] = None,
    preset: Preset = "lab",
    rule: Rule = None,
    seed: Seed = None,
    url: Url = None,
) -> None:
    """Play many games by a chart, and print the score with its error."""
    from blackjack_service.cli.bot import run_bot
    from blackjack_service.cli.connection import connect

    with connect(url) as client:
        run_bot(client, games, chart, preset, read_rules(rule), seed)


@app.command()
def odds(
    preset: Preset = "lab",
    rule: Rule = None,
    csv: Annotated[
        str | None, Option(metavar="FILE", help="Write the chart here; - is standard output.")
    ] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Print the house edge and the best chart."""
    from blackjack_service.cli.connection import connect
    from blackjack_service.cli.odds import show_odds

    with connect(url) as client:
        show_odds(client.odds(preset, rules=read_rules(rule)), csv, as_json=as_json)


@app.command()
def grade(
    file: Annotated[str, Argument(metavar="FILE", help="A CSV chart; - is standard input.")],
    preset: Preset = "lab",
    rule: Rule = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Grade a chart: its exact ev, and what each mistake costs."""
    from blackjack_service.cli.connection import connect
    from blackjack_service.cli.grade import load_chart, show_grade

    rules = read_rules(rule)
    with connect(url) as client:
        chart = load_chart(client, file, preset, rules)
        show_grade(client.grade(chart, preset, rules=rules), as_json=as_json)


@app.command()
def verify(
    file: Annotated[
        str, Argument(metavar="FILE", help="A finished game's JSON; - is standard input.")
    ],
    commitment: Annotated[
        str | None, Option(metavar="HEX", help="The commitment that you saw at the deal.")
    ] = None,
) -> None:
    """Check a finished game against its seed, with no server.

    Exits 0 if it holds, 1 if something differs, and 2 if it cannot be checked.
    """
    from blackjack_service.cli.verify import verify_file

    raise typer.Exit(0 if verify_file(file, commitment) else 1)


@app.command()
def openapi() -> None:
    """Print the OpenAPI document."""
    from blackjack_service.app import create_app
    from blackjack_service.settings import Settings

    print(json.dumps(create_app(Settings.model_construct()).openapi(), indent=2))


def main() -> None:
    for stream in (sys.stdin, sys.stdout):
        if hasattr(stream, "reconfigure"):  # a suit's symbol must not crash a narrow encoding
            stream.reconfigure(errors="replace")
    try:
        app(prog_name="blackjack")
    except InputError as error:
        print(f"blackjack: {error}", file=sys.stderr)
        sys.exit(2)
