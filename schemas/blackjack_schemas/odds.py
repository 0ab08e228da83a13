"""Advice, reviews, charts and grades."""

import re
from typing import Annotated

from pydantic import Field, PlainValidator

from blackjack_schemas.base import ReplyModel, fold, quote
from blackjack_schemas.moves import MOVE_READER, MOVES, MoveName
from blackjack_schemas.removed import ShoeChoice
from blackjack_schemas.rules import Rules

Chart = dict[str, dict[str, list[MoveName]]]

UP_CARDS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "A")
COLUMNS = (*UP_CARDS, "none")
ROWS = (
    *(f"hard {total}" for total in range(1, 22)),
    *(f"soft {total}" for total in range(11, 22)),
    *(f"pair {card}" for card in UP_CARDS),
    *(f"ace on {total}" for total in range(21)),
    "insurance",
)
_ROW_NAMED = {fold(row): row for row in ROWS}
_COLUMN_NAMED = {fold(column): column for column in COLUMNS}

_CHART = (
    "`{row: {column: [moves]}}`; the first open move in a cell is played. Rows are like `hard 16`, "
    "`soft 18`, `pair 8`, `pair A`, `ace on 7` and `insurance`. A pair with no row, or no open "
    "move in it, plays by its total, and no `insurance` row declines. Columns are the dealer's "
    "up card, `2` to `10` and `A`, or `none` in a one-card deal."
)
Exact = Annotated[
    bool,
    Field(description="False if approximated: a split on a finite shoe, or a shoe near empty."),
]


def read_chart(written: object) -> Chart:
    chart: Chart = {}
    row_help = "write `hard 16`, `soft 18`, `pair 8`, `pair A`, `ace on 7` or `insurance`"
    for row, cells in _named(written, _ROW_NAMED, "row", row_help).items():
        chart[row] = {}
        place = f"row `{row}`"
        try:
            for column, cell in _named(
                cells, _COLUMN_NAMED, "column", "use 2 to 10, A or none"
            ).items():
                place = f"row `{row}`, column `{column}`"
                chart[row][column] = read_moves(cell)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
    return chart


def read_moves(cell: object) -> list[str]:
    moves = re.split("[/,]", cell) if isinstance(cell, str) else cell
    if not isinstance(moves, list) or len(moves) > len(MOVES):
        raise ValueError(f"{quote(cell)} is not a short list of moves")
    return [str(MOVE_READER.read(move)) for move in moves]


def _named(written: object, names: dict[str, str], kind: str, advice: str) -> dict[str, object]:
    if not isinstance(written, dict):
        raise ValueError(f"{quote(written)} is not a JSON object of {kind}s")
    entries: dict[str, object] = {}
    for key, value in written.items():
        name = names.get(fold(str(key)))
        if name is None:
            raise ValueError(f"{quote(key)} is not a {kind}: {advice}")
        if name in entries:
            raise ValueError(f"{kind} `{name}` is given twice")
        entries[name] = value
    return entries


class OddsRequest(ShoeChoice):
    """The rules and the shoe whose odds are wanted."""


class GradeRequest(ShoeChoice):
    """A chart, and the rules to grade it under."""

    chart: Annotated[Chart, PlainValidator(read_chart, json_schema_input_type=Chart)] = Field(
        description=_CHART
    )


class Advice(ReplyModel):
    """What each open move is worth, from what the player can see."""

    best: MoveName = Field(description="The move with the highest `ev`.")
    ev: dict[str, float] = Field(
        description="For each open move, the game's expected `result.net` with best play after it. "
        "That includes insurance and, after a split, all the hands together."
    )
    bust_if_hit: float | None = Field(description="The chance that a hit busts; null if not open.")
    exact: Exact


class Decision(ReplyModel):
    """A move that was made, beside the best one."""

    version: int = Field(description="The game's version before the move.")
    hand: int = Field(description="The index of the hand that was in play.")
    total: int = Field(description="Its total then.")
    soft: bool = Field(description="Whether it was soft.")
    pair: str | None = Field(
        description="If it was a pair, and the rules split pairs: its cards' value, `A` to `10`."
    )
    move: MoveName = Field(description="The move made.")
    best: MoveName = Field(description="The best move.")
    ev: dict[str, float] = Field(description="Each open move's ev, as advice gave it.")
    cost: float = Field(description="The ev that the move gave up.")


class Review(ReplyModel):
    """A game's decisions so far."""

    decisions: list[Decision] = Field(description="In order.")
    regret: float = Field(description="The sum of their costs.")
    exact: Exact


class Odds(ReplyModel):
    """What a game is worth, and how to play it."""

    ev: float = Field(
        description="The expected net of a game under best play: minus the house edge."
    )
    chart_ev: float = Field(
        description="The same under `chart`. Lower on a finite shoe and under `charlie`, where "
        "best play looks at each card held and a chart only at the total."
    )
    exact: Exact
    chart: Chart = Field(description=f"The best chart: {_CHART}")
    rules: Rules


class Mistake(ReplyModel):
    """A cell in which a move other than the best chart's was made."""

    row: str = Field(description="The chart's row.")
    column: str = Field(description="The chart's column.")
    move: MoveName = Field(description="The move made.")
    best: MoveName = Field(description="The best chart's move.")
    cards_to_charlie: int | None = Field(
        default=None,
        exclude_if=lambda cards: cards is None,
        description="Only in the review of a match with `charlie`: how many cards the hand was "
        "short of a Charlie. `best` is then the best move with that many.",
    )
    cost: float = Field(description="The ev given up here, averaged over all games.")
    frequency: float = Field(description="How many times it happens in an average game.")


class Grade(ReplyModel):
    """What a chart is worth."""

    ev: float = Field(description="The expected net of a game played by the chart.")
    best_ev: float = Field(description="The same under best play.")
    exact: Exact
    mistakes: list[Mistake] = Field(description="Costliest first.")
