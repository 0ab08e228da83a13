"""What Canvas puts in the name of a file that a student handed in."""

import re
from pathlib import PurePath
from typing import NamedTuple

# NAME_ID_NUMBER_FILE or NAME_LATE_ID_NUMBER_FILE, but not a date, as in class_2025_10_06.zip.
_NAME = re.compile(
    r"(?P<name>[^_]+(_[^\d_][^_]*)*?)(?P<late>_(LATE|late))?_(?!20\d\d_\d\d?_)(?P<id>\d+)_\d+_.+"
)


class Student(NamedTuple):
    name: str
    id: str
    late: bool


def student_named(file_name: str) -> Student | None:
    named = _NAME.fullmatch(file_name)
    return Student(named["name"], named["id"], bool(named["late"])) if named else None


def student_of(path: PurePath) -> Student | None:
    """From the file's name, or else from that of the archive or folder that holds it."""
    return next(filter(None, map(student_named, reversed(path.parts))), None)
