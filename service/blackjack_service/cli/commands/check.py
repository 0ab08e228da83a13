"""`blackjack check`: students' programs of the lab."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from blackjack_service.classroom.lab.checker import check_program
from blackjack_service.classroom.parallel import for_each
from blackjack_service.classroom.processes import Launcher
from blackjack_service.classroom.submissions.search import find_submissions
from blackjack_service.cli.confinement import Unconfined, private_paths
from blackjack_service.cli.options import Json
from blackjack_service.cli.outputs import STANDARD_OUTPUT
from blackjack_service.cli.progress import progress_bar
from blackjack_service.cli.reports.check import COLUMNS, reports_csv, show_json, show_reports
from blackjack_service.cli.reports.classroom import note_skipped, print_error, report_output
from blackjack_service.cli.reports.feedback import FeedbackFolder

app = typer.Typer()


@app.command()
def check(
    paths: Annotated[
        list[Path],
        Argument(metavar="PATH...", readable=False, help="A program, a folder or an archive."),
    ],
    csv: Annotated[str | None, Option(metavar="FILE", help="Also write the rows here.")] = None,
    feedback: Annotated[
        Path | None, Option(metavar="FOLDER", help="Write a text file here for each student.")
    ] = None,
    as_json: Json = False,
    timeout: Annotated[
        int, Option(metavar="SECONDS", min=1, max=3600, help="The time allowed for one deal.")
    ] = 5,
    unconfined: Unconfined = False,
) -> None:
    """Check students' lab programs against the handout.

    Each is confined to a folder of its own. The exit status is 1 if any does not pass.
    """
    output = report_output(csv, "check", COLUMNS, paths) if csv else None
    folder = FeedbackFolder(feedback) if feedback else None
    outputs = ([output.path] if output else []) + (folder.earlier_output() if folder else [])
    launcher = Launcher("program", private_paths("check", paths + outputs, unconfined=unconfined))
    submissions, skipped = find_submissions(paths, outputs=outputs)
    if folder:
        folder.prepare(submissions)
    with progress_bar() as bar:
        task = bar.add_task("Checking", total=len(submissions))
        work = partial(check_program, seconds=timeout)
        reports = for_each(launcher, submissions, work, on_done=lambda: bar.advance(task))

    has_run = any(report.status != "not run" for report in reports)
    if as_json:
        show_json(reports, skipped)
    elif has_run and csv != STANDARD_OUTPUT:
        show_reports(reports)
    note_skipped(skipped)
    if not has_run:
        for report in reports:
            print_error(f"{report.submission.path}: {report.submission.problem}")
        raise typer.Exit(2)
    if output:
        output.write(reports_csv(reports))
    if folder:
        folder.write(reports)
    raise typer.Exit(0 if all(report.passed for report in reports) else 1)
