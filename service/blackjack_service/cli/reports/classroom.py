"""Output shared by `check` and `rank`. Students' names and output are always escaped."""

import csv
import io
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from rich.cells import cell_len

from blackjack_service.classroom.submissions.kinds import is_named_as_code
from blackjack_service.classroom.submissions.search import Skipped
from blackjack_service.cli.outputs import CsvFormat, OutputFile, Rows, csv_output

_FORMULA_STARTS = ("=", "+", "-", "@")
_OTHER_FILES_SHOWN = 5


def printable(text: str) -> str:
    """Control characters become escapes, so that none can move the cursor or start a line."""
    return "".join(c if c.isprintable() else c.encode("unicode_escape").decode() for c in text)


def print_rows(rows: Sequence[Sequence[str]]) -> None:
    """Aligned columns. A row's last cell may be of any width."""
    rows = [[printable(cell) for cell in row] for row in rows]
    widths = [
        max((cell_len(row[column]) for row in rows if column < len(row) - 1), default=0)
        for column in range(max(map(len, rows)))
    ]
    for row in rows:
        cells = (c + " " * (width - cell_len(c)) for c, width in zip(row, widths, strict=False))
        print("  ".join(cells).rstrip())


def print_error(message: str) -> None:
    print(f"blackjack: {printable(message)}", file=sys.stderr)


def note_skipped(skipped: list[Skipped]) -> None:
    """Names every file that may be a student's work, and a few of the rest."""
    sys.stdout.flush()  # so that the notes follow the report
    for path, reason, may_be_work in skipped:
        if may_be_work:
            print_error(f"note: no row for {path}: {reason}.")
    if others := [str(each.path) for each in skipped if not each.may_be_work]:
        names, hidden = ", ".join(others[:_OTHER_FILES_SHOWN]), others[_OTHER_FILES_SHOWN:]
        more = f" and {len(hidden)} more" if hidden else ""
        print_error(f"note: skipped files of other kinds: {names}{more}.")


def skipped_json(skipped: list[Skipped]) -> list[dict[str, str]]:
    return [{"file": str(each.path), "reason": each.reason} for each in skipped]


def report_output(name: str, command: str, columns: Sequence[str], paths: list[Path]) -> OutputFile:
    """Where a report goes. `paths` are the command's inputs."""

    def is_report(rows: Rows) -> bool:
        return rows[0] == list(columns) and all(len(row) <= len(columns) for row in rows)

    format_name = f"a report of `{command}` with just that report's columns"
    output = csv_output(name, CsvFormat(format_name, is_report))
    # The report may replace an empty file, but not an empty file that a student handed in.
    if is_named_as_code(output.path):
        raise output.refusal("it is named like a student's program or archive")
    if any(map(output.is_at, paths)) and output.path.is_file() and not output.path.stat().st_size:
        raise output.refusal("it is one of the files to read")
    return output


def as_csv(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows([columns, *([_cell(value) for value in row] for row in rows)])
    return text.getvalue()


def _cell(value: object) -> object:
    """Prefix text that starts like a formula with `'`, or a spreadsheet would run it."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
