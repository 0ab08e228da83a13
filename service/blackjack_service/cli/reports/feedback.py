"""The text file that `check --feedback` writes for each student."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from os.path import commonpath, realpath
from pathlib import Path

from blackjack_service.classroom.lab.handout import Rule
from blackjack_service.classroom.lab.report import Report
from blackjack_service.classroom.submissions.canvas import student_named
from blackjack_service.classroom.submissions.submission import Submission
from blackjack_service.cli.reports.check import detail_lines
from blackjack_service.cli.reports.classroom import printable
from blackjack_service.errors import InputError

_TITLE = "Feedback from blackjack check"
_MAX_NAME_LENGTH = 60  # so that it fits a file's name even at four bytes a letter
_VERDICTS = {
    "pass": "Your program passes.",
    "fail": "Your program does not pass yet.",
    "unclear": "The checker could not decide, so a person needs to look at your program.",
    "not run": "Nothing could be run.",
}


class FeedbackFolder:
    """Replaces only feedback that nobody has edited."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def earlier_output(self) -> list[Path]:
        """The folder and the feedback in it, which are not to be taken for students' work."""
        with self._reporting_errors():
            files = [path for path in self._folder.glob("*.txt") if path.is_file()]
            feedback = [path for path in files if path.read_bytes().startswith(_TITLE.encode())]
        return [self._folder, *feedback]

    def prepare(self, submissions: list[Submission]) -> None:
        """Call this before any slow work."""
        with self._reporting_errors():
            self._folder.mkdir(parents=True, exist_ok=True)
            for name in _file_names(submissions):
                self._require_replaceable(self._folder / name)

    def write(self, reports: list[Report]) -> None:
        names = _file_names([report.submission for report in reports])
        with self._reporting_errors():
            for report, name in zip(reports, names, strict=True):
                self._require_replaceable(path := self._folder / name)
                body = "".join(f"{printable(line)}\n" for line in _lines(report)).encode()
                path.write_bytes(_title_of(body) + b"\n" + body)

    def _require_replaceable(self, path: Path) -> None:
        if path.exists():
            title, _, body = path.read_bytes().partition(b"\n")
            if title != _title_of(body):
                raise InputError(
                    f"will not replace {printable(str(path))}: it has been edited, or is not "
                    "feedback. Give --feedback another folder"
                )

    @contextmanager
    def _reporting_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(f"cannot write in {self._folder}: {error.strerror}") from None


def _title_of(body: bytes) -> bytes:
    """The checksum shows whether a teacher has added to the file."""
    return f"{_TITLE} ({zlib.crc32(body):08x})".encode()


def _file_names(submissions: list[Submission]) -> list[str]:
    """Each row's path, without the folders that all the rows share."""
    paths = [Path(realpath(each.path.parent), each.path.name) for each in submissions]
    shared = commonpath([path.parent for path in paths]) if paths else ""
    names: dict[str, str] = {}  # by the name in lower case, as some file systems compare them
    for path in paths:
        parts = [path.name] if student_named(path.name) else path.relative_to(shared).parts
        name = stem = re.sub(r"[^\w.-]+", "_", "_".join(parts))[:_MAX_NAME_LENGTH].lstrip(".")
        while name.lower() in names:
            name = f"{stem}-{len(names) + 1}"
            stem = name
        names[name.lower()] = name
    return [f"{name}.txt" for name in names.values()]


def _lines(report: Report) -> Iterator[str]:
    name = report.submission.path.name
    yield from ("", f"{name}: {_VERDICTS[report.status]}")
    yield from (failure.fault.sentence for failure in report.failures if not failure.excerpt)
    if missing := report.submission.missing:
        yield f"The handout also asks for {' and '.join(missing)}, which was not handed in."
    if report.functions == 0:
        yield "The handout asks for a program that is divided into functions. Yours defines none."
    if report.submission.problem:
        return
    yield from detail_lines(report, name)
    yield from ("", "The rules of the handout:")
    for rule, result in report.rules.items():
        is_left_out = rule is Rule.BONUS and report.lacks_bonus
        yield f"  {'not tried' if is_left_out else result:11}  {rule.key}: {rule.summary}"
