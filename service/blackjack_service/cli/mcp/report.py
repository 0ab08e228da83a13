"""The report of a run: what the model's moves cost. The model is never shown it."""

import math
import sys
from collections import Counter, defaultdict
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from blackjack_schemas import GameState, Review, Rules
from blackjack_schemas.charts import rows_for, value_name
from blackjack_schemas.odds import Mistake
from blackjack_service.cli.outputs import OutputFile
from blackjack_service.errors import InputError


class Report(BaseModel):
    model_config = ConfigDict(extra="forbid")  # a file that someone has added to is not ours

    games: int | None
    played: int
    finished: bool
    mean: float | None
    regret: float | None
    stderr: float | None
    illegal_moves: int
    mistakes: list[Mistake]
    rules: Rules
    seed: str | None = Field(default=None, exclude_if=lambda seed: seed is None)


def report_file(name: str) -> OutputFile:
    file = OutputFile(name, "--report", "a report of `mcp`", _is_report)
    if file.is_stream:
        raise InputError(f"--report needs a file, since it is rewritten: {name} is not one")
    return file


def _is_report(text: str) -> bool:
    try:
        return bool(Report.model_validate_json(text))
    except ValidationError:
        return False


class Scorer:
    """Keeps only sums, so that a run with no end takes no more memory."""

    def __init__(self, file: OutputFile, rules: Rules, seed: str, games: int | None) -> None:
        self._file, self._rules, self._seed, self._games = file, rules, seed, games
        self._played = self._illegal_moves = 0
        self._net = self._regret = self._regret_squared = 0.0
        # By row, column, move and best move.
        self._times: Counter[tuple[str, str, str, str]] = Counter()
        self._costs: dict[tuple[str, str, str, str], float] = defaultdict(float)

    def add(self, states: Sequence[GameState], review: Review) -> None:
        """`states` are a finished game's, one for each version."""
        assert states[-1].result
        self._played += 1
        self._net += states[-1].result.net
        self._regret += review.regret
        self._regret_squared += review.regret**2
        for made in review.decisions:
            if made.cost:
                mistake = *_chart_cell(states[made.version]), made.move, made.best
                self._times[mistake] += 1
                self._costs[mistake] += made.cost
        self.save()

    def count_illegal_move(self) -> None:
        self._illegal_moves += 1
        self.save()

    def save(self) -> None:
        """A failed write must not end the run, since the next one holds everything."""
        try:
            self._file.write(self._report().model_dump_json(indent=2) + "\n")
        except InputError as error:
            print(f"blackjack: {error}", file=sys.stderr)

    def _report(self) -> Report:
        played, finished = self._played, self._played == self._games
        mistakes = [
            Mistake(
                **dict(zip(("row", "column", "move", "best"), mistake, strict=True)),
                cost=cost / played,
                frequency=self._times[mistake] / played,
            )
            for mistake, cost in self._costs.items()
        ]
        return Report(
            games=self._games,
            played=played,
            finished=finished,
            mean=self._net / played if played else None,
            regret=self._regret / played if played else None,
            stderr=self._stderr() if played > 1 else None,
            illegal_moves=self._illegal_moves,
            mistakes=sorted(mistakes, key=lambda mistake: -mistake.cost),
            rules=self._rules,
            seed=self._seed if finished else None,
        )

    def _stderr(self) -> float:
        squares = self._regret_squared - self._regret**2 / self._played
        return math.sqrt(max(squares, 0) / (self._played - 1) / self._played)


def _chart_cell(game: GameState) -> tuple[str, str]:
    hand, up_cards = game.hand, game.dealer.cards
    pair = hand.cards[0].pips if "split" in game.moves else None
    row = rows_for(hand.total, hand.soft, pair, game.moves)[0]
    return row, value_name(up_cards[0].pips if up_cards else None)
