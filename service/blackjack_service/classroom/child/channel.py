"""A student's process talks to the command in lines of JSON: a kind of message, then its values."""

import errno
import json
import os
import signal
import traceback
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

_MAX_DETAIL_LENGTH = 600


class Channel:
    def __init__(self, descriptor: int, path: str, seconds: float) -> None:
        os.set_inheritable(descriptor, False)
        self._reader = os.fdopen(descriptor, "rb")
        self._writer = os.fdopen(descriptor, "wb", closefd=False)
        self._seconds = seconds
        self.path = path  # of the student's file
        self.hint: Callable[[str, str], str] = lambda cause, detail: ""  # follows a failure

    def restart_timer(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, self._seconds)

    def stop_timer(self) -> None:
        signal.setitimer(signal.ITIMER_REAL, 0)

    def send(self, kind: str, *values: object) -> None:
        self._writer.write(json.dumps([kind, *values]).encode() + b"\n")
        self._writer.flush()

    def ask(self, kind: str, *values: object) -> Any:
        """Send a message and return the reply. A reply of null ends the run."""
        self.send(kind, *values)
        if (reply := json.loads(self._reader.readline().decode() or "null")) is None:
            os._exit(0)
        return reply

    def fail(self, cause: str, detail: str, line: int | None) -> NoReturn:
        try:
            hint = self.hint(cause, detail)
            self.send("failure", cause, detail[:_MAX_DETAIL_LENGTH], line, hint)
        finally:
            os._exit(0)

    def fail_at(self, frame: FrameType | None, cause: str) -> None:
        while frame and frame.f_code.co_filename != self.path:
            frame = frame.f_back
        # If the student's code is no longer on the stack, the failed write has raised an exception.
        # Leave the report to `fail_with`, which gets the line from that exception.
        if frame or cause != "output":
            self.fail(cause, "", frame.f_lineno if frame else None)

    def fail_with(self, error: BaseException) -> NoReturn:
        if isinstance(error, SyntaxError) and error.filename == self.path:
            self.fail("syntax", error.msg, error.lineno)
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self.path]
        cause = {MemoryError: "memory", SystemExit: "exit"}.get(type(error), "exception")
        if isinstance(error, OSError) and error.errno == errno.EFBIG:
            cause = "output"
        detail = f"{type(error).__name__}: {error}".removesuffix(": ")
        if refusal := _refusal_behind(error):
            cause, detail = "confined", _what_was_refused(refusal)
        elif isinstance(error, FileNotFoundError):
            cause = "no file"
        self.fail(cause, detail, lines[-1] if lines else None)


def _refusal_behind(error: BaseException | None) -> PermissionError | None:
    """A library such as urllib raises an error of its own while it handles the kernel's."""
    if error is None or isinstance(error, PermissionError):
        return error
    return _refusal_behind(error.__context__)


def _what_was_refused(refusal: PermissionError) -> str:
    if refusal.filename:
        return f"using {refusal.filename}, which is outside its own folder"
    return "signalling another process" if refusal.errno == errno.EPERM else "using the network"
