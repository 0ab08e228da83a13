"""What one row of a report is about."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePath
from shutil import copyfile
from typing import NamedTuple

from blackjack_service.classroom.submissions.entries import Entry


class SubmissionError(Exception):
    """There is nothing to run. The message is a sentence."""


class Submission(NamedTuple):
    path: Path  # names the row, and may lead into an archive, as in class.zip/ana.py
    problem: str | None = None  # why it cannot be used
    main: Entry | None = None  # the program or the chart
    files: Mapping[PurePath, Entry] = {}  # what its process gets, by the path that each has there
    missing: list[str] | None = None  # of the handout's files; None for a loose file

    def unpack(self, folder: Path) -> Path:
        """Copy the files into `folder`, and return the program."""
        main = self._require_main()
        for name, entry in self.files.items():
            with suppress(OSError, ValueError):  # it is unreadable, or no file can have its name
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                if entry.content is None:
                    copyfile(entry.path, folder / name)
                else:
                    (folder / name).write_bytes(entry.content)
        return next(folder / name for name, entry in self.files.items() if entry == main)

    def read(self) -> bytes:
        return self._require_main().read()

    def _require_main(self) -> Entry:
        if self.problem or not self.main:
            raise SubmissionError(self.problem)
        return self.main
