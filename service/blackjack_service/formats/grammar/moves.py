"""The grammar of moves: `H`, `Ds`, `Y/N`, `split/hit`, `double if allowed, otherwise stand`."""

import re
from collections.abc import Callable
from functools import lru_cache

from blackjack_schemas.charts import INSURANCE_ROW

YES = ("y", "yes", "✓", "✔")
NO = ("n", "no", "never")
TRUE, FALSE = (*YES, "true", "t", "1"), (*NO, "false", "f", "0")  # as written in a column of flags
YES_IF_DAS = ("y/n", "yn")  # split only if the rules allow doubling after a split

_LONGEST_CELL = 120
_NUMBER = re.compile(r"[+-]?[\d.,]+")
_MOVES = {
    word: move
    for move, words in {
        "hit": "h hit draw twist",
        "stand": "s st std stand stay stick",
        "double": "d db dd dbl dbd double doubledown",
        "split": "p sp spl split",
        "surrender": "r su sr sur surr surrender",
        "ace-1": "1 ace1",
        "ace-11": "11 ace11",
        "insure": "i insure",
        "decline-insurance": "decline declineinsurance",
    }.items()
    for word in words.split()
}
_TWO_WORD_MOVE = re.compile(r"\b(ace|double|decline)[- ](11?|down|insurance)\b")
# A move and its fallback, written as one word: Ds, Rp, Usp, DoubleHit.
_RUN_TOGETHER = re.compile(
    r"(r|u(?!p)|sur?|surrender)(d[hs]|sp|[hsp]|hit|stand|split)|(d|db|double)([hs]|hit|stand)"
)
_U_BEFORE_A_FALLBACK = re.compile(r"^u(?= ?[- /|>(])")  # U alone could mean anything
_IF_DOUBLING_AFTERWARDS = re.compile(
    r" if (?:das|doubl\w+(?: down)? after split\w*)(?: is)?(?: allowed| offered)?"
)
_FILLER = re.compile(
    r"\balways | always$| all$| if (?:doubling |surrender )?(?:not )?(?:allowed|possible|offered)"
)
_BETWEEN_MOVES = re.compile(r"(?:[- /,;|>(]|\b(?:or|else|otherwise|then|if not)\b)+")


@lru_cache(maxsize=4096)
def read_moves(text: str, row: str, *, double_after_split: bool) -> list[str] | None:
    """The moves that a cell names, in order of preference; None if it is unclear."""
    if row == INSURANCE_ROW and text in YES + NO:
        return ["insure" if text in YES else "decline-insurance"]
    if row.startswith("pair") and text in YES + NO:
        return ["split"] if text in YES else []
    if row.startswith("pair") and text in YES_IF_DAS:
        return ["split"] if double_after_split else []
    if len(text) > _LONGEST_CELL:
        return None
    text = re.sub(r"^p/?([hsd])$", r"split if das/\1", text)
    text = _U_BEFORE_A_FALLBACK.sub("r", text)
    text, conditions = _IF_DOUBLING_AFTERWARDS.subn("", text)
    words = _words(_FILLER.sub("", text).removesuffix(")"))
    # H or S before another move is unclear: H/R is a surrender in some charts, a hit in others.
    if not all(word in _MOVES for word in words) or {"h", "s"} & set(words[:-1]):
        return None
    moves = [_MOVES[word] for word in words]
    return moves[1:] if conditions and not double_after_split else moves


@lru_cache(maxsize=4096)
def is_move(text: str) -> bool:
    """Whether the text is a move for some hand. An ace's 1 and 11 are not: they look like hands."""
    return not text.isdigit() and read_moves(text, "pair", double_after_split=True) is not None


def is_same_move(one: str, other: str) -> bool:
    """Whether two cells choose the same move first."""
    first, second = (read_moves(text, "pair", double_after_split=True) for text in (one, other))
    return bool(first and second and first[0] == second[0])


def holds_choices(cells: list[str], is_move: Callable[[str], bool] = is_move) -> bool:
    """Whether a column's filled cells are mostly moves, or yes and no, or 1 and 0."""
    numbers = {cell for cell in cells if _NUMBER.fullmatch(cell)}
    ignored = set() if numbers == {"0", "1"} else numbers
    choices = sum(cell not in ignored and (is_move(cell) or cell in TRUE + FALSE) for cell in cells)
    return choices > len(cells) / 2


def _words(text: str) -> list[str]:
    words: list[str] = []
    for word in _BETWEEN_MOVES.split(_TWO_WORD_MOVE.sub(r"\1\2", text)):
        together = None if word in _MOVES else _RUN_TOGETHER.fullmatch(word)
        if together:
            words += ["r", *_words(together[2])] if together[1] else ["d", together[4]]
        else:
            words.append(word)
    return words
