"""What a file is, by its content first and then by its name."""

import re
from enum import Enum, auto
from pathlib import PurePath

from blackjack_service.classroom.submissions.archives import is_archive


class Kind(Enum):
    PROGRAM = auto()
    CHART = auto()
    ARCHIVE = auto()
    UNUSABLE = auto()  # it may be an attempt to hand in, such as a PDF
    OTHER = auto()  # notes, or a teacher's spreadsheet
    FOLDER = auto()


# A zip starts with the name of its first member, which tells a document from an archive.
_OFFICE = rb"PK\x03\x04.{26}(\[Content_Types\]\.xml|_rels/|docProps/|word/\w+\.xml|xl/|mimetype)"
_FORMATS_BY_START = {
    rb"%PDF-": "a PDF",
    rb"\{\\rtf": "rich text (RTF)",
    rb"Rar!\x1a": "a RAR archive",
    rb"7z\xbc\xaf": "a 7-Zip archive",
    rb"\x28\xb5\x2f\xfd": "a Zstandard archive",
    rb"\x89PNG|\xff\xd8\xff": "an image",
    rb'\s*\{\s*"(cells|nbformat)"': "a Jupyter notebook",
}
_SPREADSHEET = "a spreadsheet"
_FORMATS_BY_SUFFIX = {
    ".pdf": "a PDF",
    ".rar": "a RAR archive",
    ".7z": "a 7-Zip archive",
    ".ipynb": "a Jupyter notebook",
    ".pyc": "compiled Python",
    **dict.fromkeys((".doc", ".docx"), "a Word document"),
    **dict.fromkeys((".odt", ".pages"), "a word processor's document"),
    **dict.fromkeys((".xls", ".xlsx", ".ods", ".numbers"), _SPREADSHEET),
}
_PROGRAM_SUFFIXES = (".py", ".pyw")
_ARCHIVE_SUFFIXES = (".zip", ".tar", ".gz", ".tgz", ".bz2", ".xz", ".rar", ".7z")
_CHART_SUFFIXES = (".csv", ".tsv", ".json")
_NOTES_SUFFIXES = (".txt", ".md", ".scr", ".log")
_PYTHON_LINE = re.compile(rb"^(import \w+|from \w+ import \w|def \w+\()", re.M)
_CHART_CELL = re.compile(rb"\b(?:H|S|[Hh]it|[Ss]tand)\b[ \t]*(?:[,;|\t\r\n]|[HS]\b)")
_MIN_CHART_CELLS = 2


def is_named_as_archive(path: PurePath) -> bool:
    return path.suffix.lower() in _ARCHIVE_SUFFIXES


def is_named_as_code(path: PurePath) -> bool:
    return path.suffix.lower() in _PROGRAM_SUFFIXES or is_named_as_archive(path)


def identify(path: PurePath, start: bytes, *, takes_charts: bool) -> tuple[Kind, str | None]:
    """Returns the file's kind, and the reason if it cannot be used. `start` is its first bytes."""
    suffix = path.suffix.lower()
    wanted = "a Python file (.py) or a chart as CSV" if takes_charts else "a Python file (.py)"
    format_ = _foreign_format(suffix, start)
    if not takes_charts and (format_ == _SPREADSHEET or suffix in _CHART_SUFFIXES):
        return Kind.OTHER, f"It is not {wanted}."
    if not start.strip():
        return Kind.OTHER if suffix in _NOTES_SUFFIXES else Kind.UNUSABLE, "The file is empty."
    if format_:
        return Kind.UNUSABLE, f"It is {format_}, not {wanted}, a .tar.gz or a .zip."
    if is_archive(start):
        return Kind.ARCHIVE, None
    if suffix in _PROGRAM_SUFFIXES:
        return Kind.PROGRAM, None
    # A .scr file, a terminal's log, may list the program.
    if _PYTHON_LINE.search(start) and suffix != ".scr":
        return Kind.UNUSABLE, "It looks like Python, but its name does not end in .py."
    if suffix in _ARCHIVE_SUFFIXES:
        return Kind.ARCHIVE, None  # reading it will say that it is damaged
    if takes_charts and (suffix in _CHART_SUFFIXES or _has_moves(start)):
        return Kind.CHART, None
    is_notes = suffix in _NOTES_SUFFIXES or path.stem.lower() == "readme"
    content = "binary data" if b"\0" in start and not is_notes else "text"
    return Kind.OTHER if is_notes else Kind.UNUSABLE, f"It is {content}, not {wanted}."


def _foreign_format(suffix: str, start: bytes) -> str | None:
    for magic, format_ in _FORMATS_BY_START.items():
        if re.match(magic, start):
            return format_
    if re.match(_OFFICE, start, re.S):
        return _FORMATS_BY_SUFFIX.get(suffix, "an office document")
    if is_archive(start) and suffix not in (".pages", ".numbers"):
        return None
    return _FORMATS_BY_SUFFIX.get(suffix)


def _has_moves(start: bytes) -> bool:
    text = start.replace(b"\0", b"") + b"\n"  # UTF-16 too
    return len(_CHART_CELL.findall(text)) >= _MIN_CHART_CELLS
