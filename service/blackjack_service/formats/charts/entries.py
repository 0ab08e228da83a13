"""Stage 3: read each cell's words as rows, columns and moves, and refuse what is unclear."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from blackjack_schemas import Rules
from blackjack_schemas.base import quote
from blackjack_schemas.charts import INSURANCE_ROW
from blackjack_service.formats.charts.key import Key
from blackjack_service.formats.charts.layouts.cell import Cell
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.hands import read_hands
from blackjack_service.formats.grammar.moves import NO, YES, read_moves
from blackjack_service.formats.grammar.sections import Section, split_off_move
from blackjack_service.formats.text import FormatError

_BLANK = ("", "-")
_HIT_OR_STAND = ("h", "s", "hit", "stand")
_CARD_BESIDE_ACE = re.compile(r"(?:soft|s)? ?(?:10|[2-9])\b(?!.*a)")
_TWO_ACES = ("1", "2", "11", "12", "22", "a", "ace")  # A,A, named by its card or its total
_PAIR_OF_TOTAL = {f"hard {2 * card}": f"pair {card}" for card in range(2, 11)} | {
    "hard 2": "pair A",
    "soft 12": "pair A",
}


class Entry(NamedTuple):
    """The moves for one row and column of the chart."""

    row: str
    column: str
    moves: list[str]
    cell: Cell  # where it was written

    @property
    def yes_or_no(self) -> str | None:
        """The move to which this cell answers yes or no, as under the heading `Surrender`."""
        return self.cell.section.move


def read_entries(cells: list[Cell], key: Key, rules: Rules, notes: Notes) -> list[Entry]:
    entries = [
        Entry(row, column, _moves(cell, rows[0], key, rules, notes), cell)
        for cell, rows in _splits_on_pairs(list(_with_rows(_without_title(cells), notes)))
        for column in _columns(cell, rows)
        for row in rows
    ]
    pairs = [entry for entry in entries if entry.row.startswith("pair") and not entry.yes_or_no]
    _check_splits(entries, pairs, notes)
    _check_blanks(entries, pairs, notes)
    return entries


def _without_title(cells: list[Cell]) -> list[Cell]:
    """Ignore a first heading such as `Late surrender` if every hard total is under such a heading.

    It is then the chart's title, not a section of yes-or-no cells.
    """
    rows = (row for cell in cells if not cell.section.move for row in _rows(cell, by_total=False))
    title = cells[0].section
    if not title.move or any(row.startswith("hard") for row in rows):
        return cells
    return [cell._replace(section=Section()) if cell.section == title else cell for cell in cells]


def _with_rows(cells: list[Cell], notes: Notes) -> Iterator[tuple[Cell, list[str]]]:
    """Each cell with the rows that its hand stands for, which can depend on the other hands."""
    by_total = any(_rows(c, by_total=True) and not _rows(c, by_total=False) for c in cells)
    if by_total:
        notes.assume("pairs are named by their totals, so that 16 is 8,8")
    # A,A may be listed among the soft hands as well as the pairs, for when it cannot split.
    kinds_with_aces = {c.section.kind for c in cells if _rows(c, by_total=by_total) == ["pair A"]}
    for cell in cells:
        rows = _rows(cell, by_total=by_total)
        if not cell.hand:
            raise FormatError(f"line {cell.line} holds moves, but names no hand.")
        if not rows:
            raise FormatError(
                f"line {cell.line}: {quote(cell.hand)} is not a hand. "
                "Write hard 16, soft 18, A7, 8,8, 17+ or 5-8."
            )
        if rows == ["pair A"] and cell.section.kind == "soft" and len(kinds_with_aces) > 1:
            rows = ["soft 12"]
        if rows[0].startswith("soft") and _CARD_BESIDE_ACE.match(cell.hand):
            notes.assume("a soft hand is named by the card beside its ace, so that 7 is A,7")
        _, move = split_off_move(cell.hand)
        yield (cell._replace(section=Section(move=move)) if move else cell), rows


def _splits_on_pairs(cells: list[tuple[Cell, list[str]]]) -> Iterator[tuple[Cell, list[str]]]:
    """Move each answer about splitting a total to that total's pair: 16 is 8,8, soft 12 is A,A."""
    listed = {row for cell, rows in cells if cell.section.move != "split" for row in rows}
    for cell, rows in cells:
        if cell.section.move != "split" or rows[0].startswith("pair"):
            yield cell, rows
            continue
        pairs = [_PAIR_OF_TOTAL[row] for row in rows if row in _PAIR_OF_TOTAL]
        if cell.text in NO + _BLANK:  # a "no" does not override the pair's own row
            pairs = [pair for pair in pairs if pair not in listed]
        elif not pairs:
            raise cell.error(f"the line says to split, but {rows[0]} is never a pair.")
        if pairs:
            yield cell, pairs


def _rows(cell: Cell, *, by_total: bool) -> list[str]:
    hand, move = split_off_move(cell.hand)
    section = Section() if move else cell.section
    # A soft pair is A,A, however it is numbered. But if the only sign of softness is `hard: false`,
    # 2 and 22 may still mean a pair of twos.
    if section.soft_pair and hand in (_TWO_ACES if section.kind == "soft" else ("12",)):
        return ["pair A"]
    return read_hands(hand, section.kind, pairs_by_total=by_total)


def _columns(cell: Cell, rows: list[str]) -> list[str]:
    columns = ["none"] if cell.dealer is None else read_dealer_cards(cell.dealer)
    if not columns:
        raise FormatError(f"line {cell.line}: {quote(cell.dealer)} is not a dealer's card.")
    return [column for column in columns if column == "A" or rows != [INSURANCE_ROW]]


def _moves(cell: Cell, row: str, key: Key, rules: Rules, notes: Notes) -> list[str]:
    if cell.section.move and cell.text in (*YES, *NO, *_BLANK):
        return [cell.section.move] if cell.text in YES else []
    if cell.text in _BLANK and row.startswith("pair"):
        return []
    text = key.meanings.get(cell.text, cell.text)
    if cell.text in key.meanings:
        notes.assume(f"by the file's key, {quote(cell.text)} is {text}")
    moves = read_moves(text, row, double_after_split=rules.double_after_split)
    chooses_ace = row.startswith("ace")
    if moves is None or any(move.startswith("ace") != chooses_ace for move in moves):
        fault = f"{quote(cell.text)} is not a move here" if cell.text else "the cell is empty"
        allowed = "1 or 11" if chooses_ace else "H, S, Dh, Ds, P, Rh, or words"
        raise cell.error(f"{fault}. Write {allowed}.")
    return moves


def _check_splits(entries: list[Entry], pairs: list[Entry], notes: Notes) -> None:
    """Look for signs that P or S means something else in this file."""
    for row, _, moves, cell in entries:
        if "split" in moves and row.startswith(("hard", "soft")) and int(row.split()[1]) % 2:
            raise cell.error(f"{quote(cell.text)} is a split, but {row} is never a pair.")
    if any(pair.cell.text == "s" for pair in pairs) and not any("split" in p.moves for p in pairs):
        notes.assume("S is stand for pairs too, so the chart never splits")


def _check_blanks(entries: list[Entry], pairs: list[Entry], notes: Notes) -> None:
    """An empty cell means no. But if similar cells spell out their no, refuse it as a gap."""
    for row, _, _, cell in (entry for entry in entries if entry.cell.text in _BLANK):
        if cell.section.move:
            similar = [e for e in entries if e.row == row and e.cell.section == cell.section]
            is_gap = not cell.text and any(entry.cell.text in NO for entry in similar)
        else:
            is_gap = any(pair.cell.text in NO + _HIT_OR_STAND for pair in pairs)
            notes.assume("a pair with an empty cell is not split, and plays by its total")
        if is_gap:
            raise cell.error("the cell is empty. Write the move to make there.")
