"""Confining a process with Linux's Landlock: https://docs.kernel.org/userspace-api/landlock.html"""

import ctypes
import os
import struct
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from operator import or_

_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446  # the same on every architecture
_ASK_VERSION, _RULE_PATH_BENEATH, _PR_SET_NO_NEW_PRIVS = 1, 1, 38

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
_MAKE_DEVICE, _TRUNCATE = 1 << 6 | 1 << 11, 1 << 14

# What is refused unless a rule allows it, by the version of Landlock that can first refuse it.
# Before version 3, a process could still empty any file.
_MIN_VERSION = 3
_FILE_RIGHTS = {3: (1 << 15) - 1, 5: 1 << 15, 9: 1 << 16}  # files, devices' ioctl, named sockets
_NETWORK_RIGHTS = {4: 0b0011, 10: 0b1100}  # TCP, UDP
_SCOPES = {6: 0b11}  # abstract sockets and signals


def is_available() -> bool:
    try:
        return sys.platform == "linux" and _version() >= _MIN_VERSION
    except OSError:
        return False


class Ruleset:
    """Allows writing in one folder and reading the given paths, and nothing else."""

    def __init__(self, folder: str, readable: Iterable[str]) -> None:
        version = _version()
        files, network, scopes = (
            reduce(or_, (rights for since, rights in table.items() if since <= version), 0)
            for table in (_FILE_RIGHTS, _NETWORK_RIGHTS, _SCOPES)
        )
        refused = struct.pack("=QQQ", files, network, scopes)
        self._descriptor = _call("syscall", _CREATE_RULESET, refused, len(refused), 0)
        self._allow(folder, files & ~_MAKE_DEVICE)
        self._allow(os.devnull, _READ_FILE | _WRITE_FILE | _TRUNCATE)
        for path in readable:
            listing = _READ_DIR if os.path.isdir(path) else 0  # noqa: PTH112  pathlib slows a fork
            with suppress(FileNotFoundError, NotADirectoryError, PermissionError):
                self._allow(path, _EXECUTE | _READ_FILE | listing)

    def enforce(self) -> None:
        """Confine this process and all that it starts. It cannot be undone."""
        _call("prctl", _PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
        _call("syscall", _RESTRICT_SELF, self._descriptor, 0)
        os.close(self._descriptor)  # or this process could add rules for the next one

    def _allow(self, path: str, rights: int) -> None:
        descriptor = os.open(path, os.O_PATH)
        try:
            rule = struct.pack("=Qi", rights, descriptor)
            _call("syscall", _ADD_RULE, self._descriptor, _RULE_PATH_BENEATH, rule, 0)
        finally:
            os.close(descriptor)


_libc = ctypes.CDLL(None, use_errno=True) if sys.platform == "linux" else None


def _version() -> int:
    return _call("syscall", _CREATE_RULESET, 0, 0, _ASK_VERSION)


def _call(function: str, *arguments: int | bytes) -> int:
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    result: int = getattr(_libc, function)(*words)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
