"""The best chart's cells, in the detail that a drill needs."""

from typing import Annotated

from pydantic import Field

from blackjack_schemas.base import ReplyModel
from blackjack_schemas.moves import MoveName
from blackjack_schemas.odds import Exact
from blackjack_schemas.rules import RulesChoice

OpenMoves = Annotated[list[MoveName], Field(description="The moves that are open.")]
Costs = Annotated[
    dict[str, float],
    Field(
        description="What each open move gives up against `best`, in first bets, each time that it "
        "is made. It is a mean over the cell's hands, and 0 for a move that is no worse."
    ),
]


class CellsRequest(RulesChoice):
    """The rules whose cells are wanted, for a full shoe."""


class ExampleHand(ReplyModel):
    """A hand that play can come to. `/advice` takes its first three fields."""

    hand: list[str] = Field(description="Its cards' values, `A` to `10`, in the order dealt.")
    hands: int = Field(description="How many hands the player has: above 1 after a split.")
    ace_values: list[int] | None = Field(
        description="What its aces were chosen to count, in order. Null if none was chosen."
    )
    total: int = Field(description="Without an ace that is still to be chosen.")
    soft: bool = Field(description="An ace counts 11 and can still fall to 1.")


class CellForm(ReplyModel):
    """The hands of a cell that have the same moves open."""

    moves: OpenMoves
    best: MoveName = Field(description="The best chart's move.")
    costs: Costs
    frequency: float = Field(
        description="How many times an average game that follows the chart comes here."
    )
    examples: list[ExampleHand] = Field(
        description="The commonest few. They are from a split only if the form has no others."
    )


class Cell(ReplyModel):
    """One cell of the best chart."""

    row: str = Field(description="The chart's row.")
    column: str = Field(description="The chart's column.")
    forms: list[CellForm] = Field(description="The commonest first.")


class Cells(ReplyModel):
    """Every cell of the best chart that play can come to."""

    cells: list[Cell] = Field(description="In the chart's order.")
    exact: Exact
