"""What a program's source says, without running it."""

import ast
import re
import sys
import warnings
from collections.abc import Iterable
from pathlib import Path

from blackjack_service.classroom.submissions.entries import Entry

_MAX_PARSED_BYTES = 200_000


def imported_modules(program: Entry, entries: Iterable[Entry]) -> list[Entry]:
    """The modules and packages beside a program that it imports, directly or through them."""
    folder = program.path.parent
    unseen = [e for e in entries if e.is_program and e.is_below(folder) and e != program]
    unseen = [entry for entry in unseen if not entry.is_lab_file and not entry.canvas_id]
    found = [program]
    for importer in found:
        names = imported_names(importer) if unseen else set()
        found += [m for m in unseen if m.path.relative_to(folder).parts[0].split(".")[0] in names]
        unseen = [module for module in unseen if module not in found]
    return found[1:]


def imported_names(program: Entry) -> set[str]:
    modules = []
    for node in _nodes(program):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            modules.append(node.module)
    # A file that is named after a standard module is never imported in its place.
    return {module.partition(".")[0] for module in modules} - sys.stdlib_module_names


def quoted_files(program: Entry) -> set[Path]:
    """The files and folders beside a program that its strings may name."""
    names = re.findall(r"""(?<=['"/])[^'"/\n]+(?=['"/])""", program.read().decode("latin-1"))
    return {program.path.parent / name for name in names} - {program.path.parent}


def count_functions(program: Entry, entries: Iterable[Entry]) -> int | None:
    """With those of the modules that it imports. None if Python cannot read it."""
    if not (nodes := _nodes(program)):
        return None
    nodes += [node for module in imported_modules(program, entries) for node in _nodes(module)]
    return sum(isinstance(node, ast.FunctionDef) for node in nodes)


def constants(program: Entry) -> set[str]:
    """The `repr` of each number and string that is written out in it."""
    return {repr(node.value) for node in _nodes(program) if isinstance(node, ast.Constant)}


def _nodes(program: Entry) -> list[ast.AST]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(ast.walk(ast.parse(program.read()[:_MAX_PARSED_BYTES])))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
