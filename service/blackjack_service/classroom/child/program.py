"""Runs a lab program, with its cards and its input coming from the command.

A run is given its deal's ranks at the start. It marks each draw in its output and goes on, which
saves a round trip to the command for every card.
"""

import io
import os
import random
import sys
import time
from contextlib import suppress
from typing import Any

from blackjack_service.classroom.child.channel import Channel
from blackjack_service.classroom.child.launcher import serve
from blackjack_service.classroom.child.loading import execute
from blackjack_service.classroom.child.supervisor import Run


class _Keyboard(io.TextIOBase):
    """`input` reads from `sys.stdin`, so replacing that serves both."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def readline(self, size: int | None = -1, /) -> Any:
        _flush()
        return self._channel.ask("input") + "\n"


def _flush() -> None:
    """The program may have wrapped its output in a buffer of its own, or closed it."""
    with suppress(ValueError):
        sys.stdout.flush()


def _is_card_range(low: int, high: int) -> bool:
    """Whether `randint` is drawing a card, even with a wrong range such as 1 to 10.

    Other ranges pick a suit or a message, and stay random.
    """
    return low in (0, 1, 2) and (9 <= high <= 15 or high in (51, 52))


def prepare(channel: Channel) -> Run:
    real_randint, ranks = random.randint, list[int]()
    output = os.dup(1)  # a copy, since the program may close or redirect its standard output

    def randint(a: int, b: int) -> int:
        number = real_randint(a, b)
        if not _is_card_range(a, b):
            return number
        _flush()
        os.write(output, b"\0draw %d %d\0" % (a, b))  # `lab.transcript` reads this
        if not ranks or (a, b) != (1, 13):
            os._exit(0)
        return ranks.pop(0)

    def run(deal: bytes) -> None:
        ranks.extend(deal)
        _run(channel.path)

    random.randint = randint
    random.Random.randint = staticmethod(randint)  # type: ignore[method-assign, assignment]
    sys.stdin = _Keyboard(channel)
    # Pauses and commands that clear the screen would only cost time.
    time.sleep = lambda seconds: None
    os.system = lambda command: 0
    return run


def _run(path: str) -> None:
    random.seed(0)  # so that a report can be repeated
    try:
        execute(path, "__main__")
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
    _flush()


if __name__ == "__main__":
    serve(prepare)
