"""Finding a chart in a file as people keep one: any separator, encoding, title or blank rows."""

import csv
import io
import json
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from blackjack_schemas import Chart, Rules
from blackjack_schemas.base import quote
from blackjack_service.cli.charts.words import (
    read_column,
    read_hands,
    read_moves,
    read_section,
    tidy,
)

_SEPARATORS = ",;\t| :"
_FEWEST_COLUMNS = 5  # of cards in a line, for it to be taken for the header
_LONGEST_LINE = 2000

Cells = dict[int, str]  # the filled ones, by place


class ChartFileError(ValueError):
    """Names what is unclear, and where."""


class _Entry(NamedTuple):
    line: int
    label: str
    section: str
    cells: dict[str, str]  # by column


def read_chart(content: bytes, rules: Rules) -> Chart:
    text = _decode(content)
    lines = max((_split(text, separator) for separator in _SEPARATORS), key=_legibility)
    has_header = any(map(_header, lines))
    if has_header and rules.deal == "one_card":
        raise ChartFileError(
            "this chart has columns for the dealer's card, but these rules show none. "
            "Add --preset casino or --preset sutton-barto."
        )
    if not has_header and rules.deal != "one_card":
        raise ChartFileError("no row lists the dealer's cards, as in: hand,2,3,4,5,6,7,8,9,10,A")

    chart: Chart = {}
    for entry in _entries(lines, has_header):
        _enter(chart, entry, rules)
    if not chart:
        raise ChartFileError("no row starts with a hand, such as hard 16, A7 or 8,8")
    # Printed charts leave out hard 4 and soft 12, which only a pair that cannot split makes.
    for pair, total in (("pair 2", "hard 4"), ("pair A", "soft 12")):
        if pair in chart:
            chart.setdefault(total, {column: ["hit"] for column in chart[pair]})
    return chart


def _enter(chart: Chart, entry: _Entry, rules: Rules) -> None:
    rows = read_hands(entry.label, entry.section)
    if not rows:
        raise ChartFileError(
            f"line {entry.line}: {quote(entry.label)} is not a hand. "
            "Write hard 16, soft 18, A7, 8,8, 17+ or 5-8."
        )
    for column, cell in entry.cells.items():
        if rows == ["insurance"] and column != "A":
            continue
        place = f"line {entry.line}, row {quote(entry.label)}, column {column}"
        moves = read_moves(cell, rows[0], double_after_split=rules.double_after_split)
        if moves is None:
            fault = f"{quote(cell)} is not a move" if cell else "the cell is empty"
            raise ChartFileError(f"{place}: {fault}. Write H, S, Dh, Ds, P, Rh, or words.")
        for row in rows:
            if chart.setdefault(row, {}).setdefault(column, moves) != moves:
                raise ChartFileError(f"{place}: an earlier line gives `{row}` another move.")


def _decode(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ChartFileError("this is a workbook. Save its sheet as CSV first.")
    # Not charset-normalizer, which takes a short UTF-8 file with a `≤` in it for another encoding.
    return content.decode(json.detect_encoding(content), errors="backslashreplace")


def _split(text: str, separator: str) -> list[Cells]:
    lines = []
    # A line at a time, so that a stray quote in a title cannot swallow the chart.
    for line in io.StringIO(text.replace("\0", ""), newline=None):
        trimmed = " ".join(line.split()) if separator == " " else line
        reader = csv.reader([trimmed[:_LONGEST_LINE]], delimiter=separator, skipinitialspace=True)
        cells = [tidy(cell) for cell in next(reader, [])]
        if separator in ", ":
            cells = _join_label(cells, separator)
        lines.append({at: cell for at, cell in enumerate(cells) if cell})
    return lines


def _join_label(cells: list[str], separator: str) -> list[str]:
    """Put together a label that holds the separator, such as an unquoted `A,7` or `hard 16`."""
    start = next((at for at, cell in enumerate(cells) if cell), 0)
    if header := _header(dict(enumerate(cells))):  # its corner may be several words
        corner = min(header) if separator == " " else 0
        return [" ".join(cells[:corner]), *cells[corner:]] if corner else cells
    for end in range(min(start + 4, len(cells) - 1), start + 1, -1):
        if all(cells[start:end]) and read_hands(label := separator.join(cells[start:end])):
            return [*cells[:start], label, *cells[end:]]
    return cells


def _is_move(cell: str) -> bool:
    return read_moves(cell, "pair", double_after_split=True) is not None


def _is_hand(cell: str) -> bool:
    return bool(read_hands(cell) or read_hands(cell, "pair"))


def _legibility(lines: list[Cells]) -> int:
    return sum(sum(map(_is_move, cells.values())) for cells in lines if len(cells) > 1)


def _header(cells: Cells) -> dict[int, str]:
    columns = {at: column for at, cell in cells.items() if (column := read_column(cell))}
    return columns if len(set(columns.values())) >= _FEWEST_COLUMNS else {}


def _entries(lines: list[Cells], has_header: bool) -> Iterator[_Entry]:
    """The lines that give moves. Titles, notes and a key to the letters are passed over."""
    section = "hard"
    header: Cells = {}
    columns: dict[int, str] = {}
    for number, cells in enumerate(lines, start=1):
        words = [cell for cell in cells.values() if not (_is_hand(cell) or _is_move(cell))]
        if words and words[0] == cells[min(cells)]:
            section = read_section(words[0]) or section
        if found := _header(cells):
            if len(set(found.values())) < len(found):
                raise ChartFileError(f"line {number}: a dealer's card heads two columns.")
            header, columns = cells, found
        elif has_header and columns:
            if read := _under_header(number, cells, header, columns):
                yield _Entry(number, read[0], section, read[1])
        elif not has_header and (read := _without_header(list(cells.values()))):
            yield _Entry(number, read[0], section, read[1])


def _under_header(
    number: int, cells: Cells, header: Cells, columns: dict[int, str]
) -> tuple[str, dict[str, str]] | None:
    if 0 in columns and _is_hand(cells.get(0, "")):  # the header has no corner cell
        cells = {at - 1: cell for at, cell in cells.items()}
    row = {column: cells.get(at, "") for at, column in columns.items()}
    # The nearest cell before the moves is the label, not an index or a section's name.
    before = [cell for at, cell in cells.items() if at < min(columns)][::-1]
    others = before + [
        cell for at, cell in cells.items() if at > min(columns) and at not in columns
    ]
    label = next(filter(_is_hand, others), None)
    if label is None:
        is_row = sum(map(_is_move, row.values())) > len(row) / 2
        return (next(iter(others), ""), row) if is_row else None
    if any(at > max(header) and _is_move(cell) for at, cell in cells.items()):
        raise ChartFileError(f"line {number}, row {quote(label)}: more moves than columns.")
    return label, row


def _without_header(cells: list[str]) -> tuple[str, dict[str, str]] | None:
    """A one-card deal has a single column, so its lines are a hand and a move."""
    # A bare 1 or 11 is a hand and also an ace's move, so an index before it is tried last.
    for label, move in (*reversed(list(pairwise(cells))), *pairwise(cells[::-1])):
        if _is_hand(label) and _is_move(move):
            return label, {"none": move}
    first, second, *_ = *cells, "", ""
    if _is_hand(first) or (_is_move(second) and not _is_move(first)):
        return first, {"none": second}
    return None
