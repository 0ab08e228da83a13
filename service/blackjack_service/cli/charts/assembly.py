"""From cells as they are written to a chart."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from blackjack_schemas import Chart, Rules
from blackjack_schemas.base import quote
from blackjack_schemas.charts import INSURANCE_ROW
from blackjack_service.cli.charts.conventions import (
    add_end_rows,
    note_missing_pairs,
    with_last_resort,
)
from blackjack_service.cli.charts.dealer_cards import read_dealer_cards
from blackjack_service.cli.charts.findings import Cell, Findings
from blackjack_service.cli.charts.hands import read_hands
from blackjack_service.cli.charts.key import Key
from blackjack_service.cli.charts.moves import NO, YES, read_moves
from blackjack_service.cli.charts.sections import without_question
from blackjack_service.cli.charts.text import ChartFileError

_LOW_NUMBER = re.compile(r"(?:soft|s)? ?(?:10|[2-9])\b(?!.*a)")
_BLANK = ("", "-")


class _Meaning(NamedTuple):
    cell: Cell
    row: str
    column: str
    moves: list[str]


def assemble(cells: list[Cell], key: Key, rules: Rules, findings: Findings) -> Chart:
    meanings = list(_meanings(cells, key, rules, findings))
    _check_splits(meanings, findings)
    writes_ds = any(meaning.moves[-2:] == ["double", "stand"] for meaning in meanings)
    meanings = [
        m._replace(moves=with_last_resort(m.moves, m.row, findings, writes_ds=writes_ds))
        for m in meanings
    ]
    _refuse_contradictions(meanings)

    chart: Chart = {}
    for _, row, column, moves in (m for m in meanings if not m.cell.section.asks):
        chart.setdefault(row, {})[column] = moves
    add_end_rows(chart, rules, findings)
    for asked in ("double", "surrender"):  # the last goes in front
        for cell, row, column, moves in meanings:
            if cell.section.asks == asked and moves:
                _put_first(chart, row, column, moves, asked)
    note_missing_pairs(chart, rules, findings)
    return chart


def _put_first(chart: Chart, row: str, column: str, moves: list[str], asked: str) -> None:
    """A yes goes ahead of the hand's own row. Any other move counts where that row is silent."""
    own = chart.setdefault(row, {}).setdefault(column, moves)
    if moves[0] == asked and asked not in own:
        chart[row][column] = [asked, *own]


def _meanings(cells: list[Cell], key: Key, rules: Rules, findings: Findings) -> Iterator[_Meaning]:
    by_total = any(_rows(c, by_total=True) and not _rows(c, by_total=False) for c in cells)
    if by_total:
        findings.assume("pairs are named by their totals, so that 16 is 8,8")
    for cell in cells:
        rows = _rows(cell, by_total=by_total)
        if not cell.hand:
            raise ChartFileError(f"line {cell.line} holds moves, but names no hand.")
        if not rows:
            raise ChartFileError(
                f"line {cell.line}: {quote(cell.hand)} is not a hand. "
                "Write hard 16, soft 18, A7, 8,8, 17+ or 5-8."
            )
        columns = ["none"] if cell.dealer is None else read_dealer_cards(cell.dealer)
        if not columns:
            raise ChartFileError(f"line {cell.line}: {quote(cell.dealer)} is not a dealer's card.")
        if rows == [INSURANCE_ROW]:
            columns = ["A"] * ("A" in columns)
        if rows[0].startswith("soft") and _LOW_NUMBER.match(cell.hand):
            findings.assume("a soft hand is named by the card beside its ace, so that 7 is A,7")
        cell = cell._replace(section=without_question(cell.hand, cell.section)[1])
        for column in columns:
            moves = _moves(cell, rows[0], key, rules)
            yield from (_Meaning(cell, row, column, moves) for row in rows)


def _rows(cell: Cell, *, by_total: bool) -> list[str]:
    hand, section = without_question(cell.hand, cell.section)
    rows = read_hands(hand, section.kind, pairs_by_total=by_total)
    aces_unsplit = (
        section.kind == "soft" and rows == ["pair A"] and cell.text.startswith(("h", "d"))
    )
    return ["soft 12"] if aces_unsplit else rows


def _moves(cell: Cell, row: str, key: Key, rules: Rules) -> list[str]:
    if cell.section.asks and cell.text in (*YES, *NO, *_BLANK):
        return [cell.section.asks] if cell.text in YES else []
    if cell.text in _BLANK and row.startswith("pair"):
        return []
    moves = read_moves(key.spell_out(cell.text), row, double_after_split=rules.double_after_split)
    if moves is None or any(m.startswith("ace") != row.startswith("ace") for m in moves):
        fault = f"{quote(cell.text)} is not a move here" if cell.text else "the cell is empty"
        allowed = "1 or 11" if row.startswith("ace") else "H, S, Dh, Ds, P, Rh, or words"
        raise cell.fault(f"{fault}. Write {allowed}.")
    return moves


def _check_splits(meanings: list[_Meaning], findings: Findings) -> None:
    """Look for signs that P or S means something else here, or that a pair's move was left out."""
    for cell, row, _, moves in meanings:
        if "split" in moves and row.startswith(("hard", "soft")) and int(row[5:]) % 2:
            raise cell.fault(f"{quote(cell.text)} is a split, but {row} is never a pair.")
    pairs = [m for m in meanings if m.row.startswith("pair") and not m.cell.section.asks]
    if blank := next((m.cell for m in pairs if m.cell.text in _BLANK), None):
        if any(m.moves and "split" not in m.moves and len(m.cell.text) == 1 for m in pairs):
            raise blank.fault("the cell is empty. Write P, or the move to make instead.")
        findings.assume("a pair with an empty cell is not split, and plays by its total")
    if any(m.cell.text == "s" for m in pairs) and not any("split" in m.moves for m in pairs):
        findings.assume("S is stand for pairs too, so the chart never splits")


def _refuse_contradictions(meanings: list[_Meaning]) -> None:
    first: dict[tuple[str | None, str, str], _Meaning] = {}
    for meaning in meanings:
        cell, row, column, moves = meaning
        earlier = first.setdefault((cell.section.asks, row, column), meaning)
        if earlier.moves == moves:
            continue
        if earlier.cell.dealer != cell.dealer and earlier.cell.hand == cell.hand:
            other = str(earlier.cell.dealer).upper()
            raise cell.fault(
                f"the move differs from that against {other}, which is worth the same."
            )
        hint = " Put a heading such as Soft above other kinds of hand." * cell.hand.isdigit()
        raise cell.fault(f"line {earlier.cell.line} gives `{row}` another move.{hint}")
