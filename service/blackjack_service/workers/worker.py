"""A child process that runs one function call at a time, and ends when its standard input closes.

A thread would compete with the event loop for the interpreter. The pools of the standard library
and of loky leave their processes behind after a `kill -9`, and fail every queued job when one
process dies. The former also imports the main script of a program that embeds the app again.
"""

import gc
import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, TypeVar, cast

T = TypeVar("T")

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")

# The arguments are the niceness, and then the parent's `sys.path`.
_CHILD_PROGRAM = f"""
import sys
sys.path[:] = sys.argv[2:]
from {__name__} import answer_calls
answer_calls(int(sys.argv[1]))
"""
_READY = b"blackjack worker ready\n"  # any output before this is from Python's start-up hooks

log = logging.getLogger("blackjack")


class WorkerLostError(RuntimeError):
    """The process could not start, or died during a call. The next call starts another."""


class Worker:
    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False
        self._starting = threading.Lock()  # `close` is called from another thread than `call`

    def call(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        request = pickle.dumps((function, args))
        try:
            process = self._running_process()
            calls, answers = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
            calls.write(request)
            calls.flush()
            answer: T | Exception = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            exit_status = self._end_process()
            if not self._closed:
                fields = {"cause": type(error).__name__, "exit_status": exit_status}
                log.error("worker process failed", extra={"fields": fields})
            raise WorkerLostError from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def close(self) -> None:
        with self._starting:
            self._closed = True
        self._end_process()

    def _running_process(self) -> subprocess.Popen[bytes]:
        if (process := self._process) and process.poll() is None:
            return process
        self._end_process()
        with self._starting:
            if self._closed:
                raise WorkerLostError
            self._process = process = subprocess.Popen(
                [sys.executable, "-c", _CHILD_PROGRAM, str(self._niceness), *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | ONE_THREAD,
                # Ctrl-C is for the parent to handle. A session of its own would do that too, but
                # Linux shares the processor out by session first, and niceness would not count.
                process_group=0,
            )
        if not any(line.endswith(_READY) for line in cast(IO[bytes], process.stdout)):
            raise EOFError
        return process

    def _end_process(self) -> int | None:
        """Returns its exit status."""
        process, self._process = self._process, None
        if process is None:
            return None
        with suppress(OSError), process:
            process.kill()
        return process.returncode


def answer_calls(niceness: int) -> None:
    """The child's main loop."""
    if hasattr(os, "nice"):
        os.nice(niceness)
    gc.set_threshold(20_000)  # imports and the solver make many objects, and few cycles
    # Answers go to a copy of standard output, so that no `print` can corrupt them.
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    with suppress(EOFError, BrokenPipeError):
        answers.write(_READY)
        while True:
            answers.flush()
            function, args = pickle.load(sys.stdin.buffer)
            try:
                answer = function(*args)
            except Exception as error:
                answer = error
            pickle.dump(answer, answers)
