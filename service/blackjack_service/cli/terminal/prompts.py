"""Asking the person at the terminal."""

import os
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from blackjack_schemas import Advice
from blackjack_schemas.base import fold
from blackjack_service.cli.terminal.dialogues import Question, hint_line

Ask = Callable[[str], str]

NOT_UNDERSTOOD = "Sorry, I did not get that."
_POLL_SECONDS = 0.1
# ANSI escapes that push the prompt down a line, and write in the gap without wrapping. The cursor
# keeps its place in the prompt.
_ABOVE_THE_PROMPT = "\x1bD\x1b[A\x1b7\x1b[L\r\x1b[?7l{}\x1b[?7h\x1b8\x1b[B"


def ask(prompt: str, news: Callable[[], Iterable[str]] | None = None) -> str:
    """Return the answer, without the quotes or full stop that people add.

    While the person types, a terminal shows the lines from `news` above the prompt.
    """
    # Not `input`, which discards a Ctrl-C that arrives while it flushes the prompt.
    print(prompt, end="", flush=True)
    if news and sys.stdin.isatty() and sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        _show_until_answered(news)
    if not (typed := sys.stdin.readline()):
        raise EOFError
    if not sys.stdin.isatty():  # so that a piped game reads like a typed one
        print(typed.strip())
    return typed.strip().lstrip("\ufeff '\"").rstrip(" .!'\"")


def _show_until_answered(news: Callable[[], Iterable[str]]) -> None:
    if sys.platform != "win32":  # Windows cannot wait for a line with a timeout
        import termios

        try:
            while not select.select([sys.stdin], [], [], _POLL_SECONDS)[0]:
                print("".join(map(_ABOVE_THE_PROMPT.format, news())), end="", flush=True)
        except Exception:
            termios.tcflush(sys.stdin, termios.TCIFLUSH)  # discard a half-typed answer
            print()
            raise


def choose(question: Question, advice: Callable[[], Advice], ask: Ask = ask, hands: int = 1) -> str:
    """Ask until the answer is a move. `?` gets a hint, which covers all the player's `hands`."""
    print(question.text)
    while (word := fold(ask(question.prompt))) not in question.moves:
        print(hint_line(advice(), hands) if word in ("?", "hint") else NOT_UNDERSTOOD)
    return question.moves[word]


@contextmanager
def goodbye_on_leaving() -> Iterator[None]:
    try:
        yield
    except (EOFError, KeyboardInterrupt) as leaving:
        print("\nGoodbye.")
        sys.exit(0 if isinstance(leaving, EOFError) else 130)
