"""Finding the submissions among a teacher's paths.

An extra row costs the teacher a glance, and a missing row costs a student a mark. So whatever is
in doubt gets a row.
"""

from collections.abc import Collection, Iterable
from os.path import realpath
from pathlib import Path
from typing import NamedTuple

from blackjack_service.classroom.submissions.archives import ArchiveError, ArchiveReader
from blackjack_service.classroom.submissions.belongings import (
    loose,
    missing,
    neighbours_on_disk,
    whole,
)
from blackjack_service.classroom.submissions.entries import LAB_FILE, Entry, Lister
from blackjack_service.classroom.submissions.kinds import Kind
from blackjack_service.classroom.submissions.source import imported_modules
from blackjack_service.classroom.submissions.submission import Submission
from blackjack_service.classroom.submissions.supporting import supporting_files

_MAX_NESTING = 5
_NAMES_SHOWN = 5


class Skipped(NamedTuple):
    path: Path
    reason: str
    may_be_work: bool  # false for notes or a spreadsheet


class Found(NamedTuple):
    submissions: list[Submission]
    skipped: list[Skipped]


def find_submissions(
    paths: Iterable[Path], *, takes_charts: bool = False, outputs: Collection[Path] = ()
) -> Found:
    """`outputs` are what the command writes. What an earlier run left there gets no row."""
    lister = Lister(takes_charts)
    search, rows = _Search(lister, []), list[Submission]()
    written = set(map(realpath, outputs))

    def without_outputs(entries: Iterable[Entry]) -> list[Entry]:
        return [entry for entry in entries if realpath(entry.path) not in written]

    given = list(map(lister.entry, paths))
    for entry in without_outputs(given) or given:
        if entry.kind is Kind.FOLDER:
            entries = without_outputs(lister.folder(entry.path))
            rows += search.folder(entry, entries) or [_without_program(entry, entries)]
        elif takes_charts and entry.kind is Kind.OTHER:  # the chart reader decides
            rows.append(loose(Entry(entry.path, Kind.CHART), []))
        else:
            rows += search.file(entry, neighbours_on_disk(entry, lister))
    by_path = {row.path: row for row in rows}
    return Found(list(by_path.values()), [s for s in search.skipped if s.path not in by_path])


class _Search(NamedTuple):
    lister: Lister
    skipped: list[Skipped]
    reader: ArchiveReader | None = None  # shared by an archive and all the archives inside it
    nesting: int = 0

    def folder(self, root: Entry, entries: list[Entry]) -> list[Submission]:
        """`root` is a folder, or an archive that is read as one."""
        reasons = supporting_files(root.path, entries)
        rows = list[Submission]()
        for entry in _files(entries):
            if reason := reasons.get(entry.path):
                self._skip(entry, reason)
            else:
                rows += self.file(entry, entries)
        with_rows = {root.path, *(folder for row in rows for folder in row.path.parents)}
        rows += [
            _without_program(entry, entries)
            for entry in entries
            if entry.kind is Kind.FOLDER and entry.path.parent in with_rows
            if entry.path not in with_rows and entry.path not in reasons
        ]
        rows = [self._with_own_folder(row, rows, root, entries) for row in rows]
        return sorted(rows, key=lambda row: row.path)

    def _with_own_folder(
        self, row: Submission, rows: list[Submission], root: Entry, entries: list[Entry]
    ) -> Submission:
        """A file is not loose if a folder holds it and nobody else's work."""
        if not row.main or row.missing is not None:
            return row
        own = {entry.path for entry in row.files.values()}
        shared = {
            folder for other in rows if other.path not in own for folder in other.path.parents
        }
        folders = [f for f in row.path.parents if f not in shared and f.is_relative_to(root.path)]
        if root.path in folders and root.kind is Kind.FOLDER and not self.lister.takes_charts:
            folders.remove(root.path)  # it may hold the teacher's marks
            if not folders and row.main.is_lab_file:
                return row._replace(missing=missing(entries))
        if root.path in folders and row.main.canvas_id:
            folders.remove(root.path)
        return whole(row.main, folders[-1], entries) if folders else row

    def file(self, entry: Entry, neighbours: list[Entry]) -> list[Submission]:
        if entry.kind is not Kind.ARCHIVE:
            return [loose(entry, neighbours)]
        try:
            inside, entries = self._open(entry)
        except ArchiveError as error:
            return [Submission(entry.path, str(error))]
        if _is_one_students(entry, entries):
            return [inside._one_students(entry, entries)]
        rows = inside.folder(entry, entries)
        if len(rows) > 1 or any(member.canvas_id for member in entries):
            return rows
        if not rows or not any(member.is_work for member in entries):
            return [_without_program(entry, entries)]
        # If the archive gives one usable row, name the row after the archive.
        return rows if rows[0].problem else [rows[0]._replace(path=entry.path)]

    def _open(self, archive: Entry) -> tuple["_Search", list[Entry]]:
        if self.nesting == _MAX_NESTING:
            raise ArchiveError(f"It is inside {_MAX_NESTING} other archives, which is too many.")
        reader = self.reader or ArchiveReader()
        entries = list(self.lister.archive(archive, reader))
        return self._replace(reader=reader, nesting=self.nesting + 1), entries

    def _one_students(self, archive: Entry, entries: list[Entry]) -> Submission:
        match _main_files(entries):
            case []:
                return _without_program(archive, entries)
            case [main]:
                for entry in _files(entries):
                    is_beside = entry.path.parent == main.path.parent
                    if entry != main and not (entry.kind is Kind.OTHER and is_beside):
                        self._skip(entry, f"the archive is one student's, with {main.path.name}")
                if main.kind is not Kind.ARCHIVE:
                    return whole(main, archive.path, entries)._replace(path=archive.path)
                try:
                    inside, inner_entries = self._open(main)
                except ArchiveError as error:
                    return Submission(archive.path, f"It holds {main.path.name}. {error}")
                row = inside._one_students(main, inner_entries)
                lacking = [name for name in row.missing or () if name in missing(entries)]
                return row._replace(path=archive.path, missing=lacking)
            case several:
                names = _names(archive, several)
                problem = f"The archive holds several programs, and no single {LAB_FILE}: {names}."
                problem += " Unpack it, and give the folder."
                return Submission(archive.path, problem, missing=missing(entries))

    def _skip(self, entry: Entry, reason: str) -> None:
        self.skipped.append(Skipped(entry.path, reason, entry.kind is not Kind.OTHER))


def _is_one_students(archive: Entry, entries: list[Entry]) -> bool:
    if {entry.canvas_id for entry in entries} - {None, archive.canvas_id}:
        return False
    if archive.canvas_id:
        return True
    lab_files = [entry for entry in entries if entry.is_lab_file]
    return len(lab_files) == 1 and all(
        # Work outside that program's folder may be a classmate's.
        not entry.is_archive and entry.path.is_relative_to(lab_files[0].path.parent)
        for entry in entries
        if entry.is_work
    )


def _main_files(entries: list[Entry]) -> list[Entry]:
    """The files that could be the one to run, in an archive of one student's."""
    programs = [entry for entry in entries if entry.is_program]
    candidates = [program for program in programs if program.is_lab_file]
    if not candidates:
        imported = {m.path for program in programs for m in imported_modules(program, programs)}
        candidates = [program for program in programs if program.path not in imported]
    candidates = candidates or programs or [entry for entry in entries if entry.is_work]
    depth = min((len(entry.path.parts) for entry in candidates), default=0)
    return [entry for entry in candidates if len(entry.path.parts) == depth]


def _without_program(holder: Entry, entries: list[Entry]) -> Submission:
    files = [e for e in entries if e.kind is not Kind.FOLDER and holder.path in e.path.parents]
    only = f", only {_names(holder, files)}" if files else ""
    noun = "folder" if holder.kind is Kind.FOLDER else "archive"
    problem = f"The {noun} holds no program{only}."
    if len(files) == 1 and files[0].kind is Kind.UNUSABLE:
        problem += f" {files[0].problem}"
    return Submission(holder.path, problem, missing=missing(files))


def _names(holder: Entry, entries: list[Entry]) -> str:
    names = sorted(str(entry.path.relative_to(holder.path)) for entry in entries)
    more = f" and {len(names) - _NAMES_SHOWN} more" if names[_NAMES_SHOWN:] else ""
    return ", ".join(names[:_NAMES_SHOWN]) + more


def _files(entries: list[Entry]) -> list[Entry]:
    files = (entry for entry in entries if entry.kind is not Kind.FOLDER)
    return sorted(files, key=lambda entry: entry.path)
