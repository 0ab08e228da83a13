"""Working through a class's submissions, one to a core."""

import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager
from typing import TypeVar

from blackjack_service.classroom.processes import Launcher
from blackjack_service.classroom.submissions.submission import Submission
from blackjack_service.errors import InputError
from blackjack_service.settings import usable_cores

T = TypeVar("T")

_POLL_SECONDS = 0.1


def for_each(
    launcher: Launcher,
    submissions: Sequence[Submission],
    work: Callable[[Submission, Launcher], T],
    on_done: Callable[[], object] = lambda: None,
) -> list[T]:
    """Do the work for each, and close the launcher.

    Ctrl-C, SIGTERM or SIGHUP ends every process and removes its folder, and then exits.
    """
    if os.name != "posix":
        raise InputError("running students' files needs Linux or macOS; on Windows, use WSL")
    with _deferring_stop_signals() as received, closing(launcher):
        pool = ThreadPoolExecutor(usable_cores())
        try:
            futures = [pool.submit(work, submission, launcher) for submission in submissions]
            pending = set(futures)
            while pending and not received:
                done, pending = wait(pending, _POLL_SECONDS)
                for future in done:
                    future.result()
                    on_done()
        finally:
            launcher.cancelled.set()
            pool.shutdown(cancel_futures=True)
    return [future.result() for future in futures]


@contextmanager
def _deferring_stop_signals() -> Iterator[list[int]]:
    """Record stop signals, and exit only after the block, so that none interrupts the clean-up."""
    received: list[int] = []
    with ExitStack() as handlers:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            # A signal that is ignored, as under nohup, stays ignored.
            if signal.getsignal(number) != signal.SIG_IGN:
                previous = signal.signal(number, lambda number, _: received.append(number))
                handlers.callback(signal.signal, number, previous)
        yield received
    if received:
        sys.exit(128 + received[0])
