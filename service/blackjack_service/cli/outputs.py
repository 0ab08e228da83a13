"""Writing a command's file, without losing what someone else has put at that path."""

import csv
import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, TextIO

from blackjack_service.errors import InputError

STANDARD_OUTPUT = "-"
_MAX_BYTES = 20 << 20
_DELIMITERS = ",;\t"  # a spreadsheet saves with that of its locale

Rows = list[list[str]]


class CsvFormat(NamedTuple):
    name: str  # as in "it is not ..."
    matches: Callable[[Rows], bool]  # given at least a header, and no blank cells at a row's end


class OutputFile:
    """Replaces only an empty file or one in the same format. Make it before any slow work."""

    def __init__(
        self, name: str, option: str, format_name: str, is_in_format: Callable[[str], bool]
    ) -> None:
        self.name, self.path, self._option = name, Path(name), option
        self._format_name, self._is_in_format = format_name, is_in_format
        with self._reporting_errors():
            if not self.is_stream:
                self._require_replaceable()
                self._folder_beside().cleanup()

    @property
    def is_stream(self) -> bool:
        return bool(self._standard_stream()) or self._is_pipe_or_device()

    def write(self, text: str) -> None:
        """A file is replaced in one step, so a write that fails leaves the old one."""
        with self._reporting_errors():
            if stream := self._standard_stream():
                stream.write(text)
            elif self._is_pipe_or_device():
                self.path.write_bytes(text.encode())
            else:
                self._require_replaceable()  # it may have been edited during the run
                with self._folder_beside() as folder:
                    draft = Path(folder, "draft")
                    draft.write_bytes(text.encode())
                    if self.path.exists():
                        shutil.copymode(self.path, draft)
                    draft.replace(os.path.realpath(self.path))

    def is_at(self, path: Path) -> bool:
        return os.path.realpath(path) == os.path.realpath(self.path)

    def refusal(self, cause: str) -> InputError:
        return InputError(
            f"will not replace {self.name}: {cause}. Give {self._option} another name"
        )

    def _require_replaceable(self) -> None:
        try:
            with self.path.open("r+b") as file:  # `+`, so that a read-only file is refused
                content = file.read(_MAX_BYTES + 1)
        except FileNotFoundError:
            return
        if len(content) > _MAX_BYTES or not self._is_blank_or_in_format(content):
            raise self.refusal(f"it is not {self._format_name}")

    def _is_blank_or_in_format(self, content: bytes) -> bool:
        text = content.decode(json.detect_encoding(content), errors="replace")
        return not text.strip() or self._is_in_format(text)

    def _standard_stream(self) -> TextIO | None:
        """/dev/stdout can lead to a regular file, which holds what the command has printed."""
        if self.name == STANDARD_OUTPUT:
            return sys.stdout
        for descriptor, stream in ((1, sys.stdout), (2, sys.stderr)):
            if self.path.exists() and os.path.samestat(self.path.stat(), os.fstat(descriptor)):
                return stream
        return None

    def _is_pipe_or_device(self) -> bool:
        return self.path.is_fifo() or self.path.is_char_device()

    def _folder_beside(self) -> tempfile.TemporaryDirectory[str]:
        folder = Path(os.path.realpath(self.path)).parent
        return tempfile.TemporaryDirectory(prefix=".blackjack-", dir=folder)

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write {self.name}: {error.strerror}") from None


def csv_output(name: str, format: CsvFormat) -> OutputFile:
    def is_in_format(text: str) -> bool:
        tables = (_read_rows(text, delimiter) for delimiter in _DELIMITERS)
        return any(rows and format.matches(rows) for rows in tables)

    return OutputFile(name, "--csv", format.name, is_in_format)


def _read_rows(text: str, delimiter: str) -> Rows:
    try:
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except csv.Error:
        return []
    for row in rows:
        while row and not row[-1].strip():
            row.pop()
    return [row for row in rows if row]
