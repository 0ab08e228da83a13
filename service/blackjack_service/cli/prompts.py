"""Asking the person at the terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager


def ask(prompt: str) -> str:
    """The answer, without the quotes or full stop that people add."""
    # Not `input`, which discards a Ctrl-C that arrives while it flushes the prompt.
    print(prompt, end="", flush=True)
    if not (typed := sys.stdin.readline()):
        raise EOFError
    if not sys.stdin.isatty():  # so that a piped game reads like a typed one
        print(typed.strip())
    return typed.strip().lstrip("\ufeff '\"").rstrip(" .!'\"")


@contextmanager
def goodbye_on_leaving() -> Iterator[None]:
    try:
        yield
    except (EOFError, KeyboardInterrupt) as leaving:
        print("\nGoodbye.")
        sys.exit(0 if isinstance(leaving, EOFError) else 130)
