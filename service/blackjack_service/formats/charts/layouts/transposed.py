"""The layout with hands across the top. Its columns become lines, which are then read as a grid."""

from blackjack_schemas.base import quote
from blackjack_service.formats.charts.key import Key
from blackjack_service.formats.charts.layouts.grid import FEWEST_LABELS
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.hands import read_hands
from blackjack_service.formats.grammar.moves import holds_choices, is_move
from blackjack_service.formats.grammar.sections import (
    is_hand,
    is_title,
    read_heading,
    split_off_move,
)
from blackjack_service.formats.lines import Line
from blackjack_service.formats.text import FormatError


def is_transposed(lines: list[Line], key: Key) -> bool:
    """Whether some header names hands that cannot be the dealer's cards."""
    return any(
        sum(is_hand(cell) and not read_dealer_cards(cell) for cell in line.cells) >= FEWEST_LABELS
        for line in lines
        if _is_header(line, key)
    )


def transpose(lines: list[Line], key: Key, notes: Notes) -> list[Line]:
    """Each grid's columns as lines. Headings between the grids stay where they are."""
    result: list[Line] = []
    grid: list[Line] = []
    for at, line in enumerate(lines):
        following = lines[at + 1 : at + 2]
        if _is_header(line, key):
            if len(grid) != 1 or not _is_line_of_kinds(grid[0]):
                result += _columns_as_lines(grid)
                grid = []
            grid.append(line)
        elif _is_line_of_kinds(line) and following and _is_header(following[0], key):
            result += _columns_as_lines(grid)
            grid = [line]
        elif grid and _is_row(line, key):
            grid.append(line)
        elif grid and len(line.filled) > FEWEST_LABELS and holds_choices(line.filled[1:]):
            raise FormatError(
                f"line {line.number}: the row {quote(line.filled[0])} holds yes and no that are "
                "not part of the chart. Remove it, or write its choices into the chart's moves."
            )
        elif read_heading(" ".join(line.filled)):
            result += [*_columns_as_lines(grid), Line(line.number, [" ".join(line.filled)], ";")]
            grid = []
        else:
            notes.skip(line)
    return result + _columns_as_lines(grid)


def _is_header(line: Line, key: Key) -> bool:
    if set(line.filled[1:]) == {"0", "1"}:  # a row of 0 and 1 flags, not of hands
        return False
    hands = sum(map(is_hand, line.cells))
    moves = sum(key.is_move(cell) and not read_heading(cell) for cell in line.filled[1:])
    is_short_header = hands >= max(2, len(line.filled) - 1) and not is_title(line)
    return not moves and (hands >= FEWEST_LABELS or is_short_header)


def _is_line_of_kinds(line: Line) -> bool:
    """A line above the hands, with `hard`, `soft` and `pair` over the columns of each."""
    kinds = sum(bool(read_heading(cell)) for cell in line.cells)
    return kinds >= (FEWEST_LABELS if line.separator == " " else 2) and not is_hand(line.filled[-1])


def _is_row(line: Line, key: Key) -> bool:
    cells = line.filled
    moves = sum(map(key.is_move, cells))
    if is_title(line) and moves < FEWEST_LABELS:
        return False
    return (len(cells) > 2 and moves > len(cells) / 2) or bool(read_dealer_cards(cells[0]))


def _columns_as_lines(grid: list[Line]) -> list[Line]:
    headers = 2 if grid and _is_line_of_kinds(grid[0]) else 1
    if len(grid) <= headers:
        return []
    width = max(len(line.cells) for line in grid[headers:])
    grid[headers - 1] = header = _aligned(grid[headers - 1], grid[headers], width)
    if header.separator == " " and any(len(line.cells) != width for line in grid):
        raise FormatError(f"line {header.number}: a row below lacks a move for some hand.")
    for line in grid[headers:]:
        if any(is_move(cell) and not header.cell(at) for at, cell in enumerate(line.cells)):
            raise FormatError(f"line {line.number}: a move stands under no hand.")
    numbers = tuple(line.number for line in grid)
    columns = [
        Line(header.number, [line.cell(at) for line in grid], ";", numbers)
        for at in range(max(width, len(header.cells)))
    ]
    return [column for column in columns if column.filled]


def _aligned(header: Line, first_row: Line, width: int) -> Line:
    """Line a header up with its rows. A hand may span two cells, or the corner cell be missing."""
    too_long = len(header.cells) > width and len(header.filled) > len(first_row.filled)
    cells = _with_hands_joined(header) if too_long else header.cells
    first = next(at for at, cell in enumerate(cells) if is_hand(cell))
    if header.separator == " " or (not first and len(cells) < width):
        cells = ["", *cells[first:]]
    return header._replace(cells=cells)


def _with_hands_joined(header: Line) -> list[str]:
    cells, at = [], 0
    while at < len(header.cells):
        one, both = header.cells[at], header.joined(at, at + 2)
        is_one_hand = len(read_hands(split_off_move(both)[0])) == 1
        joins = one and header.cell(at + 1) and is_one_hand
        # With spaces as the separator, `hard 8` is one hand. But `8 8` is more likely two columns:
        # the total 8, then a pair of eights.
        width = 2 if joins and (header.separator == "," or not is_hand(one)) else 1
        cells.append(header.joined(at, at + width))
        at += width
    return cells
