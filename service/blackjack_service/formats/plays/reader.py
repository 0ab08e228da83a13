"""Reading a plays file: a line for each play, with or without headings over its columns."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from blackjack_schemas import Chart, Play, Rules
from blackjack_schemas.counting import Tags
from blackjack_schemas.simulations import MAX_PLAYS
from blackjack_service.formats.charts.layouts.grid import FEWEST_LABELS, dealer_columns
from blackjack_service.formats.grammar.sections import is_title, without_rules
from blackjack_service.formats.lines import Line, split_lines
from blackjack_service.formats.plays.columns import Columns
from blackjack_service.formats.plays.header import header_notes
from blackjack_service.formats.plays.line import (
    INSTEAD_OF_SURRENDER,
    PlayLine,
    is_part,
    looks_like_a_play,
    read_play,
)
from blackjack_service.formats.plays.notes import line_notes
from blackjack_service.formats.plays.order import surrenders_first
from blackjack_service.formats.text import FormatError, decode, excerpt, structured_format

# Not every `#` starts a comment. Alone it may head a column, and a spreadsheet writes its errors as
# `#N/A`, `#REF!` or `####`.
_SPREADSHEET_ERROR = r"n/a|(?:ref|value|div/0|num|null|error|spill)!|name\?|#+[,;\t]"
_COMMENT = re.compile(rf'(?:^"?|[ \t])#(?! ?[,;\t|"]|{_SPREADSHEET_ERROR}).*', re.M | re.I)
_LIST_MARKER = re.compile(r'^([ \t"]*)(?:[-*+][ \t]|[•◦▪‣·]|\(?\d{1,3}\)|\d{1,3}\.(?!\d))', re.M)
_LEADING_NUMBER = re.compile(r"(\d{1,3})[,;:|\s]+(.+)")
_EXAMPLE = "`12 v 3, stand, 2+`"
_IS_A_GRID = (
    "this table has a column for each of the dealer's cards, and no column of moves. "
    f"Write a play a line, like {_EXAMPLE}"
)


class PlaysFile(NamedTuple):
    plays: list[Play]  # in the order that `/simulations` should try them
    notes: list[str]  # where the file may not do what its author meant


def read_plays(
    content: bytes, rules: Rules, chart: Chart | None = None, count: Tags | None = None
) -> PlaysFile:
    """`chart` and `count` are those being played. If either is None, no note is made about it."""
    text = "\n".join(decode(content).splitlines())
    cleaned = _LIST_MARKER.sub(r"\1", _COMMENT.sub("", text))
    try:
        lines = list(_read_lines(cleaned, rules))
        if not lines:
            raise FormatError(f"no line is a play like {_EXAMPLE}.")
    except FormatError:
        if name := structured_format(text):
            raise FormatError(f"this is {name}. Write a play a line, like {_EXAMPLE}.") from None
        raise
    plays = sum(len(line.plays) for line in lines)
    if plays > MAX_PLAYS:
        raise FormatError(f"it has {plays:,} plays, and a simulation takes up to {MAX_PLAYS}.")
    notes = list(dict.fromkeys(header_notes(text, rules, count)))
    if chart is not None:
        notes += line_notes(lines, rules, chart)
    return PlaysFile([play for _, play in surrenders_first(lines, rules)], notes)


def _read_lines(source: str, rules: Rules) -> Iterator[PlayLine]:
    lines, as_written = split_lines(source, is_part), source.split("\n")
    columns: Columns | None = None
    rows: list[Line] = []  # the plays read under `columns`
    numbered = _is_numbered(lines, rules)
    for line in lines:
        if found := Columns.read(line):
            if columns:
                columns.refuse_unused_choices(rows)
            columns, rows = found, []
            continue
        text = columns.as_play(line) if columns else line.text
        if numbered and not columns and (number := _LEADING_NUMBER.fullmatch(text)):
            text = number[2]
        place = f"line {line.number}, {excerpt(as_written[line.number - 1])}"
        try:
            plays = read_play(text, rules, columns.basic_move(line) if columns else "")
        except FormatError as error:
            if _is_title(line):
                continue
            if columns and (fault := columns.fault(line, rows)):
                raise FormatError(f"line {columns.headings.number}: {fault}.") from None
            if len(dealer_columns(line)) >= FEWEST_LABELS:
                raise FormatError(f"line {line.number}: {_IS_A_GRID}.") from None
            if looks_like_a_play(text) or (columns and columns.is_row(line)):
                raise FormatError(f"{place}: {error}.") from None
        else:
            rows.append(line)
            yield PlayLine(line.number, place, plays, INSTEAD_OF_SURRENDER in text)
    if columns:
        columns.refuse_unused_choices(rows)


def _is_title(line: Line) -> bool:
    """`2D H17` is a title, but `2D H17: 11 v A, double, 1+` is a play that cannot be read."""
    rest = without_rules(line)
    return is_title(line) and not (re.search(r"\d", rest) and looks_like_a_play(rest))


def _is_numbered(lines: list[Line], rules: Rules) -> bool:
    """Whether the plays are a numbered list: 1, 2, 3 and so on.

    One line cannot show this, since `10,10 v 6` may be a pair of tens or the tenth play.
    """
    plays = [line.text for line in lines if looks_like_a_play(line.text) and not _is_title(line)]
    numbers = [int(found[1]) if (found := _LEADING_NUMBER.match(play)) else 0 for play in plays]
    if not plays or any(number not in (1, last + 1) for last, number in pairwise([0, *numbers])):
        return False
    try:
        read_play(plays[0], rules)
    except FormatError:
        return True
    return False
