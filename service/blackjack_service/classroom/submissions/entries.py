"""Listing what a folder or an archive holds, without what editors and systems leave there."""

import re
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import NamedTuple

from blackjack_service.classroom.submissions.archives import MAX_BYTES, ArchiveReader
from blackjack_service.classroom.submissions.canvas import student_named
from blackjack_service.classroom.submissions.kinds import Kind, identify, is_named_as_archive

LAB_FILE = "lab06.py"
_START_BYTES = 1 << 14

_LITTER = re.compile(
    r"(^|/)(__MACOSX|__pycache__|site-packages|Thumbs\.db|desktop\.ini|Icon\r|pyvenv\.cfg)(/|$)"
    r"|(^|/)(\._|~\$)"
    r"|(^|/)\.(?!\.(/|$)|[^/]*\.(py|zip|gz)$)"  # hidden, unless it is named like a submission
    # Only a virtual environment's own folders, since PyCharm users save their work in venv/.
    r"|(^|/)v?env/(bin|scripts|lib|lib64|include|share)(/|$)",
    re.I,
)


class Entry(NamedTuple):
    path: Path
    kind: Kind
    problem: str | None = None  # why the file cannot be used
    content: bytes | None = None  # None unless it is in an archive

    @property
    def is_program(self) -> bool:
        return self.kind is Kind.PROGRAM

    @property
    def is_lab_file(self) -> bool:
        return self.is_program and self.path.name.lower() == LAB_FILE

    @property
    def is_archive(self) -> bool:
        """True even for an archive that cannot be read, such as a RAR."""
        is_unusable = self.kind is Kind.UNUSABLE and is_named_as_archive(self.path)
        return is_unusable or self.kind is Kind.ARCHIVE

    @property
    def is_work(self) -> bool:
        return self.kind in (Kind.PROGRAM, Kind.CHART) or self.is_archive

    @property
    def canvas_id(self) -> str | None:
        """The student's id, if Canvas named the file."""
        student = student_named(self.path.name)
        return student.id if student else None

    def is_below(self, folder: Path) -> bool:
        return self.path.parts[: len(folder.parts)] == folder.parts and self.path != folder

    def read(self) -> bytes:
        """Stops just past the limit on an archive's size."""
        if self.content is not None:
            return self.content
        with self.path.open("rb") as file:
            return file.read(MAX_BYTES + 1)


class Lister(NamedTuple):
    takes_charts: bool

    def entry(self, path: Path) -> Entry:
        try:
            if path.is_dir():
                return Entry(path, Kind.FOLDER)
            if not path.exists():
                return Entry(path, Kind.UNUSABLE, "There is no such file or folder.")
            if not path.is_file():
                return Entry(path, Kind.UNUSABLE, "It is not a regular file.")
            with path.open("rb") as file:
                start = file.read(_START_BYTES)
        except OSError as error:
            return _unreadable(path, error)
        return Entry(path, *identify(path, start, takes_charts=self.takes_charts))

    def folder(self, root: Path) -> Iterator[Entry]:
        """Every entry below `root`, at any depth."""
        folders = [root]
        while folders:
            folder = folders.pop()
            try:
                paths = [p for p in folder.iterdir() if not _is_litter(p.relative_to(root))]
            except OSError as error:
                yield _unreadable(folder, error)
                continue
            if folder != root:
                yield Entry(folder, Kind.FOLDER)
            for entry in map(self.entry, paths):
                if entry.kind is not Kind.FOLDER:
                    yield entry
                elif entry.path.is_symlink():  # it may lead to anything on the teacher's disk
                    problem = "It is a link to a folder. Give it as a path of its own."
                    yield Entry(entry.path, Kind.UNUSABLE, problem)
                else:
                    folders.append(entry.path)

    def archive(self, archive: Entry, reader: ArchiveReader) -> Iterator[Entry]:
        members = reader.read(archive.path.name, archive.read())
        implied = {folder for name in members for folder in name.parents} - members.keys()
        for name in (*implied, *members):
            if not name.parts or _is_litter(name):
                continue
            path = archive.path / name
            match members.get(name, "folder"):
                case bytes(content):
                    start = content[:_START_BYTES]
                    kind, problem = identify(name, start, takes_charts=self.takes_charts)
                    yield Entry(path, kind, problem, content)
                case "link":
                    yield Entry(path, Kind.UNUSABLE, "It is a link, not a regular file.")
                case _:
                    yield Entry(path, Kind.FOLDER)


def _unreadable(path: Path, error: OSError) -> Entry:
    return Entry(path, Kind.UNUSABLE, f"It cannot be read: {error.strerror}.")


def _is_litter(path: PurePath) -> bool:
    return bool(_LITTER.search(path.as_posix()))
