"""A child process that runs one function call at a time, at low priority.

A thread would compete with the event loop for the interpreter. `multiprocessing` would import the
main script of a program that embeds the app a second time, and its workers outlive a `kill -9`;
this one ends when its standard input closes.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

T = TypeVar("T")

_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class WorkerLostError(RuntimeError):
    """The process died during a call. The next call starts another."""


class Worker:
    def __init__(self) -> None:
        self._caller = ThreadPoolExecutor(1, "solver")
        self._process: subprocess.Popen[bytes] | None = None

    def run(self, function: Callable[..., T], *args: object) -> asyncio.Future[T]:
        return asyncio.get_running_loop().run_in_executor(self._caller, self._call, function, args)

    def close(self) -> None:
        self._caller.shutdown(wait=False, cancel_futures=True)
        self._stop()

    def _call(self, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
        if self._process is None or self._process.poll() is not None:
            self._stop()
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | _ONE_THREAD,
                start_new_session=True,  # Ctrl-C is for the parent to handle
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls
        assert answers
        try:
            pickle.dump((function, args), calls)
            calls.flush()
            answer = pickle.load(answers)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self._stop()
            raise WorkerLostError from error
        if isinstance(answer, Exception):
            raise answer
        return answer

    def _stop(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(OSError), process:
                process.kill()


def _answer_calls() -> None:
    if hasattr(os, "nice"):
        os.nice(10)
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
    _answer_calls()
