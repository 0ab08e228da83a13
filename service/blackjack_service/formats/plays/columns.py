"""A line of headings, such as `Hand, Dealer, Move, Index`, which says what each column holds."""

import re
from typing import NamedTuple, Self

from blackjack_service.formats.grammar.moves import holds_choices, is_move, is_same_move
from blackjack_service.formats.lines import Line
from blackjack_service.formats.plays.line import is_part, looks_like_a_play, read_index
from blackjack_service.formats.text import FormatError, excerpt

_HEADINGS = {  # in the order of a play's parts
    "hand": r"(player'?s? |your )?(hands?|totals?)|player|row|situation|decision",
    "dealer": r"(dealer'?s? )?(up[ -]?)?card|dealer( shows| up)?|column|vs?|against",
    "move": r"moves?|actions?|deviation|play|do",
    "index": r"((true|running) )?count|tc|rc|index|when",
    "from": r"from",
    "below": r"below",
}
# If no heading matches `_HEADINGS` for a part, a heading that contains one of these words is used.
_KEYWORDS = {
    "index": r"index|indices|threshold|trigger|count|tc|rc",
    "dealer": r"dealer|upcard",
    "hand": r"hand|player",
    "move": r"move|action|deviation|deviate|play",
}
_BASIC_MOVE = re.compile(r"(?!.*devia).*\b(basic|bs|default|normal(ly)?|usual(ly)?|standard)\b")
_RANK_HEADINGS = ("", "#", "no", "rank")
_MOST_WORDS = 4  # in a heading, so that a sentence is not taken for one
_PREFIXES = {"dealer": "v ", "from": "from ", "below": "below "}
_REMARK = re.compile(r" ?[(\[](.*?)[)\]]?$")


class Columns(NamedTuple):
    headings: Line
    parts: dict[int, str]  # by column. Others, such as ranks and notes, are left out

    @classmethod
    def read(cls, line: Line) -> Self | None:
        """None unless the line names at least two parts of a play."""
        parts = {at: part for at, cell in enumerate(line.cells) if (part := _part_named(cell))}
        named = _parts_given(parts)
        for at, cell in enumerate(line.cells):
            if at not in parts and (part := _part_suggested(cell)) and part not in named:
                parts[at] = part
        # A title may contain keywords too. So a line needs two exact headings, or else keywords for
        # the hand and two other parts.
        exact = {_part_named(_REMARK.sub("", cell)) for cell in line.cells} - {None}
        found = set(parts.values()) - {"basic"}
        are_headings = len(exact) > 1 or ("hand" in found and len(found) > 2)
        return cls(line, parts) if are_headings and not looks_like_a_play(line.text) else None

    def as_play(self, row: Line) -> str:
        """The row's cells in the order that a play is written."""
        if self._overflows(row):
            return row.text
        return ", ".join(
            self._with_prefix(at, row.cell(at))
            for part in _HEADINGS
            for at in self._columns(part)
            if row.cell(at)
        )

    def basic_move(self, row: Line) -> str:
        return next((row.cell(at) for at in self._columns("basic")), "")

    def is_row(self, line: Line) -> bool:
        """Whether it belongs to the list, even if one of its cells cannot be read."""
        return sum(is_part(line.cell(at)) for at in self.parts) > 1

    def fault(self, row: Line, earlier: list[Line]) -> str | None:
        """What is wrong with the headings, if they are why this row cannot be read.

        `earlier` are the rows that were read under them. An insurance row can be read even with no
        column of moves, so a missing column is still looked for.
        """
        return (None if earlier else self._unclear_heading(row)) or self._missing_column(row)

    def refuse_unused_choices(self, rows: list[Line]) -> None:
        """Ignoring a column such as `Surrender?` would play something other than was meant."""
        rows = [row for row in rows if not self._overflows(row)]
        for at, heading in enumerate(self.headings.cells):
            filled = [row for row in rows if row.cell(at).strip("-")]
            if at in self.parts or not holds_choices([row.cells[at] for row in filled]):
                continue
            if not all(self._repeats_the_move(row, at) for row in filled):
                raise FormatError(
                    f"line {self.headings.number}: the column "
                    f"{excerpt(heading) if heading else at + 1} holds moves, or yes and no, that "
                    "are not part of a play. Remove it, or head it Basic if it has the basic moves."
                )

    def _unclear_heading(self, row: Line) -> str | None:
        # Two columns of moves are a fault only if the hand has a heading. Otherwise `Play` may head
        # the hands, and `Action` the moves.
        for part in ("dealer", "index", "move") if self._columns("hand") else ("dealer", "index"):
            if len(columns := self._columns(part)) > 1:
                return f"{self._quoted(columns, 'and')} both give the {part}. Keep one"
        unknown = [
            at
            for at, heading in enumerate(self.headings.cells)
            if at not in self.parts and heading not in _RANK_HEADINGS and is_part(row.cell(at))
        ]
        if unknown and not _parts_given(self.parts) >= {"hand", "dealer", "move", "index"}:
            heading = self._quoted(unknown, "or")
            return f"the heading {heading} is not understood. Use Hand, Dealer, Move and Index"
        return None

    def _missing_column(self, row: Line) -> str | None:
        # One column may hold two parts, as in `stand from 3`, so look at the row's words too.
        play = self.as_play(row)
        words = play.replace(",", " ").split()
        if not words or not (self.is_row(row) or looks_like_a_play(play)):
            return None
        # If the hand has no heading, one "move" column, such as `Play`, really holds the hands.
        has_moves = len(self._columns("move")) > (0 if self._columns("hand") else 1)
        if not has_moves and not any(map(is_move, words)):
            return "the table has no column of moves. Add one headed Move"
        if "index" not in _parts_given(self.parts) and not read_index(words[-1]):
            return "the table has no column of indices. Add one headed Index"
        return None

    def _repeats_the_move(self, row: Line, at: int) -> bool:
        return any(is_same_move(row.cells[at], row.cell(move)) for move in self._columns("move"))

    def _overflows(self, row: Line) -> bool:
        """Whether a hand such as A,7 has taken two cells."""
        return any(row.cells[len(self.headings.cells) :])

    def _columns(self, part: str) -> list[int]:
        return sorted(at for at in self.parts if self.parts[at] == part)

    def _quoted(self, columns: list[int], conjunction: str) -> str:
        return f" {conjunction} ".join(excerpt(self.headings.cells[at]) for at in columns)

    def _with_prefix(self, at: int, cell: str) -> str:
        """A heading's remark may give its indices' direction, as in `Index (at or above)`."""
        remark = _REMARK.search(self.headings.cells[at])
        if remark and self.parts[at] == "index" and read_index(f"{remark[1]} {cell}"):
            return f"{remark[1]} {cell}"
        return _PREFIXES.get(self.parts[at], "") + cell


def _parts_given(parts: dict[int, str]) -> set[str]:
    return {"index" if part in ("from", "below") else part for part in parts.values()}


def _part_named(heading: str) -> str | None:
    return next((part for part, form in _HEADINGS.items() if re.fullmatch(form, heading)), None)


def _part_suggested(heading: str) -> str | None:
    bare = _REMARK.sub("", heading)
    if len(bare.split()) > _MOST_WORDS:
        return None
    found = (part for part, words in _KEYWORDS.items() if re.search(rf"\b({words})\b", bare))
    part = _part_named(bare) or next(found, None)
    return "basic" if part in ("move", None) and _BASIC_MOVE.match(heading) else part
