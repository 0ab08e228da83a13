"""Finding a chart in a file as people keep one: any separator, encoding, title or blank rows."""

import csv
import io
import json
from collections.abc import Iterator

from blackjack_schemas import Chart, Rules
from blackjack_schemas.base import quote
from blackjack_service.cli.chart_words import (
    read_column,
    read_hands,
    read_moves,
    read_section,
    tidy,
)

_SEPARATORS = ",;\t| :"
_FEWEST_COLUMNS = 5  # of cards in a row, for it to be taken for the header

Line = tuple[int, list[str]]  # its number, and its cells


class ChartFileError(ValueError):
    """Names what is unclear, and where."""


def read_chart(content: bytes, rules: Rules) -> Chart:
    text = _decode(content)
    lines = max((_split(text, separator) for separator in _SEPARATORS), key=_legibility)
    has_header = any(_header(cells) for _, cells in lines)
    if has_header and rules.deal == "one_card":
        raise ChartFileError(
            "this chart has columns for the dealer's card, but these rules show none. "
            "Add --preset casino or --preset sutton-barto."
        )
    if not has_header and rules.deal != "one_card":
        raise ChartFileError("no row lists the dealer's cards, as in: hand,2,3,4,5,6,7,8,9,10,A")

    chart: Chart = {}
    for number, label, rows, cells in _hands(lines, None if has_header else {0: "none"}):
        for column, cell in cells.items():
            if rows == ["insurance"] and column != "A":
                continue
            place = f"line {number}, row {quote(label)}, column {column}"
            moves = read_moves(cell, rows[0], double_after_split=rules.double_after_split)
            if moves is None:
                fault = f"{quote(cell)} is not a move" if cell else "the cell is empty"
                raise ChartFileError(f"{place}: {fault}. Write H, S, Dh, Ds, P, Rh, or words.")
            for row in rows:
                if chart.setdefault(row, {}).setdefault(column, moves) != moves:
                    raise ChartFileError(f"{place}: an earlier line gives `{row}` another move.")
    if not chart:
        raise ChartFileError("no row starts with a hand, such as hard 16, A7 or 8,8")
    return _with_unsplit_pairs(chart)


def _decode(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise ChartFileError("this is a workbook. Save its sheet as CSV first.")
    try:
        return content.decode(json.detect_encoding(content))  # it knows every kind of UTF
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _split(text: str, separator: str) -> list[Line]:
    lines = []
    # A line at a time, so that a stray quote in a title cannot swallow the chart.
    for number, line in enumerate(io.StringIO(text.replace("\0", ""), newline=None), start=1):
        if separator == " ":
            line = line.expandtabs().strip()
        reader = csv.reader(
            [line[: csv.field_size_limit()]], delimiter=separator, skipinitialspace=True
        )
        cells = [tidy(cell) for cell in next(reader, [])]
        lines.append((number, _join_label(cells) if separator in ", " else cells))
    return lines


def _join_label(cells: list[str]) -> list[str]:
    """Put together a label that holds the separator, such as an unquoted `A,7` or `hard 16`."""
    start = next((at for at, cell in enumerate(cells) if cell), 0)
    for end in range(start + 4, start + 1, -1):
        for joint in " ,":
            label = joint.join(cells[start:end])
            if (
                end < len(cells)
                and all(cells[start:end])
                and read_hands(label)
                and not _header(cells)
            ):
                return [*cells[:start], label, *cells[end:]]
    return cells


def _is_move(cell: str) -> bool:
    return read_moves(cell, "pair", double_after_split=True) is not None


def _legibility(lines: list[Line]) -> int:
    return sum(_is_move(cell) for _, cells in lines for cell in cells[1:])


def _header(cells: list[str]) -> dict[int, str] | None:
    columns = {at: column for at, cell in enumerate(cells) if (column := read_column(cell))}
    return columns if len(set(columns.values())) >= _FEWEST_COLUMNS else None


def _hands(
    lines: list[Line], columns: dict[int, str] | None
) -> Iterator[tuple[int, str, list[str], dict[str, str]]]:
    """Each line of moves: its number, its label, the rows that it stands for, and its cells.

    `columns` are by their distance from the first, so a header with no corner cell works too.
    """
    section = "hard"
    for number, cells in lines:
        if header := _header(cells):
            if len(set(header.values())) < len(header):
                raise ChartFileError(f"line {number}: a dealer's card heads two columns.")
            columns = {at - min(header): column for at, column in header.items()}
            section = read_section(" ".join(cells[: min(header)])) or section
            continue
        at = _place_of_label(cells)
        section = read_section(" ".join(cells[:at] if at else cells)) or section
        if columns is None:
            continue
        if at is not None:
            after = dict(enumerate(cells[at + 1 :]))
            label, row = cells[at], {column: after.get(n, "") for n, column in columns.items()}
            if any(_is_move(cell) for n, cell in after.items() if n > max(columns)):
                raise ChartFileError(f"line {number}, row {quote(label)}: more moves than columns.")
            if not (rows := read_hands(label, section)):
                raise ChartFileError(f"line {number}: {quote(label)} is no {section} hand.")
            yield number, label, rows, row
        elif _is_row_of_moves(cells, len(columns)):
            label = next(cell for cell in cells if cell)
            raise ChartFileError(
                f"line {number}: {quote(label)} is not a hand. Write hard 16, A7, 8,8, 17+ or 5-8."
            )


def _place_of_label(cells: list[str]) -> int | None:
    """The first filled cell, or the second if an index or a section's name comes before it."""
    filled = [at for at, cell in enumerate(cells) if cell]
    candidates = filled[1::-1] if len(filled) > 2 and not _is_move(cells[filled[1]]) else filled[:1]
    if len(filled) > 2 and cells[filled[1]] == "11" and _is_move(cells[filled[2]]):
        candidates = filled[1:2]  # hard 11, although 11 is also an ace's move
    return next(
        (at for at in candidates if read_hands(cells[at]) or read_hands(cells[at], "pair")), None
    )


def _is_row_of_moves(cells: list[str], columns: int) -> bool:
    """As against a note or a key to the letters."""
    filled = [cell for cell in cells if cell]
    moves = sum(map(_is_move, filled))
    return moves > columns / 2 and (columns > 1 or not _is_move(filled[0]))


def _with_unsplit_pairs(chart: Chart) -> Chart:
    """Printed charts leave out hard 4 and soft 12, which only a pair that cannot split makes."""
    for pair, total in (("pair 2", "hard 4"), ("pair A", "soft 12")):
        if pair in chart:
            chart.setdefault(total, {column: ["hit"] for column in chart[pair]})
    return chart
