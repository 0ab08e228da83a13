"""The grammar of hands: `16`, `soft 18`, `18S`, `A,7`, `8-8`, `17+`, `A8-10`, `2,2 or 3,3`.

A label is a list of spans, a span runs from one hand to another, and a hand is two cards or a
number. A number is of the kind written beside it, or else of the kind that came before it.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from blackjack_schemas.charts import INSURANCE_ROW
from blackjack_schemas.odds import ROWS

_LONGEST_LABEL = 40
_KINDS = {
    **dict.fromkeys(("hard", "h"), "hard"),
    **dict.fromkeys(("soft", "s"), "soft"),
    **dict.fromkeys(("pairs of", "pair of", "pairs", "pair", "splits", "split", "sp", "p"), "pair"),
    "ace on": "ace on",
}
_KIND = "|".join(_KINDS)
_KIND_FIRST = re.compile(rf"({_KIND})(?: totals?)?[ ,:-]*(?=[\d<>≤≥atjqk])(.+)")
_KIND_LAST = re.compile(rf"(.*[\d+])[ ,-]?({_KIND})")
_WORDS = {
    **{"ace": "a", "jack": "j", "queen": "q", "king": "k", "ten": "10", "two": "2", "three": "3"},
    **{"four": "4", "five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9"},
}
_CARD_WORD = re.compile(rf"\b({'|'.join(_WORDS)})(?:(?<=x)e(?=s))?(?=s?\b)(?! on\b)")
_CARD = "10|[2-9tjqka]"
_TWO_CARDS = re.compile(rf"({_CARD}) ?[-,/+&;:|]? ?({_CARD})")
_TWO_ACES = re.compile(r"1 ?[-,/:|] ?1|11 ?[-,/:|]? ?11|12(?:ds|sd|sp|ps)")
_TWO_NUMBERS = re.compile(r"(?:10|[1-9]) ?[,/; ] ?(?:10|[1-9])")
# Each is a pattern, what to add to the number written, and the span's other end.
_OPEN_ENDS = (
    (
        re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) ?(?:more|higher|up|over|above))"),
        0,
        21,
    ),
    (
        re.compile(r"(?:<=|≤|up to) ?(.+)|(.+?) ?(?:-|(?:or|and|&) ?(?:less|lower|under|below))"),
        0,
        0,
    ),
    (re.compile(r"(?:>|over|above) ?(.+)"), 1, 21),
    (re.compile(r"(?:<|under|below) ?(.+)"), -1, 0),
)
_TO = re.compile(r" ?(?:-|\.\.|to|through|thru) ?")
_AND = re.compile(r" ?(?:[,/;&]|\bor\b|\band\b) ?| ")


class _Hand(NamedTuple):
    kind: str
    number: int  # the total; for a pair its card, with an ace as 11


class _Context(NamedTuple):
    """How to read a bare number."""

    kind: str
    pairs_by_total: bool


@lru_cache(maxsize=16384)
def read_hands(text: str, kind: str = "hard", *, pairs_by_total: bool = False) -> list[str]:
    """The rows that a label stands for; empty if it is not a hand."""
    if text == INSURANCE_ROW:
        return [text]
    if len(text) > _LONGEST_LABEL:
        return []
    text = _CARD_WORD.sub(lambda word: _WORDS[word[1]], text)
    hands = _with_remark(text, _Context(kind, pairs_by_total))
    rows = ("pair A" if hand == ("pair", 11) else f"{hand.kind} {hand.number}" for hand in hands)
    return [row for row in dict.fromkeys(rows) if row in ROWS]


def _with_remark(text: str, context: _Context) -> list[_Hand]:
    """A label that may name its hand twice: `A,7 (18)`, `18 (A,7)` or `18 (soft)`."""
    remark = re.fullmatch(r"(.+?) ?\((.+)\)", text)
    if not remark:
        return _list(text, context)
    if remark[2] in _KINDS:
        return _list(remark[1], context._replace(kind=_KINDS[remark[2]]))
    both = [_list(part, context._replace(kind="hard")) for part in remark.groups()]
    if not all(both):
        return []
    soft_or_pair = [hands for hands in both if hands[0].kind != "hard"]
    return soft_or_pair[0] if soft_or_pair else _list(remark[1], context)


@lru_cache(maxsize=16384)
def _list(text: str, context: _Context) -> list[_Hand]:
    if hands := _span(text, context):
        return hands
    if context.kind == "hard" and _TWO_NUMBERS.fullmatch(text):
        return []  # `5,6` may be two totals or two cards
    for gap in _AND.finditer(text):
        if first := _span(text[: gap.start()], context):
            rest, kind = text[gap.end() :], first[0].kind
            following = context._replace(kind=kind)
            later = _list(rest, following) or _two_totals(rest, following)
            if later and later[0].kind == kind:
                return first + later
    return []


def _two_totals(text: str, context: _Context) -> list[_Hand]:
    """At the end of a longer list, two numbers are totals like the rest."""
    numbers = re.findall(r"\d+", text) if _TWO_NUMBERS.fullmatch(text) else []
    return [_Hand(context.kind, int(number)) for number in numbers]


def _span(text: str, context: _Context) -> list[_Hand]:
    if hand := _hand(text, context):
        return [hand]
    for form, step, last in _OPEN_ENDS:
        if (found := form.fullmatch(text)) and (end := _hand(found[found.lastindex or 1], context)):
            return _between(end._replace(number=end.number + step), last)
    for gap in _TO.finditer(text):
        first = _hand(text[: gap.start()], context)
        other = first and _hand(text[gap.end() :], context._replace(kind=first.kind))
        if first and other and first.kind == other.kind:
            return _between(first, other.number)
    named = _split_off_kind(text, context)
    return [hand for hand in _span(*named) if hand.kind == named[1].kind] if named else []


def _between(hand: _Hand, other: int) -> list[_Hand]:
    low, high = sorted((hand.number, other))
    return [_Hand(hand.kind, number) for number in range(low, high + 1)]


def _hand(text: str, context: _Context) -> _Hand | None:
    if re.fullmatch(r"[0-9]{1,2}", text) and (hand := _number(int(text), context)):
        return hand
    if _TWO_ACES.fullmatch(text):
        return _Hand("pair", 11)
    if cards := _TWO_CARDS.fullmatch(text):
        low, high = sorted(map(_value, cards.groups()))
        if low == high:
            return _Hand("pair", low)
        return _Hand("soft", low + high) if high == 11 else None  # `5-8` is a span, not two cards
    card = re.fullmatch(rf"({_CARD})('?s)?", text)
    if card and (card[2] or (context.kind == "pair" and not text.isdigit())):
        return _Hand("pair", _value(card[1]))
    if total := re.fullmatch(r"([0-9]{1,2})d", text):  # `16D`: a pair, by its total
        return _number(int(total[1]), _Context("pair", pairs_by_total=True))
    named = _split_off_kind(text, context)
    hand = named and _hand(*named)
    return hand if named and hand and hand.kind == named[1].kind else None


def _split_off_kind(text: str, context: _Context) -> tuple[str, _Context] | None:
    """`soft 18` is the label `18` in a soft context. None if the label names no kind."""
    if first := _KIND_FIRST.fullmatch(text):
        return first[2], context._replace(kind=_KINDS[first[1]])
    if last := _KIND_LAST.fullmatch(text):
        return last[1], context._replace(kind=_KINDS[last[2]])
    return None


def _number(number: int, context: _Context) -> _Hand | None:
    if context.kind == "pair":
        card = number / 2 if context.pairs_by_total else number
        return _Hand("pair", 11 if card == 1 else int(card)) if card in range(1, 12) else None
    if context.kind == "soft" and 2 <= number <= 10:  # too low for a total, so 7 means A,7
        return _Hand("soft", number + 11)
    return _Hand(context.kind, number) if number <= 21 else None


def _value(card: str) -> int:
    return 11 if card == "a" else int(card) if card.isdigit() else 10
