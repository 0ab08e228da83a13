"""The grammar of sections: headings such as `Soft totals`, fields such as `is_soft`, and titles."""

import re
from functools import lru_cache
from typing import NamedTuple

from blackjack_service.formats.grammar.hands import read_hands
from blackjack_service.formats.grammar.moves import FALSE, TRUE
from blackjack_service.formats.lines import Line

_KINDS = {"hard": "hard", "soft": "soft", "pair|split|splitting": "pair"}
_MOVES = {"surrender|surrendering|surr|sur": "surrender", "double|doubling": "double"}
_SYNONYMS = {
    r"\b(?:no|non|without)(?: an?)?[ -](?:usable |useable )?aces?\b": "hard",
    r"\b(?:with an?|with|usable|useable|has)(?: usable)? aces?\b": "soft",
}
_NUMBERING_OR_REMARK = re.compile(r"^[\d.]+[.)] |^\d\.\d |\(.*| - .*|'s\b")
_FILLER = re.compile(
    r"(?:total|hand|sum|value|chart|table|strategy|player|your|dealer|up|card|upcard|showing"
    r"|late|early|down|is|can|vs?|for|the|with)s?"
)
_INITIALS = {"h": "hard", "s": "soft", "p": "pair"}
_MOVE = "|".join(_MOVES)
_MOVE_IN_LABEL = re.compile(rf"({_MOVE}|r)[ ,:-]*(.+)|(.+?)[ ,:-]*({_MOVE})")
_VALUE = re.compile(r"-\d+|-?\d+\.\d+")
_TOTAL_OR_VALUE = re.compile(rf"[2-9]|\d\d+|{_VALUE.pattern}")
_DECKS = r"[1-8](?:-[1-8])?[ -]?decks?"
_RULE = rf"{_DECKS}|[1-8]d|[hs]17|n?das|n?rsa|ls|enhc|(?:no|late|early) surrender|3:2|6:5"
_LIST_OF_RULES = re.compile(rf"{_DECKS}\b|(?:{_RULE})(?:$| ?\(|\W+(?:{_RULE})\b)")


class Section(NamedTuple):
    """What a heading, or a row's other fields, say about the row."""

    kind: str = "hard"  # of a hand that is written as a bare number
    move: str | None = None  # the move that the cells say yes or no to, such as `surrender`
    soft_pair: bool = False  # the row is flagged as both soft and a pair, so it is A,A


@lru_cache(maxsize=4096)
def read_heading(text: str) -> Section | None:
    """None unless every word belongs in a heading, so `Dealer hits soft 17` is not a heading."""
    text = _NUMBERING_OR_REMARK.sub("", text)
    for phrase, word in _SYNONYMS.items():
        text = re.sub(phrase, word, text)
    words = [word for word in re.findall(r"\w+", text) if not _FILLER.fullmatch(word)]
    kinds = {kind for word in words if (kind := _look_up(word, _KINDS))}
    moves = {move for word in words if (move := _look_up(word, _MOVES))}
    known = all(_look_up(word, _KINDS | _MOVES) for word in words)
    if not words or not known or len(kinds) > 1 or len(moves) > 1:
        return None
    return Section(next(iter(kinds), "hard"), next(iter(moves), None))


def is_title(line: Line) -> bool:
    """Whether the line is a Markdown heading, or rules such as `2D H17` that look like hands."""
    return line.is_markdown_heading or bool(_LIST_OF_RULES.match(" ".join(line.filled)))


def without_rules(line: Line) -> str:
    return re.sub(rf"\b(?:{_RULE})\b", "", " ".join(line.filled))


def read_flag_name(name: str) -> Section | None:
    """What `true` says of a row in the column with this name."""
    return Section("soft") if name == "ace" else read_heading(name)


def read_kind(cell: str) -> Section | None:
    """What a field such as `soft` or `S` says of its row."""
    return read_heading(_INITIALS.get(cell, cell))


def flag_names(header: list[str], lines: list[Line]) -> list[str]:
    """The header's cells, with "" for a column that holds numbers and so cannot be a flag."""

    def is_flag(name: str, at: int) -> bool:
        # `hard` may head totals or row numbers, and `split` that move's expected values.
        numbers = _TOTAL_OR_VALUE if read_heading(name) == Section("hard") else _VALUE
        return not any(numbers.fullmatch(line.cell(at)) for line in lines)

    return [name if is_flag(name, at) else "" for at, name in enumerate(header)]


def section_from_fields(fields: dict[int, str], names: list[str]) -> Section | None:
    """What a row's other fields say: `soft`, `S`, or `true` under a name such as `usable ace`."""
    stated, denied = [], []
    for at, cell in fields.items():
        flag = read_flag_name(names[at]) if at < len(names) else None
        if flag and cell in TRUE:
            stated.append(flag)
        elif flag and cell in FALSE:
            denied.append(flag)
        elif section := read_kind(cell):
            stated.append(section)
    if not stated and not denied:
        return None
    kind = max(("hard", *(s.kind for s in stated)), key=("hard", "pair", "soft").index)
    section = Section(kind, next((s.move for s in stated if s.move), None))
    is_soft = kind == "soft" or (Section() in denied and Section("soft") not in denied)
    if is_soft and Section("pair") in stated:
        return section._replace(soft_pair=True)
    return section._replace(kind="soft") if is_soft else section


@lru_cache(maxsize=4096)
def split_off_move(label: str) -> tuple[str, str | None]:
    """`surrender 16` is the hand `16`, with cells that say whether to surrender."""
    if found := _MOVE_IN_LABEL.fullmatch(label):
        return found[2] or found[3], _look_up(found[1] or found[4], _MOVES) or "surrender"
    return label, None


@lru_cache(maxsize=4096)
def is_hand(label: str) -> bool:
    """Whether the label is a hand under any heading: hard, soft or pairs."""
    hand, _ = split_off_move(label)
    return bool(
        read_hands(hand) or read_hands(hand, "pair") or read_hands(hand, pairs_by_total=True)
    )


def _look_up(word: str, meanings: dict[str, str]) -> str | None:
    return next((to for form, to in meanings.items() if re.fullmatch(f"(?:{form})s?", word)), None)
