"""Runs a lab program, with its cards and its input coming from the command.

A run is given a rank for each call of `randint` at the start. It marks each call in its output and
goes on, which saves a round trip to the command for every card. `lab.runs` reads the marks.
"""

import io
import os
import random
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from blackjack_service.classroom.child.channel import Channel
from blackjack_service.classroom.child.launcher import serve
from blackjack_service.classroom.child.loading import execute
from blackjack_service.classroom.child.supervisor import Run

_OTHER_WAYS_TO_DRAW = ("choice", "choices", "randrange", "sample", "shuffle", "random", "uniform")


class _Marks:
    def __init__(self) -> None:
        self._output = os.dup(1)  # a copy, since the program may close or redirect its own
        self.since_question: set[str] = set()

    def write(self, mark: str) -> None:
        _flush()
        os.write(self._output, f"\0{mark}\0".encode())

    def write_once(self, mark: str) -> None:
        """Once between two questions, so that marks do not use up the limit on output."""
        if mark not in self.since_question:
            self.since_question.add(mark)
            self.write(mark)


class _Keyboard(io.TextIOBase):
    """`input` reads from `sys.stdin`, so replacing that serves both."""

    def __init__(self, channel: Channel, marks: _Marks) -> None:
        self._channel, self._marks = channel, marks

    def readline(self, size: int | None = -1, /) -> Any:
        _flush()
        self._marks.since_question.clear()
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
    real_randint, real_seed, ranks, marks = random.randint, random.seed, list[int](), _Marks()

    def randint(a: int, b: int) -> int:
        number = real_randint(a, b)
        if not _is_card_range(a, b):
            marks.write_once(f"other randint({a}, {b})")
            return number
        if not ranks:
            os._exit(0)
        marks.write(f"card {a:.0f} {b:.0f}")
        return ranks.pop(0)

    def seed(a: object = None, version: int = 2) -> None:
        """It seeds nothing, since runs are compared with one another."""
        if a is not None:
            marks.write_once(f"seed {a!r}")

    def run(deal: bytes) -> None:
        ranks.extend(deal)
        real_seed(0)
        _run(channel.path)

    for name in _OTHER_WAYS_TO_DRAW:
        setattr(random, name, _marked(name, marks))
    random.randint, random.seed = randint, seed
    random.Random.randint = staticmethod(randint)  # type: ignore[method-assign, assignment]
    sys.stdin = _Keyboard(channel, marks)
    # Pauses and commands that clear the screen would only cost time.
    time.sleep = lambda seconds: None
    os.system = lambda command: 0
    return run


def _marked(name: str, marks: _Marks) -> Callable[..., object]:
    function = getattr(random, name)

    def call(*arguments: object, **keywords: object) -> object:
        marks.write_once(f"other {name}")
        return function(*arguments, **keywords)

    return call


def _run(path: str) -> None:
    try:
        execute(path, "__main__")
    except SystemExit as leaving:
        if isinstance(leaving.code, str):
            print(leaving.code)
    _flush()


if __name__ == "__main__":
    serve(prepare)
