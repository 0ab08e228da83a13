"""Splitting text into lines of cells, by the separator that gives the most known words."""

import csv
import io
import re
from collections.abc import Callable
from typing import NamedTuple

from blackjack_service.formats.text import tidy

_SEPARATORS = ",;\t| :"
# If two separators give nearly as many known words, use the earlier in the list. A space comes
# late, since it also splits titles and notes.
_NEAR_TIE = 0.8
_MARKDOWN_HEADING = re.compile(r'\s*"?#+ +[^\s|,;]')


class Line(NamedTuple):
    number: int
    cells: list[str]  # tidied; an empty one is ""
    separator: str
    cell_numbers: tuple[int, ...] = ()  # for a transposed column: each cell's line in the file
    is_markdown_heading: bool = False

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return self.separator.join(self.filled)

    def cell(self, at: int) -> str:
        return self.cells[at] if 0 <= at < len(self.cells) else ""

    def number_of(self, at: int) -> int:
        """The number of the line in the file that holds this cell."""
        return self.cell_numbers[at] if at < len(self.cell_numbers) else self.number

    def joined(self, start: int, end: int) -> str:
        """Rejoin cells that the separator split, such as an unquoted `A,7` or `hard 16`."""
        return self.separator.join(filter(None, self.cells[max(start, 0) : end]))


def split_lines(text: str, is_known: Callable[[str], bool]) -> list[Line]:
    """The lines that are not blank. `is_known` says whether a cell is a word of the format."""
    separators = [separator for separator in _SEPARATORS if separator in text or separator == ","]
    splits = [_split(text, separator) for separator in separators]
    scores = [sum(_known_words(line, is_known) for line in lines) for lines in splits]
    return next(
        s for s, score in zip(splits, scores, strict=True) if score >= _NEAR_TIE * max(scores)
    )


def _split(text: str, separator: str) -> list[Line]:
    lines = []
    # A line at a time, so that a stray quote in a title cannot swallow the chart.
    for number, line in enumerate(io.StringIO(text, newline=None), start=1):
        trimmed = " ".join(line.split()) if separator == " " else line.rstrip("\n")
        escaped = trimmed[: csv.field_size_limit()].replace("\\|", "/")  # as Markdown writes a bar
        cells = next(csv.reader([escaped], delimiter=separator, skipinitialspace=True), [])
        is_heading = bool(_MARKDOWN_HEADING.match(line))
        lines.append(Line(number, list(map(tidy, cells)), separator, (), is_heading))
    return [line for line in lines if line.filled]


def _known_words(line: Line, is_known: Callable[[str], bool]) -> int:
    """Count a line's known words, as evidence that it was split at the right separator.

    A line scores 0 if it has only one, or if a Markdown `|` is left as a cell.
    """
    if len(cells := line.filled) < 2 or "|" in cells:
        return 0
    known = sum(map(is_known, cells))
    return known if known > 1 else 0
