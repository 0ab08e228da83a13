"""The files of a folder that only support a student's work, and so need no row."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from pathlib import Path

from blackjack_service.classroom.submissions.entries import Entry
from blackjack_service.classroom.submissions.kinds import Kind, is_named_as_code

_MAX_PARSED_BYTES = 200_000
_HANDOUT_FILES = ("lab06.txt", "lab06.scr")
_NAMES_THE_LAB = re.compile(r"lab[\W_]?0?6", re.I)

Reasons = dict[Path, str]  # why each file gets no row


def supporting_files(root: Path, entries: list[Entry], *, is_archive: bool) -> Reasons:
    """The files that need no row, each with the reason.

    Files directly in `root` may be classmates' work, so fewer of those are left out.
    """
    reasons: Reasons = {}
    programs = [entry for entry in entries if entry.kind is Kind.PROGRAM]
    lab_files = [p for p in programs if p.is_lab_file and p.path.parent != root]
    for program in lab_files:
        reasons |= imported_by(program, entries)
    data = {entry.path for entry in entries if not is_named_as_code(entry.path)}
    for program in programs:
        if (is_archive or program.path.parent != root) and not program.canvas_id:
            reasons |= dict.fromkeys(_quoted_files(program) & data, f"{program.path} reads it")
    for program in lab_files:
        inside = [e for e in entries if _is_below(e, program.path.parent) and e != program]
        if not any(e.canvas_id or (e.is_work and e.path not in reasons) for e in inside):
            reasons = {e.path: f"it goes with {program.path}" for e in inside} | reasons
    return dict(_companions(entries)) | reasons


def imported_by(program: Entry, entries: list[Entry]) -> Reasons:
    """The modules and packages beside a program that it imports, directly or through them."""
    folder = program.path.parent
    unseen = [e for e in entries if e.kind is Kind.PROGRAM and _is_below(e, folder)]
    unseen = [entry for entry in unseen if not entry.is_lab_file and entry != program]
    reasons: Reasons = {}
    importers = [program]
    while importers and unseen:
        names = _imported_names(importers.pop())
        for module in unseen:
            if module.path.relative_to(folder).parts[0].removesuffix(".py") in names:
                reasons[module.path] = f"{program.path} imports it"
                importers.append(module)
        unseen = [module for module in unseen if module.path not in reasons]
    return reasons


def _imported_names(program: Entry) -> set[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(program.read()[:_MAX_PARSED_BYTES])
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set()
    modules = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    # A file that is named after a standard module is never imported in its place.
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names


def _quoted_files(program: Entry) -> set[Path]:
    """The files beside a program that its strings may name."""
    names = re.findall(r"""(?<=['"/])[^'"/\n]+(?=['"])""", program.read().decode("latin-1"))
    return {program.path.parent / name for name in names}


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
            if name in _HANDOUT_FILES or not is_attempt:
                yield entry.path, "it is a file of another kind"


def _owner(entry: Entry) -> str | Path:
    """A key that is the same for one student's files, such as ana.tar.gz and ana.txt."""
    stem = re.sub(r"(\.tar)?\.\w+$", "", entry.path.name.lower())
    return entry.canvas_id or entry.path.parent / stem


def _is_below(entry: Entry, folder: Path) -> bool:
    return entry.path.parts[: len(folder.parts)] == folder.parts and entry.path != folder
