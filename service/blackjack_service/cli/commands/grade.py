"""`blackjack grade`: what a chart file is worth."""

from typing import Annotated

import typer
from typer import Argument

from blackjack_schemas import Grade
from blackjack_service.cli.connection import connect
from blackjack_service.cli.files import print_notes, read_chart_file
from blackjack_service.cli.inputs import read_removed, read_rules
from blackjack_service.cli.options import Json, Preset, Removed, Rule, Url

_MISTAKES_SHOWN = 15

app = typer.Typer()


@app.command()
def grade(
    file: Annotated[str, Argument(metavar="FILE", help="A chart; - is standard input.")],
    preset: Preset = "lab",
    rule: Rule = None,
    removed: Removed = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Grade a chart: its exact ev, and what each mistake costs."""

    rules = read_rules(rule)
    with connect(url, solves_once=True) as client:
        chart, notes = read_chart_file(client, file, preset, rules)
        graded = client.grade(chart, preset, rules=rules, removed=read_removed(removed))
    print_notes(notes)  # after grading, so that an error is the only line printed
    show_grade(graded, as_json=as_json)


def show_grade(grade: Grade, *, as_json: bool) -> None:
    if as_json:
        print(grade.model_dump_json())
        return
    print(f"This chart: {grade.ev:+.6f} a game")
    print(f"Best play:  {grade.best_ev:+.6f}{'' if grade.exact else ' (approximated)'}")
    if not grade.mistakes:
        print("No mistakes: it plays as well as the best chart.")
        return
    print(f"\n{'hand':<10} {'dealer':<7} {'plays':<10} {'best':<18} cost a game")
    for m in grade.mistakes[:_MISTAKES_SHOWN]:
        print(f"{m.row:<10} {m.column:<7} {m.move:<10} {m.best:<18} {m.cost:.6f}")
    if rest := grade.mistakes[_MISTAKES_SHOWN:]:
        print(f"{len(rest)} more cost {sum(m.cost for m in rest):.6f} together; --json lists all.")
