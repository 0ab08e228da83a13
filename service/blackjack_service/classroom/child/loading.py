"""Executing a student's file."""

import codecs
import os.path
import re
import sys
import warnings
from contextlib import suppress
from functools import cache
from types import CodeType, ModuleType

_ENCODING_DECLARATION = re.compile(rb"(.*\n)?[ \t\f]*#.*coding[:=]")
_MAX_PRECOMPILED_BYTES = 100_000  # a larger file is compiled by each run, within its time limit


def precompile(path: str) -> None:
    """Compile once for all runs. An error is ignored here, since each run will report it."""
    with suppress(Exception):
        if os.path.getsize(path) <= _MAX_PRECOMPILED_BYTES:  # noqa: PTH202
            _compile(path)


@cache
def _compile(path: str) -> CodeType:
    with open(path, "rb") as file:  # noqa: PTH123  importing pathlib would slow every fork
        source = file.read()
    _require_declared_encoding(source, path)
    try:
        with warnings.catch_warnings(action="ignore"):  # they are not the program's output
            return compile(source, path, "exec")
    except (SyntaxError, ValueError) as error:  # a null byte is a ValueError in early 3.11
        where = (path, getattr(error, "lineno", None) or None, None, None)
        raise SyntaxError(error.args[0], where) from None


def execute(path: str, name: str) -> ModuleType:
    """Execute the file as the module `name`."""
    code = _compile(path)
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = path
    sys.argv = [path]
    sys.dont_write_bytecode = True
    # Last, so that a student's own random.py cannot replace the real one.
    sys.path.append(os.path.dirname(path))  # noqa: PTH120
    exec(code, vars(module))
    return module


def _require_declared_encoding(source: bytes, path: str) -> None:
    """Refuse a file that is not UTF-8 and declares no encoding, as `python FILE` does.

    `compile` alone would accept a Latin-1 comment in it.
    """
    if source.startswith(codecs.BOM_UTF8) or _ENCODING_DECLARATION.match(source):
        return
    try:
        source.decode()
    except UnicodeDecodeError as error:
        where = (path, source.count(b"\n", 0, error.start) + 1, None, None)
        raise SyntaxError("the file is not UTF-8, and declares no other encoding", where) from None
