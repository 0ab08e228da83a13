"""`blackjack odds`: the house edge, and the best chart on screen or as a CSV file."""

import csv
import io
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Option

from blackjack_schemas import Chart, Odds
from blackjack_schemas.odds import UP_CARDS
from blackjack_service.cli.connection import connect
from blackjack_service.cli.inputs import read_removed, read_rules
from blackjack_service.cli.options import Json, Preset, Removed, Rule, Url
from blackjack_service.cli.outputs import STANDARD_OUTPUT, CsvFormat, Rows, csv_output

_LETTER_AND_STYLE = {
    "hit": ("H", "black on grey85"),
    "stand": ("S", "black on gold1"),
    "double": ("D", "black on green3"),
    "split": ("P", "black on sky_blue1"),
    "surrender": ("R", "black on light_coral"),
    "ace-1": ("1", "black on grey85"),
    "ace-11": ("11", "black on green3"),
    "insure": ("Y", "black on green3"),
    "decline-insurance": ("N", "black on grey85"),
}


app = typer.Typer()


@app.command()
def odds(
    preset: Preset = "lab",
    rule: Rule = None,
    removed: Removed = None,
    csv: Annotated[
        str | None, Option(metavar="FILE", help="Write the chart here; - is standard output.")
    ] = None,
    as_json: Json = False,
    url: Url = None,
) -> None:
    """Print the house edge and the best chart."""
    output = csv_output(csv, CsvFormat("a chart as `odds` writes it", _is_own_csv)) if csv else None
    with connect(url, solves_once=True) as client:
        found = client.odds(preset, rules=read_rules(rule), removed=read_removed(removed))
    if output:
        output.write(_as_csv(found.chart))
    if csv != STANDARD_OUTPUT:
        _show_odds(found, as_json=as_json, with_chart=not output)


def _show_odds(odds: Odds, *, as_json: bool, with_chart: bool) -> None:
    if as_json:
        print(odds.model_dump_json())
        return
    approximated = "splits approximated" if odds.rules.max_hands > 1 else "approximated"
    method = "exact" if odds.exact else approximated
    print(f"House edge: {-odds.ev:.4%} under best play ({method})")
    if odds.rules.decks or odds.rules.charlie:
        print(f"By this chart, which sees only totals and pairs: {-odds.chart_ev:.4%}")
    if with_chart:
        _print_chart(odds.chart)


def _columns(chart: Chart) -> list[str]:
    return list(next(iter(chart.values())))


def _as_csv(chart: Chart) -> str:
    text, columns = io.StringIO(), _columns(chart)
    rows = [[row, *("/".join(cells.get(c, ())) for c in columns)] for row, cells in chart.items()]
    csv.writer(text, lineterminator="\n").writerows([["hand", *columns], *rows])
    return text.getvalue()


def _is_own_csv(rows: Rows) -> bool:
    """A chart in any other form is someone's own work, which cannot be made again."""
    (corner, *columns), *hands = rows
    moves = {move for row in hands for cell in row[1:] if cell for move in cell.split("/")}
    return (
        corner == "hand"
        and columns in (["none"], list(UP_CARDS))
        and all(len(row) <= len(rows[0]) for row in hands)
        and moves <= _LETTER_AND_STYLE.keys()
    )


def _print_chart(chart: Chart) -> None:
    columns = _columns(chart)
    table = Table("hand", box=None, padding=0)
    for column in columns:
        table.add_column("move" if column == "none" else column, justify="center", width=5)
    for row, cells in chart.items():
        table.add_row(f"{row} ", *(_cell(cells.get(column, [])) for column in columns))
    console = Console(highlight=False)
    console.print("", table, "", sep="")
    used = {move for cells in chart.values() for cell in cells.values() for move in cell}
    key = ", ".join(
        f"{letter} {move}" for move, (letter, _) in _LETTER_AND_STYLE.items() if move in used
    )
    console.print(key)
    if "double" in used:
        console.print("A small letter is the move if the first is not open.")


def _cell(moves: list[str]) -> Text:
    if not moves:
        return Text()
    # Printed charts use Ph for "split only if you may double afterwards", so a split is plain P.
    shown = moves[: moves.index("split") + 1] if "split" in moves else moves
    letters = "".join(_LETTER_AND_STYLE[move][0] for move in shown).capitalize()
    return Text(letters.center(5), style=_LETTER_AND_STYLE[moves[0]][1])
