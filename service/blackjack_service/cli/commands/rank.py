"""`blackjack rank`: students' bots, in order of regret."""

import secrets
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from typer import Argument, Option

from blackjack_schemas import NewMatch
from blackjack_service.classroom.bots.matches import Contest, Failed, Played, play_bot
from blackjack_service.classroom.bots.ranking import rank_bots
from blackjack_service.classroom.parallel import for_each
from blackjack_service.classroom.processes import Launcher
from blackjack_service.classroom.submissions.search import find_submissions
from blackjack_service.cli.confinement import Unconfined, private_paths
from blackjack_service.cli.inputs import read_rules
from blackjack_service.cli.options import Json, Preset, Rule, Seed
from blackjack_service.cli.outputs import STANDARD_OUTPUT
from blackjack_service.cli.progress import progress_bar
from blackjack_service.cli.reports.classroom import note_skipped, print_error, report_output
from blackjack_service.cli.reports.rank import COLUMNS, ranking_csv, show_json, show_ranking
from blackjack_service.errors import InputError
from blackjack_service.play.refusals import invalid_fields
from blackjack_service.play.setups import rules_of
from blackjack_service.rules.options import Rules, RulesClashError

app = typer.Typer()


@app.command()
def rank(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", readable=False, help="A bot, a folder or an archive."),
    ],
    preset: Preset = "lab",
    rule: Rule = None,
    games: Annotated[
        int, Option("--games", "-n", metavar="N", help="How many each bot plays.")
    ] = 50_000,
    seed: Seed = None,
    csv: Annotated[str | None, Option(metavar="FILE", help="Also write the rows here.")] = None,
    as_json: Json = False,
    timeout: Annotated[
        int,
        Option(metavar="SECONDS", min=1, max=3600, help="The time allowed for 10,000 decisions."),
    ] = 10,
    unconfined: Unconfined = False,
) -> None:
    """Rank bots by regret, over the same games.

    A bot is a chart, or a Python file that defines policy(situation). Each is confined to a
    folder of its own.
    """
    output = report_output(csv, "rank", COLUMNS, paths) if csv else None
    seed = seed or secrets.token_hex(8)
    rules = _read_options(games, preset, read_rules(rule), seed)
    outputs = [output.path] if output else []
    launcher = Launcher("bot", private_paths("rank", paths + outputs, unconfined=unconfined))
    submissions, skipped = find_submissions(paths, takes_charts=True, outputs=outputs)
    with progress_bar() as bar:
        advance = partial(bar.advance, bar.add_task("Playing", total=games * len(submissions)))
        contest = Contest.of(rules, games, seed, timeout)
        work = partial(play_bot, contest=contest, on_games=advance)
        bots = for_each(launcher, submissions, work)

    rows = rank_bots(bots)
    unreadable = [bot for bot in bots if isinstance(bot, Failed) and bot.is_unreadable]
    has_run = len(unreadable) < len(bots)
    if as_json:
        show_json(rows, games, seed, skipped)
    elif has_run and csv != STANDARD_OUTPUT:
        show_ranking(rows, games, seed)
    note_skipped(skipped)
    for bot in bots:
        for note in bot.notes if isinstance(bot, Played) else ():
            print_error(f"note: {bot.file}: {note}.")
    if not has_run:
        for bot in unreadable:
            print_error(f"{bot.file}: {bot.error}")
        raise typer.Exit(2)
    if output:
        output.write(ranking_csv(rows))


def _read_options(games: int, preset: str, rules: dict[str, object], seed: str) -> Rules:
    """They are checked as the request for any match is."""
    if games < 2:
        raise InputError("--games must be at least 2, to give a standard error")
    if seed.encode(errors="replace").decode() != seed:
        raise InputError("--seed is not valid Unicode text")
    request = {"games": games, "preset": preset, "rules": rules, "seed": seed}
    try:
        return rules_of(NewMatch.model_validate(request))
    except ValidationError as error:
        raise InputError(invalid_fields(error.errors()).detail) from None
    except RulesClashError as error:
        raise InputError(f"{error}.") from None
