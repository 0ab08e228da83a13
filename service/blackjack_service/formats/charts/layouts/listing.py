"""The layout with one move in each line, beside a hand, the dealer's card and any other fields.

A one-card deal has no dealer's card, so its charts all have this layout.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import product
from typing import NamedTuple

from blackjack_service.formats.charts.key import Key
from blackjack_service.formats.charts.layouts.cell import Cell
from blackjack_service.formats.charts.layouts.extra_columns import (
    EMPTY,
    PYTHON_FLAGS,
    Row,
    answer_cell,
    check_listed_columns,
    may_be_question,
)
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.moves import (
    NO,
    TRUE,
    YES,
    is_same_move,
)
from blackjack_service.formats.grammar.sections import (
    Section,
    flag_names,
    is_hand,
    is_title,
    read_heading,
    read_kind,
    section_from_fields,
)
from blackjack_service.formats.lines import Line

_LONGEST_HAND = 5  # in cells, as for an unquoted `2,2 or 3,3`
_LINES_SAMPLED = 120
_POSITIONS_TRIED = 5  # for each field
_FIELD_NAMES = (
    "hand|player|total|sum",
    "dealer|up|show",
    "move|action|decision|play$|best|strategy",
)


class Fields(NamedTuple):
    """The positions in a line of the three fields that matter."""

    hand: int
    dealer: int | None
    move: int
    cells_read: int = 0  # how many distinct chart cells these positions yield in the sample


class _Record(NamedTuple):
    """One line, divided into fields."""

    hand: str
    dealer: str | None
    move: str
    others: dict[int, str]  # by position
    parts_read: int  # how many of `hand`, `dealer` and `move` can be read

    @property
    def is_clear(self) -> bool:
        return self.parts_read == 3

    def as_row(self) -> Row:
        filled = {at: cell for at, cell in self.others.items() if cell not in EMPTY}
        return Row(self.hand, self.dealer, [self.move], filled)


def find_fields(lines: list[Line], key: Key, *, with_dealer: bool) -> Fields | None:
    """The positions that a header names, or else those that give the most different cells."""
    sample = lines[:: len(lines) // _LINES_SAMPLED + 1]

    def positions_of(matches: Callable[[str], object]) -> list[int]:
        found = Counter(at for line in sample for at, c in enumerate(line.cells) if matches(c))
        return [at for at, _ in found.most_common(_POSITIONS_TRIED)]

    def with_cells_counted(fields: Fields) -> Fields:
        records = (_record(line, fields, key) for line in sample)
        return fields._replace(cells_read=len({(r.hand, r.dealer) for r in records if r.is_clear}))

    def rank(fields: Fields) -> tuple[bool, bool, int, int, int, int]:
        header, _ = _header_and_start(lines, fields, key)
        named = sum(
            bool(at is not None and at < len(header) and re.search(name, header[at]))
            for name, at in zip(_FIELD_NAMES, fields[:3], strict=True)
        )
        is_question = fields.move < len(header) and may_be_question(header[fields.move])
        all_named = named == len(_FIELD_NAMES)
        return all_named, not is_question, fields.cells_read, named, fields.move, fields.hand

    hands = positions_of(lambda cell: is_hand(cell) or cell in ("ace", "hard", "soft", "pair"))
    dealers = positions_of(read_dealer_cards) if with_dealer else [None]
    moves = positions_of(lambda cell: key.is_move(cell) or cell in ("1", "11"))
    tried = [
        with_cells_counted(Fields(hand, dealer, move))
        for hand, dealer, move in product(hands, dealers, moves)
        if len({hand, dealer, move}) == 3
    ]
    return max((fields for fields in tried if fields.cells_read), key=rank, default=None)


def lacks_moves(lines: list[Line], key: Key) -> bool:
    """Whether a header names the hand and the dealer's card, but no line has a move."""
    if any(key.is_move(cell) and cell not in YES + NO for line in lines for cell in line.cells):
        return False
    names = _FIELD_NAMES[:2]
    return any(
        all(any(re.search(name, cell) for cell in line.cells) for name in names)
        for line in lines[:-1]
    )


def read_listing(lines: list[Line], fields: Fields, key: Key, notes: Notes) -> Iterator[Cell]:
    header, start = _header_and_start(lines, fields, key)
    section, names = Section(), flag_names(header, lines)
    records = _chart_records(lines, start, fields, key)
    questions = check_listed_columns([r.as_row() for r in records.values()], header, key, notes)
    for at, line in enumerate(lines):
        if record := records.get(at):
            answers = [(move, record.others.pop(place, "")) for place, move in questions.items()]
            section = _section(record, names, notes) or section
            if _has_another_move(record, key):
                notes.assume(f"only the moves in field {fields.move + 1} of a line are read")
            cell = Cell(line.number, section, record.hand, record.dealer, record.move)
            yield cell
            for move, answer in answers:
                yield answer_cell(cell, move, answer, key)
        elif line.cells == header:
            continue
        elif heading := read_heading(" ".join(line.filled)):
            section = heading
        else:
            notes.skip(line)


def _has_another_move(record: _Record, key: Key) -> bool:
    """Whether a remark names a different move. A whole column of moves was refused earlier."""
    others = (cell for cell in record.others.values() if key.moves(cell) and cell not in TRUE)
    return any(not read_kind(cell) and not is_same_move(cell, record.move) for cell in others)


def _record(line: Line, fields: Fields, key: Key) -> _Record:
    """A hand that holds the separator takes several cells, and shifts the fields after it."""
    widest = min(len(line.cells) - max(fields.hand, fields.dealer or 0, fields.move), _LONGEST_HAND)
    wide = (_divide(line, fields, width, key) for width in range(widest, 1, -1))
    records = [*(record for record in wide if is_hand(record.hand)), _divide(line, fields, 1, key)]
    # `4,4,1,hit,no` could be read as 4,4 against an ace, with the move `no`. Prefer the reading
    # whose move is not a yes or a no, in which the hand is 4.
    return max(records, key=lambda record: (record.parts_read, record.move not in YES + NO))


def _divide(line: Line, fields: Fields, hand_width: int, key: Key) -> _Record:
    after = fields.hand + hand_width
    cells = [*line.cells[: fields.hand], line.joined(fields.hand, after), *line.cells[after:]]
    others = dict(enumerate(cells))
    hand, move = others.pop(fields.hand, ""), others.pop(fields.move, "")
    dealer = None if fields.dealer is None else others.pop(fields.dealer, "")
    if hand in EMPTY:  # pairs may have a field of their own
        neighbours = (others.get(fields.hand + step, "") for step in (1, -1))
        hand = next(filter(is_hand, neighbours), hand)
    read = (
        is_hand(hand),
        dealer is None or bool(read_dealer_cards(dealer)),
        key.is_move(move) or ("ace" in hand and move in ("1", "11")),
    )
    return _Record(hand, dealer, move, others, sum(read))


def _chart_records(lines: list[Line], start: int, fields: Fields, key: Key) -> dict[int, _Record]:
    """The lines that are part of the chart, by their places in `lines`."""
    begun = {at: _record(lines[at], fields, key) for at in range(start, len(lines))}
    titles = {at for at in begun if is_title(lines[at])}
    if any(begun[at].is_clear for at in titles):  # these are chart lines that begin with the rules
        titles = set()
    return {at: r for at, r in begun.items() if at not in titles and _belongs_to_chart(r, key)}


def _belongs_to_chart(record: _Record, key: Key) -> bool:
    """A line with one unclear part has a typo. A line with two is a note."""
    return record.parts_read >= 2 and not (record.dealer is None and key.is_move(record.hand))


def _header_and_start(lines: list[Line], fields: Fields, key: Key) -> tuple[list[str], int]:
    """Return the header's cells, and the index of the chart's first line.

    The header is the last line before the chart that has words in several cells.
    """
    header: list[str] = []
    for at, line in enumerate(lines):
        record = _record(line, fields, key)
        has_typo = len(line.cells) == len(header) and _belongs_to_chart(record, key)
        if record.is_clear or has_typo:
            return header, at
        if sum(bool(re.search("[a-z]", cell)) for cell in line.cells) > 1:
            header = line.cells
    return header, len(lines)


def _section(record: _Record, names: list[str], notes: Notes) -> Section | None:
    section = section_from_fields(record.others, names)
    flags = [cell for cell in record.others.values() if cell in PYTHON_FLAGS]
    if section or names or len(flags) != 1:
        return section
    notes.assume("true marks a soft hand, and false a hard one")  # as in Gymnasium
    return Section("soft" if flags == ["true"] else "hard")
