"""The columns of a table that hold neither its hands, the dealer's cards nor its moves.

Such a column may say what kind a hand is (`is_soft`), or answer whether to make a move
(`should_split`). Any other is ignored, unless it holds choices that the chart would then lack.
"""

import re
from collections import defaultdict
from typing import NamedTuple

from blackjack_schemas.base import quote
from blackjack_service.formats.charts.key import Key
from blackjack_service.formats.charts.layouts.cell import Cell
from blackjack_service.formats.charts.notes import Notes
from blackjack_service.formats.grammar.hands import read_hands
from blackjack_service.formats.grammar.moves import (
    FALSE,
    TRUE,
    YES_IF_DAS,
    holds_choices,
    is_same_move,
)
from blackjack_service.formats.grammar.sections import read_flag_name, read_kind
from blackjack_service.formats.text import FormatError

EMPTY = ("", "na", "n/a", "nan", "null", "none", "-")
PYTHON_FLAGS = ("true", "false")

_QUESTION = re.compile(
    r"(should|do|will)?[ -]?(?:(?:i|you|we|player) )?(split|double|surrender)"
    r"(?:[ -]?down| pairs?)? ?\??(?: ?\(.*\))? ?\??"
)
_KIND_HEADING = re.compile("kind|type|category|section|table|hard|soft")
_KIND_WORDS = ("hard", "soft", "true", "false", "yes", "no")


class Row(NamedTuple):
    hand: str
    dealer: str | None  # None in a grid, and in a one-card deal
    moves: list[str]  # as written
    extras: dict[int, str]  # the other cells that are filled, by position


def check_listed_columns(
    rows: list[Row], header: list[str], key: Key, notes: Notes
) -> dict[int, str]:
    """Return a listing's yes-or-no columns, as `find_questions` does. Refuse other choices."""
    questions = find_questions(rows, header, key)
    for at, name in enumerate(header):
        cells = [row.extras[at] for row in rows if at in row.extras]
        if may_be_question(name) and at not in questions and holds_choices(cells):
            notes.assume(f"the column {quote(name)} says only that the move is open")
    read = set(questions)
    if not header:  # one column of true and false marks the soft hands
        flags = {at for row in rows for at, cell in row.extras.items() if cell in PYTHON_FLAGS}
        read = set(sorted(flags)[:1])
    unread = [
        row._replace(extras={at: cell for at, cell in row.extras.items() if at not in read})
        for row in rows
    ]
    refuse_unused_choices(unread, header, key)
    return questions


def answer_cell(cell: Cell, move: str, answer: str, key: Key) -> Cell:
    """A line's answer in a column such as `should_split`, as a cell of `y` or `n`."""
    if answer in TRUE or (key.moves(answer) == [move] and answer not in YES_IF_DAS):
        answer = "y"
    elif answer in FALSE:
        answer = "n"
    elif answer in EMPTY:
        answer = answer and "-"
    elif move != "split" or answer not in YES_IF_DAS:
        raise cell.error(f"{quote(answer)} does not say whether to {move}. Write yes or no.")
    if answer == "n" and key.moves(cell.text)[:1] == [move]:
        raise cell.error(f"the move is {move}, but the line also says not to {move}.")
    return cell._replace(section=cell.section._replace(move=move), text=answer)


def find_questions(rows: list[Row], names: list[str], key: Key) -> dict[int, str]:
    """The positions of the columns that say whether to make a move, each with that move."""
    chosen = {move for text in {t for row in rows for t in row.moves} for move in key.moves(text)}
    questions = {}
    for at, name in enumerate(names):
        if not (question := _QUESTION.fullmatch(name)):
            continue
        move, cells = question[2], [row.extras[at] for row in rows if at in row.extras]
        if question[1] or "?" in name:
            is_question = bool(cells)
        elif set(cells) <= {*TRUE, *FALSE} and read_flag_name(name):
            # If the column of moves already has splits, a column headed `split` only says that
            # splitting is allowed.
            is_question = bool(cells) and move not in chosen
        else:  # the column may hold the move's expected value instead
            is_question = holds_choices(cells, key.is_move)
        if is_question:
            questions[at] = move
    return questions


def may_be_question(name: str) -> bool:
    return bool(_QUESTION.fullmatch(name))


def refuse_unused_choices(rows: list[Row], names: list[str], key: Key) -> None:
    for at in sorted({at for row in rows for at in row.extras}):
        name = names[at] if at < len(names) else ""
        filled = [row for row in rows if at in row.extras]
        if (
            holds_choices([row.extras[at] for row in filled], key.is_move)
            and not _gives_kinds(filled, at, name)
            and not _repeats_the_moves(filled, at, key)
        ):
            raise unused_column(name, at)


def _repeats_the_moves(rows: list[Row], at: int, key: Key) -> bool:
    """Whether the column only repeats each row's move, such as `hit` beside `H`."""
    pairs = {(move, row.extras[at]) for row in rows if at in row.extras for move in row.moves}
    return all(is_same_move(*(key.meanings.get(text, text) for text in pair)) for pair in pairs)


def unused_column(name: str, at: int) -> FormatError:
    return FormatError(
        f"the column {quote(name) if name else at + 1} holds moves, or yes and no, that are not "
        "part of the chart. Remove it, or write its choices into the chart's moves."
    )


def _gives_kinds(rows: list[Row], at: int, name: str) -> bool:
    cells = {row.extras[at] for row in rows}
    if read_flag_name(name) and cells <= {*TRUE, *FALSE}:
        return True
    if not all(map(read_kind, cells)):
        return False
    # H, S and P may be moves, so look for another sign that they mean hard, soft and pair.
    if _KIND_HEADING.search(name) or all(_repeats_the_kind(row, at) for row in rows):
        return True
    by_cell, by_hand = defaultdict(set), defaultdict(set)
    for row in rows:
        other_kinds = tuple(cell for cell in row.extras.values() if cell in _KIND_WORDS)
        by_cell[row.hand, row.dealer, other_kinds].add(row.extras[at])
        by_hand[row.hand].add(row.extras[at])
    tells_rows_apart = any(len(kinds) > 1 for kinds in by_cell.values())
    return tells_rows_apart or (not name and all(len(kinds) == 1 for kinds in by_hand.values()))


def _repeats_the_kind(row: Row, at: int) -> bool:
    """Whether the cell only repeats the hand's kind, such as `S` (soft) beside `A,7`."""
    section, hands = read_kind(row.extras[at]), read_hands(row.hand)
    return bool(section and hands and hands[0].startswith(section.kind))
