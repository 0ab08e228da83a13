"""The files of a folder that only support a student's work, and so need no row."""

import re
from collections.abc import Iterator
from pathlib import Path

from blackjack_service.classroom.submissions.belongings import HANDOUT_FILES
from blackjack_service.classroom.submissions.entries import Entry
from blackjack_service.classroom.submissions.kinds import Kind, is_named_as_code
from blackjack_service.classroom.submissions.source import imported_modules, quoted_files

_NAMES_THE_LAB = re.compile(r"lab[\W_]?0?6", re.I)

Reasons = dict[Path, str]  # why each file gets no row


def supporting_files(root: Path, entries: list[Entry]) -> Reasons:
    """The files that need no row, each with the reason.

    Files directly in `root` may be classmates' work, so fewer of those are left out.
    """
    reasons: Reasons = {}
    programs = [entry for entry in entries if entry.is_program]
    lab_files = [p for p in programs if p.is_lab_file and p.path.parent != root]
    for program in lab_files:
        imported = imported_modules(program, entries)
        reasons |= {module.path: f"{program.path} imports it" for module in imported}
    for program in programs:
        data = _data_files(program, entries)
        if program.path.parent != root or _is_alone(program, data, entries):
            reasons |= dict.fromkeys(data, f"{program.path} reads it")
    for program in lab_files:
        inside = [e for e in entries if e.is_below(program.path.parent) and e != program]
        if not any(e.canvas_id or (e.is_work and e.path not in reasons) for e in inside):
            reasons = {e.path: f"it goes with {program.path}" for e in inside} | reasons
    return dict(_companions(entries)) | reasons


def _data_files(program: Entry, entries: list[Entry]) -> set[Path]:
    named = set() if program.canvas_id else quoted_files(program)
    return {
        entry.path
        for entry in entries
        if not is_named_as_code(entry.path) and not entry.canvas_id
        if entry.path in named or entry.path.parent in named
    }


def _is_alone(program: Entry, data: set[Path], entries: list[Entry]) -> bool:
    others = [entry for entry in entries if entry.is_work and entry.path not in data]
    return bool(data) and len(others) == 1 + len(imported_modules(program, entries))


def _companions(entries: list[Entry]) -> Iterator[tuple[Path, str]]:
    """Notes and the like, unless they may be all that a student has handed in."""
    work_by_owner = {_owner(entry): entry for entry in entries if entry.is_work}
    for entry in entries:
        name = entry.path.name.lower()
        if entry.is_work or entry.kind is Kind.FOLDER:
            continue
        is_notes = entry.kind is Kind.OTHER or name.endswith((".txt", ".md"))
        if (entry.canvas_id or is_notes) and (work := work_by_owner.get(_owner(entry))):
            yield entry.path, f"it goes with {work.path}"
        elif entry.kind is Kind.OTHER and not entry.canvas_id:
            is_attempt = name.endswith((".txt", ".scr")) and _NAMES_THE_LAB.search(name)
            if name in HANDOUT_FILES or not is_attempt:
                yield entry.path, "it is a file of another kind"


def _owner(entry: Entry) -> str | Path:
    """A key that is the same for one student's files, such as ana.tar.gz and ana.txt."""
    stem = re.sub(r"(\.tar)?\.\w+$", "", entry.path.name.lower())
    return entry.canvas_id or entry.path.parent / stem
