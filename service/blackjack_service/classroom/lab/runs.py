"""Running a program once, and recording what it prints, asks and calls."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from blackjack_service.classroom.processes import Child, RunError

MAX_CALLS = 120  # the run is ended at its next call of `randint`
_MAX_QUESTIONS = 60
_TERMINAL_CODE = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|c)")
_MARK = re.compile(r"\x00(card(?= \d \d\d?\x00)|other|seed) ([^\x00]*)\x00")  # see `child.program`

# An `opening` question comes before the first card, and an `extra` is a pause or the like. A `late`
# question comes once the player has nothing more to decide.
Question = Literal["ask for card", "ask for ace", "opening", "extra", "late"]


class Moment(NamedTuple):
    """A place in a run's output."""

    answered: int  # how many questions come before it
    offset: int = 0  # in what was printed since the last of them


class Call(NamedTuple):
    """A call of `randint` with a range that could be a card's."""

    moment: Moment
    rank: int
    card_range: tuple[int, int]


class Answer(NamedTuple):
    question: Question
    text: str


@dataclass
class Run:
    ranks: bytes  # what each call returns
    printed: list[str] = field(default_factory=list)  # before each answer, and after the last
    answers: list[Answer] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    other_calls: list[tuple[Moment, str]] = field(default_factory=list)  # such as `choice`
    seeds: list[tuple[Moment, str]] = field(default_factory=list)  # the `repr` of each
    error: RunError | None = None

    @property
    def offers(self) -> list[int]:
        """The number of each question that was answered as the offer of a card."""
        return [n for n, answer in enumerate(self.answers) if answer.question == "ask for card"]

    def line_start(self, moment: Moment) -> Moment:
        offset = self.printed[moment.answered].rfind("\n", 0, moment.offset) + 1
        return Moment(moment.answered, offset)

    def add_output(self, output: str) -> None:
        *parts, rest = _MARK.split(_TERMINAL_CODE.sub("", output))
        printed = ""
        for text, kind, value in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
            printed += text
            moment = Moment(len(self.answers), len(printed))
            if kind != "card":
                (self.seeds if kind == "seed" else self.other_calls).append((moment, value))
            elif len(self.calls) < MAX_CALLS:
                low, high = map(int, value.split())
                self.calls.append(Call(moment, self.ranks[len(self.calls)], (low, high)))
        self.printed.append(printed + rest)


# Gives the answer to the question that ends the run so far. None stops the run there.
Answerer = Callable[[Run], Answer | None]


def record(child: Child, ranks: bytes, answerer: Answerer) -> Run:
    run = Run(ranks)
    child.start(ranks)
    try:
        while child.receive() != ["exit"]:
            run.add_output(child.new_output())
            answer = answerer(run)
            run.answers.append(answer or Answer("late", ""))
            child.reply(answer.text if answer and len(run.answers) < _MAX_QUESTIONS else None)
    except RunError as error:
        run.error = error
    run.add_output(child.new_output())
    return run
