"""Which files a submission's process gets, and which of the handout's files it lacks."""

from pathlib import Path, PurePath

from blackjack_service.classroom.submissions.entries import Entry, Lister
from blackjack_service.classroom.submissions.kinds import Kind
from blackjack_service.classroom.submissions.source import imported_modules, imported_names
from blackjack_service.classroom.submissions.submission import Submission

HANDOUT_FILES = ("lab06.txt", "lab06.scr")


def loose(main: Entry, neighbours: list[Entry]) -> Submission:
    """Its neighbours may be classmates' work, so it gets only the modules that it imports."""
    modules = imported_modules(main, neighbours) if main.is_program else []
    return Submission(main.path, main.problem, main, _files(main, modules, main.path.parent))


def whole(main: Entry, holder: Path, entries: list[Entry]) -> Submission:
    """It gets all that is in `holder`, which is one student's archive or folder."""
    inside = [entry for entry in entries if entry.is_below(holder)]
    return Submission(main.path, main.problem, main, _files(main, inside, holder), missing(inside))


def missing(entries: list[Entry]) -> list[str]:
    names = [entry.path.name.lower() for entry in entries]  # Canvas adds to the start of a name
    return [file for file in HANDOUT_FILES if not any(name.endswith(file) for name in names)]


def neighbours_on_disk(program: Entry, lister: Lister) -> list[Entry]:
    """Those that it may import. Its folder may be large, so it is not listed."""
    folder, found = program.path.parent, [program] if program.is_program else []
    for importer in found:
        for name in imported_names(importer):
            paths = (folder / f"{name}.py", *folder.glob(f"{name}/**/*.py"))
            found += [e for e in map(lister.entry, paths) if e.is_program and e not in found]
    return found


def _files(main: Entry, others: list[Entry], root: Path) -> dict[PurePath, Entry]:
    files = {entry.path.relative_to(root): entry for entry in others if _may_copy(entry)}
    name = main.path.relative_to(root)
    # An archive's `..` would lead out of the folder.
    inside: dict[PurePath, Entry] = {n: e for n, e in files.items() if ".." not in n.parts}
    return inside | {PurePath(name.name) if ".." in name.parts else name: main}


def _may_copy(entry: Entry) -> bool:
    """A link may lead to anything on the teacher's disk."""
    if entry.kind is Kind.FOLDER:
        return False
    return entry.content is not None or (entry.path.is_file() and not entry.path.is_symlink())
