"""The grammar of one play: a hand, the dealer's card, a move and an index, as in `12 v 3, S, 2+`.

A part may itself contain commas and spaces, as `A,7` and `0 or more` do. So every way of cutting
the line between words is tried, until each part makes sense.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pydantic import ValidationError

from blackjack_schemas import Play, Rules
from blackjack_schemas.charts import INSURANCE_ROW, value_name
from blackjack_service.formats.grammar.dealer_cards import read_dealer_cards
from blackjack_service.formats.grammar.hands import read_hands
from blackjack_service.formats.grammar.moves import is_move, read_moves
from blackjack_service.formats.text import FormatError, excerpt, tidy

INSTEAD_OF_SURRENDER = " instead of surrender"

_LONGEST_LINE = 200
_GAP = re.compile(r"[,;:|\s]+")
_VERSUS = re.compile(r"(?:\b|(?<=[\dat]))(?:versus|against|vs?)(?:\b\.?|(?=\d|[at]\b))")
_HAND_VERSUS = re.compile(r"^insur|[\dat]s? ?(?:versus|against|vs?)\.? ?(?:\d|[atjqk]\b|ace)")
_INSURE = re.compile(r"(?:(?:take|buy) )?insur(?:ance|e)\b[,;:|\s]*(?:(?:v )?(?:a|ace|11)\b)?")
_INDEX_FILLER = re.compile(r"\b(?:at|when|if|is|a|of|tc|rc|true|running|count|index)\b|@|\s")
# Each is a pattern with # for the number, its test, and what to add to that number.
_INDEX_FORMS = (
    (r"(?:>=|≥|from|least|(?:/|or)(?:above|over))#", "from", 0),
    (r"#(?:\+|(?:or|and)(?:more|higher|greater|up|over|above))", "from", 0),
    (r"(?:>|over|above)#", "from", 1),
    (r"(?:<|under|below)#", "below", 0),
    (r"(?:<=|≤|upto|most|(?:/|or)(?:below|under))#", "below", 1),
    (r"#(?:-|(?:or|and)(?:less|lower|down|under|below))", "below", 1),
    (r"#", None, 0),
)


class PlayLine(NamedTuple):
    number: int
    place: str  # the line's number and text, for a message
    plays: list[Play]  # one for each cell that the line names
    instead_of_surrender: bool  # the line has those words, to confirm that it overrides a surrender


class Index(NamedTuple):
    written: int
    test: str | None  # `from` or `below`; None for a bare number
    limit: int  # what the test compares with: `>3` is from 4


def read_play(line: str, rules: Rules, basic: str = "") -> list[Play]:
    """One play for each cell. `basic` is the basic strategy's move, if the file gives it."""
    line = _normalise(line)
    fault = "it does not begin with a hand and the dealer's card"
    for rows, columns, rest in _cells(line, rules):
        lacks_move = not rest or read_index(tidy(rest))
        fault = "it has no move" if lacks_move else f"{excerpt(rest)} is not a move and an index"
        for move, index in _moves_and_indices(rest):
            if moves := _read_moves(move, rows[0], rules):
                test = index.test or _direction(moves, basic, rows[0], index.limit, rules)
                play = {test: index.limit, "moves": moves}
                return [_validate({"row": r, "column": c, **play}) for r in rows for c in columns]
    raise FormatError(f"{fault}. Write it like `12 v 3, stand, 2+`, or begin a note with #")


def looks_like_a_play(line: str) -> bool:
    """Whether a line that cannot be read is a mistyped play, rather than a title or a note."""
    words = list(filter(None, _GAP.split(_VERSUS.sub(" ", line[:_LONGEST_LINE]))))
    indices = [index for word in words if (index := read_index(word))]
    return bool(
        _HAND_VERSUS.search(line)
        or any(index.test for index in indices)
        or (indices and read_index(words[-1]) and any(map(is_move, words)))
        or 2 * sum(map(is_part, words)) > len(words)
        or (len(words) > 2 and all(map(is_part, words[:3])) and any(map(is_move, words[:4])))
    )


def is_part(text: str) -> bool:
    """Whether it could be one of a play's four parts."""
    return bool(read_hands(text) or read_dealer_cards(text) or is_move(text) or read_index(text))


def read_index(text: str) -> Index | None:
    bare = _INDEX_FILLER.sub("", text)
    if number := re.search(r"([+-]?[0-9]{1,3})(\.0+)?", bare):
        for form, test, step in _INDEX_FORMS:
            if re.fullmatch(form, f"{bare[: number.start()]}#{bare[number.end() :]}"):
                return Index(int(number[1]), test, int(number[1]) + step)
    return None


def _normalise(line: str) -> str:
    line = line[:_LONGEST_LINE].replace(INSTEAD_OF_SURRENDER, "")
    return _VERSUS.sub(" v ", line).replace("  ", " ").strip()


def _cuts(text: str) -> Iterator[tuple[str, str]]:
    """Every way to cut it in two between words, the longest beginning first."""
    yield tidy(text), ""
    for gap in reversed(list(_GAP.finditer(text))):
        yield tidy(text[: gap.start()]), text[gap.end() :]


def _cells(line: str, rules: Rules) -> Iterator[tuple[list[str], list[str], str]]:
    """Rows and columns that the line may begin with, and the rest of it."""
    if insurance := _INSURE.match(line):
        yield [INSURANCE_ROW], ["A"], line[insurance.end() :].strip(",;:| \t")
        return
    for hand, rest in _cuts(line):
        rows = read_hands(hand)
        # In `5, 12 v 3`, the 5 may be a list number rather than a hand.
        if not rows or (len(rows) > 1 and _GAP.search(hand)):
            continue
        if rules.deal == "one_card":
            yield rows, [value_name(None)], rest
            continue
        for dealer, after in _cuts(rest):
            columns = read_dealer_cards(dealer)
            if len(columns) == 1 or (columns and (dealer[0] == "v" or not _GAP.search(dealer))):
                yield rows, columns, after


def _moves_and_indices(text: str) -> Iterator[tuple[str, Index]]:
    """Every reading as a move and an index. The number may be repeated: `stand from 3, +3`."""
    for move, index in _index_and_rest(text):
        yield move, index
    for rest, repeated in _index_and_rest(text):
        for move, index in _index_and_rest(rest):
            if index == repeated or (repeated.test is None and index.written == repeated.written):
                yield move, index


def _index_and_rest(text: str) -> Iterator[tuple[str, Index]]:
    """Yields (the rest, the index) for each index that the text begins or ends with."""
    for first, second in _cuts(text):
        for rest, written in ((first, tidy(second)), (tidy(second), first)):
            if index := read_index(written):
                yield rest, index


def _read_moves(text: str, row: str, rules: Rules) -> list[str] | None:
    if row == INSURANCE_ROW and re.fullmatch(r"(take|buy)?( ?insurance)?", text):
        return ["insure"]
    return read_moves(text, row, double_after_split=rules.double_after_split)


def _direction(moves: list[str], basic: str, row: str, count: int, rules: Rules) -> str:
    """Whether a play with a bare number as its index applies `from` that count or `below` it.

    Hitting suits low counts, and doubling suits high counts. Between two other moves, the basic
    move is taken to apply on the side that includes a count of 0.
    """
    move = moves[0]
    usual = (_read_moves(basic, row, rules) or [move])[0] if basic else move
    if move in ("hit", "decline-insurance"):
        if usual == move:
            raise FormatError(f"write `{count}+` or `below {count}`, to say which way")
        return "below"
    if usual in (move, "hit", "decline-insurance") or move == "double":
        return "from"
    return "below" if usual == "double" or count < 0 else "from"


def _validate(play: dict[str, object]) -> Play:
    try:
        return Play.model_validate(play)
    except ValidationError as error:
        raise FormatError(error.errors()[0]["msg"].removeprefix("Value error, ")) from None
