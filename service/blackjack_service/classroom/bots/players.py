"""Getting a step's moves from a bot: a Python file in its own process, or a chart."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import blackjack_schemas as wire
from blackjack_client import chart_policy
from blackjack_client.bots import DEALER_ADVICE
from blackjack_service.bulk.matches.situations import Situation, catalogue_of
from blackjack_service.classroom.processes import Child, Launcher, Limits, RunError
from blackjack_service.classroom.submissions.kinds import Kind
from blackjack_service.classroom.submissions.submission import Submission, SubmissionError
from blackjack_service.formats.charts.reader import read_chart
from blackjack_service.formats.text import FormatError
from blackjack_service.play.views.games import rules_view
from blackjack_service.rules.options import Rules

OUTPUT_BYTES = 100_000_000  # room for a line of debugging at every decision
_MAX_CHART_BYTES = 4 << 20
# Unlike `<`, these compare with None without an error.
_COMPARES_DEALER = re.compile(rb"\.dealer\s*(==|!=|in\b|not in\b)")

# Takes each open game's situation, as its number in the catalogue, and returns each game's move.
Decide = Callable[[list[int]], list[str]]


@contextmanager
def open_bot(
    submission: Submission, rules: Rules, seconds: float, launcher: Launcher
) -> Iterator[tuple[Decide, list[str]]]:
    """Yields the bot's `Decide` function, and any notes about its file."""
    situations = catalogue_of(rules).situations
    if submission.main and submission.main.kind is Kind.CHART:
        yield _read_chart_bot(submission, rules, situations)
    else:
        with launcher.launch(submission, Limits(seconds, OUTPUT_BYTES)) as child:
            yield _ProgramBot(child, situations).decide, _notes_on(submission.read(), rules)


def _notes_on(source: bytes, rules: Rules) -> list[str]:
    is_slip = rules.deal == "one_card" and _COMPARES_DEALER.search(source) and b"None" not in source
    return [DEALER_ADVICE.removesuffix(".")] if is_slip else []


class _ProgramBot:
    """The process is sent situations only: no seed, card, game number or result."""

    def __init__(self, child: Child, situations: list[Situation]) -> None:
        self._child, self._situations, self._sent = child, situations, set[int]()
        child.start()
        self._receive_moves()  # an empty list, which says that the file has loaded

    def decide(self, numbers: list[int]) -> list[str]:
        new = set(numbers) - self._sent
        self._sent |= new
        self._child.reply([[(n, self._situations[n]._asdict()) for n in new], numbers])
        return self._receive_moves()

    def _receive_moves(self) -> list[str]:
        match self._child.receive():
            case ["moves", list(moves)]:
                return moves
        raise RunError("exit", "It ended its own process.")


def _read_chart_bot(
    submission: Submission, rules: Rules, situations: list[Situation]
) -> tuple[Decide, list[str]]:
    content = submission.read()
    if len(content) > _MAX_CHART_BYTES:
        raise SubmissionError(f"It is over {_MAX_CHART_BYTES >> 20} MiB, too large for a chart.")
    try:
        chart, notes = read_chart(content, rules_view(rules))
    except FormatError as error:
        raise SubmissionError(f"It cannot be read as a chart: {error}") from None
    policy = chart_policy(chart)

    def decide(numbers: list[int]) -> list[str]:
        try:
            moves = {n: policy(wire.Situation(**situations[n]._asdict())) for n in set(numbers)}
        except LookupError as gap:
            raise RunError("move", f"{gap}.") from None
        return [moves[number] for number in numbers]

    return decide, notes
