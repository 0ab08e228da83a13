"""The usual layout: the dealer's cards across a header, and one hand in each row."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from blackjack_schemas.base import quote
from blackjack_schemas.charts import INSURANCE_ROW
from blackjack_service.formats.charts.key import Key
from blackjack_service.formats.charts.layouts.cell import Cell
from blackjack_service.formats.charts.layouts.extra_columns import (
    Row,
    find_questions,
    refuse_unused_choices,
    unused_column,
)
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.moves import is_move
from blackjack_service.formats.grammar.sections import (
    Section,
    flag_names,
    is_hand,
    is_title,
    read_heading,
    section_from_fields,
)
from blackjack_service.formats.lines import Line
from blackjack_service.formats.text import FormatError

# This many card labels make a line a header, even if it also holds other words.
FEWEST_LABELS = 5
_FOR_EVERY_CARD = re.compile(r"\b(?:always|all)\b")  # as in `17+, always stand`


class _Row(NamedTuple):
    label: str
    fields: dict[int, str]  # the cells that are not moves, by position
    positions: list[int]  # of its moves, one for each of the header's columns


def dealer_columns(line: Line) -> list[int]:
    """The positions of the dealer's cards if the line is a header, and otherwise none."""
    positions = _card_positions(line)
    if not positions or any(map(is_move, line.cells[positions[0] : positions[-1] + 1])):
        return []
    cards = {line.cells[at] for at in positions}
    is_short_header = (  # a few different cards, with at most a label before them
        2 <= len(cards) == len(positions)
        and len(line.filled) <= len(positions) + 1
        and line.filled[-1] in cards
    )
    if len(cards) < FEWEST_LABELS and not is_short_header:
        return []
    return [at for at in range(positions[0], positions[-1] + 1) if line.cells[at]]


def read_grids(lines: list[Line], key: Key, notes: Notes) -> Iterator[Cell]:
    """Read each row by the header above it. Complete rows above every header use the first."""
    lines = _one_below_another(lines)
    section, header = Section(), next(filter(dealer_columns, lines))
    columns, names, above_header = dealer_columns(header), flag_names(header.cells, lines), True
    rows: list[Row] = []  # of the grid under `header`
    for line in lines:
        if found := dealer_columns(line):
            _refuse_extra_choices(rows, header, key)
            rows = []
            header, columns, above_header = line, found, False
            names = flag_names(header.cells, lines)
            _refuse_repeated_cards(header, columns)
            section = _heading(line, line.cells[: columns[0]]) or section
        elif heading := _heading(line, line.cells):
            section = heading
        elif row := _row(line, header, columns, key, only_complete=above_header):
            rows.append(_with_extra_cells(line, row, columns))
            section = section_from_fields(row.fields, names) or section
            yield from _cells(line, row, section, [header.cells[at] for at in columns])
        else:
            notes.skip(line)
    _refuse_extra_choices(rows, header, key)


def _with_extra_cells(line: Line, row: _Row, columns: list[int]) -> Row:
    """The cells beside a row's label and moves, each at the position of its heading."""
    shift = row.positions[-1] - columns[-1]  # an unquoted `A,7` pushes the later cells along
    extras = {
        at - shift if at > row.positions[-1] else at: cell
        for at, cell in row.fields.items()
        if cell != row.label and not _FOR_EVERY_CARD.search(cell)
    }
    return Row(row.label, None, [line.cell(at) for at in row.positions], extras)


def _refuse_extra_choices(rows: list[Row], header: Line, key: Key) -> None:
    """Refuse extra columns of choices, even `should_split`: it names no dealer's card."""
    for at in find_questions(rows, header.cells, key):
        raise unused_column(header.cells[at], at)
    refuse_unused_choices(rows, header.cells, key)


def _card_positions(line: Line) -> list[int]:
    return [at for at, cell in enumerate(line.cells) if read_dealer_cards(cell)]


def _one_below_another(lines: list[Line]) -> list[Line]:
    """Cut grids that stand side by side apart, and stack them."""
    cuts = max(map(_grid_ends, filter(dealer_columns, lines)), key=len, default=[])
    spans = pairwise([0, *cuts, None])
    parts = (line._replace(cells=line.cells[start:end]) for start, end in spans for line in lines)
    return [part for part in parts if part.filled]


def _grid_ends(header: Line) -> list[int]:
    """A grid ends where, after a gap, the dealer's cards begin again."""
    positions = _card_positions(header)
    return [
        before + 1
        for before, at in pairwise(positions[FEWEST_LABELS - 1 :])
        if at > before + 1 and header.cells[at] == header.cells[positions[0]]
    ]


def _refuse_repeated_cards(header: Line, columns: list[int]) -> None:
    cards = [header.cells[at] for at in columns]
    if twice := next((card for card in cards if cards.count(card) > 1 and card != "10"), None):
        raise FormatError(f"line {header.number}: {quote(twice)} heads two columns.")


def _heading(line: Line, cells: list[str]) -> Section | None:
    first, *rest = [cell for cell in cells if cell] or [""]
    if line.separator == " ":
        return read_heading(" ".join([first, *rest]))
    return None if any(is_move(cell) or is_hand(cell) for cell in rest) else read_heading(first)


def _row(
    line: Line, header: Line, columns: list[int], key: Key, *, only_complete: bool
) -> _Row | None:
    """Read a line as a row, or return None.

    A row with a move for every column may start anywhere in its line. A row with gaps must line up
    with the header.
    """
    complete = _run_of_moves(line, len(columns), key)
    if not complete and (only_complete or is_title(line)):
        return None
    start = complete[0] if complete else _first_move_position(line, columns[0], key)
    positions = complete or [at + start - columns[0] for at in columns]
    label, fields = _label_and_fields(line, positions, columns[0])
    if not complete and not _is_incomplete_row(line, label, positions, key):
        return None
    for at, cell in enumerate(line.cells[positions[-1] + 1 :], start=columns[-1] + 1):
        if key.is_move(cell) and not _FOR_EVERY_CARD.search(cell):
            heading = f" The column {quote(header.cell(at))} is not a dealer's card."
            raise FormatError(
                f"line {line.number}, hand {quote(label)}: more moves than columns."
                + (heading if header.cell(at) else "")
            )
    return _Row(label, fields, positions)


def _run_of_moves(line: Line, length: int, key: Key) -> list[int]:
    """The positions of exactly `length` adjacent moves, if the line has them."""
    groups = groupby(range(len(line.cells)), lambda at: key.is_move(line.cells[at]))
    runs = (list(positions) for are_moves, positions in groups if are_moves)
    return next((run for run in runs if len(run) == length), [])


def _first_move_position(line: Line, first_column: int, key: Key) -> int:
    """Moves begin under the first column, unless the row's label takes several cells."""
    for at in range(1 if line.separator == " " else first_column, len(line.cells)):
        if key.is_move(line.cells[at]) or not line.cells[at].strip("-"):
            return at if is_hand(_text_before(line, at, first_column)) else first_column
    return first_column


def _text_before(line: Line, start: int, first_column: int) -> str:
    return line.joined(0 if line.separator == " " else min(start, first_column) - 1, start)


def _label_and_fields(
    line: Line, positions: list[int], first_column: int
) -> tuple[str, dict[int, str]]:
    """The label is the hand nearest the moves. A row number or a kind may stand further off."""
    start = positions[0]
    # The label has spilled into the dealer's columns, as an unquoted `A,7` does.
    overflows = start > first_column
    last_field = first_column - 2 if overflows else start - 1
    outside = (*range(last_field, -1, -1), *range(positions[-1] + 1, len(line.cells)))
    fields = {at: line.cells[at] for at in outside if line.cell(at)}
    nearest = _text_before(line, start, first_column)
    if overflows and nearest:
        return nearest, fields
    return next(filter(is_hand, (nearest, *fields.values())), nearest), fields


def _is_incomplete_row(line: Line, label: str, positions: list[int], key: Key) -> bool:
    """Whether it is a row with gaps or typos, rather than a note."""
    texts = [line.cell(at) for at in positions]
    moves, filled = sum(map(key.is_move, texts)), sum(map(bool, texts))
    reaches_the_end = len(line.cells) > positions[-1]
    if is_hand(label):
        return bool(moves) or (line.separator != " " and (reaches_the_end or not filled))
    lined_up = reaches_the_end or not texts[0] or moves > len(positions) / 2
    return lined_up and moves > filled * 2 / 3


def _cells(line: Line, row: _Row, section: Section, dealer_cards: list[str]) -> Iterator[Cell]:
    texts = [line.cell(at) for at in row.positions]
    first, *others = [text for text in texts if text] or [""]
    if not others and (row.label == INSURANCE_ROW or _FOR_EVERY_CARD.search(first)):
        texts = [first] * len(texts)
    elif line.separator == " " and not all(texts):  # spaces cannot show which cells are empty
        raise FormatError(f"line {line.number}, hand {quote(row.label)}: too few moves.")
    for at, dealer, text in zip(row.positions, dealer_cards, texts, strict=True):
        yield Cell(line.number_of(at), section, row.label, dealer, text)
