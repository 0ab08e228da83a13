"""Runs a bot's `policy` on the situations that the command sends."""

import os.path
import random
import reprlib
import sys
import traceback
from collections.abc import Callable
from functools import partial
from types import FrameType
from typing import Any, NoReturn

from blackjack_schemas import Situation
from blackjack_schemas.base import fold
from blackjack_service.classroom.child.channel import Channel
from blackjack_service.classroom.child.launcher import serve
from blackjack_service.classroom.child.loading import execute

_INPUT_HINT = "A bot cannot call input(). Its policy is given the situation, and returns a move."
_GUARD_HINT = (
    "This happened while the file was loading. Put any trials of your own under "
    '`if __name__ == "__main__":`, so that they run only when you run the file yourself.'
)


class _Question:
    """A situation, and the answers that the policy has given to it."""

    def __init__(self, fields: dict[str, Any]) -> None:
        self.situation = Situation(**fields)
        self.moves: dict[str, str] = {}  # by the policy's own spelling


class _Bot:
    """Asks the policy in every game, so that a random policy gets a correct standard error."""

    def __init__(self, channel: Channel, policy: Callable[[Situation], object]) -> None:
        self._channel, self._policy = channel, policy

    def decide(self, question: _Question) -> str:
        answer = self._policy(question.situation)
        if not isinstance(answer, str):
            self._refuse(question.situation, answer)
        if answer not in question.moves:
            named = [move for move in question.situation.moves if fold(move) == fold(answer)]
            if not named:
                self._refuse(question.situation, answer)
            question.moves[answer] = named[0]
        return question.moves[answer]

    def _refuse(self, situation: Situation, answer: object) -> NoReturn:
        from blackjack_client.bots import describe_closed_move  # slow to import, and seldom needed

        line = self._line_of_return(situation, answer)
        shown = answer if len(repr(answer)) < 40 else reprlib.repr(answer)
        self._channel.fail("move", describe_closed_move(situation, shown), line)

    def _line_of_return(self, situation: Situation, answer: object) -> int | None:
        """The line at which the policy returned this answer.

        It calls the policy again under a profiler, up to 100 times in case the policy is random.
        """
        lines: list[int] = []

        def note_return(frame: FrameType, event: str, _: object) -> None:
            if event == "return" and frame.f_code.co_filename == self._channel.path:
                lines.append(frame.f_lineno)

        sys.setprofile(note_return)
        try:
            repeated = any(repr(self._policy(situation)) == repr(answer) for _ in range(100))
        finally:
            sys.setprofile(None)
        if repeated and lines:
            return lines[-1]
        return getattr(getattr(self._policy, "__code__", None), "co_firstlineno", None)


def _hint_while_loading(cause: str, detail: str) -> str:
    is_a_trial = cause in ("time", "output", "memory", "exit", "confined")
    if detail.startswith("EOFError"):
        return f"{_INPUT_HINT} {_GUARD_HINT}"
    return _GUARD_HINT if is_a_trial or _is_from_client() else ""


def _is_from_client() -> bool:
    frames = traceback.walk_tb(sys.exc_info()[2])
    return any(frame.f_globals.get("__package__") == "blackjack_client" for frame, _ in frames)


def _hint_while_playing(questions: dict[int, _Question], cause: str, detail: str) -> str:
    if cause != "exception":
        return ""
    if detail.startswith("EOFError"):
        return _INPUT_HINT
    from blackjack_client.bots import DEALER_ADVICE, is_about_missing_dealer  # slow to import

    error, situations = sys.exception(), (question.situation for question in questions.values())
    return DEALER_ADVICE if error and is_about_missing_dealer(error, situations) else ""


def run(channel: Channel) -> None:
    # Seed from the file's name, so that a random bot is repeatable and learns nothing of the cards.
    random.seed(os.fsencode(os.path.basename(channel.path)))  # noqa: PTH119
    channel.hint = _hint_while_loading
    policy = getattr(execute(channel.path, "student_bot"), "policy", None)
    if not callable(policy):
        channel.fail("move", "The file defines no function `policy(situation)`.", None)
    bot, moves = _Bot(channel, policy), list[str]()
    questions: dict[int, _Question] = {}
    channel.hint = partial(_hint_while_playing, questions)
    while True:
        channel.stop_timer()
        new_situations, numbers = channel.ask("moves", moves)
        channel.restart_timer()
        questions |= {number: _Question(fields) for number, fields in new_situations}
        moves = [bot.decide(questions[number]) for number in numbers]


if __name__ == "__main__":
    serve(lambda channel: lambda _: run(channel))
