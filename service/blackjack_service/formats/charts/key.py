"""Stage 1: split the text into lines, and take out its key, such as `X = surrender/hit`."""

import re
from collections.abc import Callable
from functools import cache
from itertools import groupby
from typing import NamedTuple

from blackjack_schemas.base import quote
from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.moves import is_move, read_moves
from blackjack_service.formats.grammar.sections import is_hand
from blackjack_service.formats.lines import Line, split_lines
from blackjack_service.formats.text import FormatError, tidy

_MOVE_WORD = r"(?:hit|stand|stay|stick|double|split|surrender)\b"
_LETTERS = r"[a-z]{1,3}"
_CODE = rf"{_LETTERS}(?:[-/+>_.&]{_LETTERS}){{0,2}}(?:\({_LETTERS}\))?|\d(?=\W{{0,4}}=)"
_MEANS = r"[*`\"']{0,2}(?: ?= ?|: | - )"
_DEFINITION = re.compile(
    rf"(?<![\w/'])({_CODE}){_MEANS}({_MOVE_WORD}"
    rf"(?:(?!\b(?:{_CODE}){_MEANS})[a-z /()>-]|, ?(?=otherwise|else|or |if ))*)",
    re.IGNORECASE,
)
_Define = Callable[[str, str], None]  # takes a code and its meaning


class Key(NamedTuple):
    """The codes to which a file gives a new meaning. These override the usual ones."""

    meanings: dict[str, str]

    def is_move(self, cell: str) -> bool:
        return cell in self.meanings or is_move(cell)

    def moves(self, cell: str) -> list[str]:
        """What the cell would mean for a pair, which has every move open."""
        return read_moves(self.meanings.get(cell, cell), "pair", double_after_split=True) or []


def split_off_key(text: str) -> tuple[list[Line], Key]:
    """A code may be defined anywhere in the text (`H = hit`), or in two cells (`H,hit`)."""
    key = Key({})
    first_moves: dict[str, str] = {}  # by code, even for a code that keeps its usual meaning

    def define(code: str, meaning: str) -> None:
        _define(code, meaning, key)
        moves = key.moves(meaning)
        if moves and first_moves.setdefault(code, moves[0]) != moves[0]:
            raise FormatError(
                f"the key gives {quote(code)} two meanings, {first_moves[code]} and {moves[0]}. "
                "Use other letters for one: capitals and a * make no difference."
            )

    @cache  # a chart repeats a few words hundreds of times
    def is_chart_word(cell: str) -> bool:
        return key.is_move(cell) or is_hand(cell) or bool(read_dealer_cards(cell))

    text = _DEFINITION.sub(lambda definition: _take_from_text(definition, define), text)
    lines = [_take_from_cells(line, define) for line in split_lines(text, is_chart_word)]
    return [line for line in lines if line.filled], key


def _take_from_text(definition: re.Match[str], define: _Define) -> str:
    """Add a definition to the key, and return the text to leave in its place."""
    code, meaning = tidy(definition[1]), definition[2]
    words = meaning.split()
    # `AA: split` is a chart's row, not a definition. `T: ...` could be either, and is taken as a
    # row only if it repeats a move, as in `T: stand stand stand`.
    is_row = is_hand(code) and (code != "t" or len(set(words)) < len(words))
    if is_row and "=" not in definition[0]:
        return definition[0]
    define(code, tidy(meaning.strip(" /-")))
    return ""


def _take_from_cells(line: Line, define: _Define) -> Line:
    """Add to the key any two cells that stand apart as a code and its meaning, and blank them."""
    cells: list[str] = []
    for _, group in groupby(line.cells, bool):
        run = list(group)
        code, meaning = min(run, key=len), max(run, key=len)
        if len(run) == 2 and code != meaning and _is_code(code) and re.match(_MOVE_WORD, meaning):
            define(code, meaning)
            run = ["", ""]
        cells += run
    return line._replace(cells=cells)


def _is_code(text: str) -> bool:
    is_label = is_hand(text) or (text != "x" and bool(read_dealer_cards(text)))
    return bool(re.fullmatch(_CODE, text)) and text != "hit" and not is_label


def _define(code: str, meaning: str, key: Key) -> None:
    understood = meaning if is_move(meaning) else meaning.split()[0]
    usual = read_moves(code, "pair", double_after_split=True) or []
    defined = read_moves(understood, "pair", double_after_split=True)
    # If only the meaning's first word is understood, it may redefine a known code, but may not
    # define a new code.
    if defined and (usual or understood == meaning) and defined != usual[: len(defined)]:
        key.meanings[code] = understood
