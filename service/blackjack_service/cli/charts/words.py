"""The words of a chart as people write them: hands, the dealer's cards, and moves."""

import re
import unicodedata

from blackjack_schemas.odds import ROWS

_DASH = re.compile(r"[‐-―−]|\\x9[67]")  # Windows' own bytes for them are no UTF, so come escaped
_CARD = r"(?:10|[2-9tjqka]|ace)"
_TWO_CARDS = re.compile(rf"({_CARD}) ?[-,/+&;]? ?({_CARD})")
_KIND = re.compile(r"(hard|soft|pairs?(?: of)?|ace on|h|s|p) ?(?=[\d<>≤≥atjqk])(.+)")
_KIND_LAST = re.compile(r"(.+) (hard|soft)")
_UPWARD = re.compile(r"(?:>=|≥) ?(.+)|(.+?) ?(?:\+|(?:or|and|&) (?:more|higher|up|over|above))")
_DOWNWARD = re.compile(r"(?:<=|≤|up to) ?(.+)|(.+?) ?(?:-|(?:or|and|&) (?:less|lower|under|below))")
_KINDS = {"h": "hard", "s": "soft", "p": "pair", "a": "ace on"}

_MOVES = {
    word: move
    for move, words in {
        "hit": "h hit draw twist",
        "stand": "s st stand stay stick",
        "double": "d db dd dbl double doubledown",
        "split": "p sp spl split",
        "surrender": "r su sr sur surr surrender",
        "ace-1": "1 ace1",
        "ace-11": "11 ace11",
        "insure": "i insure",
        "decline-insurance": "decline declineinsurance",
    }.items()
    for word in words.split()
}
_TWO_WORD_MOVE = re.compile(r"\b(ace|double|decline)[-_ ](11?|down|insurance)\b")
_BETWEEN_MOVES = re.compile(r"(?:[ /,;|>]|\b(?:or|else|otherwise|then)\b)+")


def tidy(cell: str) -> str:
    """Undo what spreadsheets and word processors do to text."""
    visible = "".join(c for c in cell if unicodedata.category(c) != "Cf")
    text = _DASH.sub("-", unicodedata.normalize("NFKC", visible)).replace(r"\xa0", " ")
    text = " ".join(text.lower().split())
    text = re.sub(r'^="(.*)"$', r"\1", text).strip("'\"*`. ")
    return re.sub(r"^(\d+)[.,]0+$", r"\1", text)


def _value(card: str) -> int:
    return 11 if card.startswith("a") else int(card) if card.isdigit() else 10


def _name(kind: str, number: int) -> str:
    return "pair A" if (kind, number) == ("pair", 11) else f"{kind} {number}"


def read_column(text: str) -> str | None:
    """The dealer's card that heads a column."""
    text = re.sub(r"^(?:dealer|vs?\.?|up)[ _]?", "", text)
    if text in ("a", "ace", "1", "11", "1/11", "a/11"):
        return "A"
    if re.fullmatch(r"(?:10|[tjqkx]|ten)(?:[-/, ]*[tjqk])*", text):
        return "10"
    return text if re.fullmatch("[2-9]", text) else None


def read_section(text: str) -> str | None:
    """The kind of hand that a heading such as `Soft totals` gives to bare numbers below it."""
    heading = re.fullmatch(r"(hard|soft|pair|split)s?(?: totals?| hands?| splitting)?:?", text)
    return heading[1].replace("split", "pair") if heading else None


def read_hands(text: str, section: str = "hard") -> list[str]:
    """The rows that a label stands for; none if it is no hand."""
    if text == "insurance":
        return [text]
    if open_ended := _UPWARD.fullmatch(text) or _DOWNWARD.fullmatch(text):
        end = _one_hand(open_ended[1] or open_ended[2], section)
        limit = 21 if open_ended.re is _UPWARD else 0
        return _between(end, (end[0], limit)) if end else []
    if hand := _one_hand(text, section):
        return _between(hand, hand)
    for dash in re.finditer(r" ?(?:-|\.\.|to|through) ?", text):
        low = _one_hand(text[: dash.start()], section)
        if low and (high := _one_hand(text[dash.end() :], low[0])) and low[0] == high[0]:
            return _between(low, high)
    return []


def _between(one: tuple[str, int], other: tuple[str, int]) -> list[str]:
    (kind, low), (_, high) = sorted((one, other))
    return [row for number in range(low, high + 1) if (row := _name(kind, number)) in ROWS]


def _one_hand(text: str, kind: str) -> tuple[str, int] | None:
    if named := _KIND.fullmatch(text):
        kind, text = _KINDS[named[1][0]], named[2]
    elif named := _KIND_LAST.fullmatch(text):
        text, kind = named.groups()
    if text.isascii() and text.isdigit() and len(text) < 3 and int(text) <= 21:
        return kind, 11 if (kind, text) == ("pair", "1") else int(text)
    if kind != "ace on" and (cards := _TWO_CARDS.fullmatch(text)):
        low, high = sorted(map(_value, cards.groups()))
        if low == high:
            return "pair", low
        return ("soft", low + high) if high == 11 else None  # `5-8` is a range, not two cards
    if (card := re.fullmatch(rf"({_CARD})('?s)?", text)) and (card[2] or kind == "pair"):
        return "pair", _value(card[1])
    return None


def read_moves(text: str, row: str, *, double_after_split: bool) -> list[str] | None:
    """The moves of a cell, in order of preference; None if it is unclear."""
    yes, no = text in ("y", "yes"), text in ("n", "no")
    if row == "insurance" and (yes or no):
        return ["insure" if yes else "decline-insurance"]
    if row.startswith("pair") and (yes or no or text == "y/n"):
        return ["split"] if yes or (text == "y/n" and double_after_split) else []
    if text in ("ph", "ps", "pd"):  # split only if you may double afterwards
        text = f"p/{text[1]}" if double_after_split else text[1]
    elif re.fullmatch("d[hs]|r[hsp]|rd[hs]", text):
        text = "/".join(text)
    words = _BETWEEN_MOVES.split(_TWO_WORD_MOVE.sub(r"\1\2", text))
    if not all(word in _MOVES for word in words):
        return None
    moves = [_MOVES[word] for word in words]
    return [*moves, "hit"] if moves[-1] in ("double", "surrender") else moves
