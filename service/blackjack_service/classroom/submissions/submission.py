"""What one row of a report is about."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple


class SubmissionError(Exception):
    """There is nothing to run. The message is a sentence."""


class Packed(NamedTuple):
    """A file from an archive."""

    name: str
    files: Mapping[str, bytes]  # itself and those beside it, by name


class Submission(NamedTuple):
    path: Path  # names the row, and may lead into an archive, as in class.zip/ana.py
    problem: str | None = None  # why it cannot be used
    packed: Packed | None = None
    is_chart: bool = False

    def unpack(self, folder: Path) -> Path:
        """The file to use. From an archive, it and the files beside it go into `folder`."""
        if self.problem:
            raise SubmissionError(self.problem)
        if not self.packed:
            return self.path.absolute()
        for name, content in self.packed.files.items():
            with suppress(OSError, ValueError):  # a name that no file can have, such as `..`
                (folder / name).write_bytes(content)
        return folder / self.packed.name

    def read(self, limit: int) -> bytes:
        if self.packed:
            return self.packed.files[self.packed.name][:limit]
        with self.path.open("rb") as file:
            return file.read(limit)
