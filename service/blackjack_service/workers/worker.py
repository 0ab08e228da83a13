"""A child process that runs one function call at a time, and ends when its standard input closes.

A thread would compete with the event loop for the interpreter. The pools of the standard library
and of loky leave their processes behind after a `kill -9`, and fail every queued job when one
process dies. The former also imports the main script of a program that embeds the app again.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerLostError(RuntimeError):
    """The process died during a call. The next call starts another."""


class Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        if self._process is None or self._process.poll() is not None:
            self.stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, str(self._niceness)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD,
                # Ctrl-C is for the parent to handle. A session of its own would do that too, but
                # Linux shares the processor out by session first, and niceness would not count.
                process_group=0,
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls
        assert answers
        try:
            pickle.dump((function, args), calls)
            calls.flush()
            answer: T | Exception = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.stop()
            raise WorkerLostError from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _answer_calls(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, args = pickle.load(sys.stdin.buffer)
            try:
                answer = function(*args)
            except Exception as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _answer_calls(int(sys.argv[1]))
