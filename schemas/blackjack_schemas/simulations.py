"""Shoes that the service plays by a chart, with exceptions that depend on the count."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, PlainValidator, WithJsonSchema, model_validator

from blackjack_schemas.base import Between, OneOf, ReplyModel, RequestModel, quote
from blackjack_schemas.betting import Bankroll, Betting, Ramp, price
from blackjack_schemas.counting import (
    COUNTS,
    DEFAULT_COUNT,
    DEFAULT_PENETRATION,
    MAX_COUNT,
    AtCount,
    Count,
    Penetration,
    read_whole,
)
from blackjack_schemas.fairness import Seed
from blackjack_schemas.moves import MoveName
from blackjack_schemas.odds import COLUMNS, ROWS, Chart, read_chart, read_moves
from blackjack_schemas.rules import RulesChoice

MAX_SIMULATED_SHOES = 100_000
MAX_FIRST_SHOE = 10**12
MAX_PLAYS = 500


class _Row(OneOf):
    def read(self, value: object) -> object:
        try:
            return super().read(value)
        except ValueError:  # there are too many rows to list
            raise ValueError(
                f"{quote(value)} is not a row: write `hard 16`, `soft 18`, `pair 8` or `insurance`"
            ) from None


_Index = Annotated[
    int | None,
    PlainValidator(lambda written: None if written is None else read_whole(written, MAX_COUNT)),
    WithJsonSchema({"type": ["integer", "null"], "minimum": -MAX_COUNT, "maximum": MAX_COUNT}),
]


class Play(RequestModel):
    """An exception to the chart. A total's plays also govern a pair that would not be split."""

    model_config = ConfigDict(serialize_by_alias=True)

    row: Annotated[str, _Row(*ROWS)] = Field(description="A chart's row, such as `hard 16`.")
    column: Annotated[str, OneOf(*COLUMNS)] = Field(description="The dealer's up card.")
    from_: _Index = Field(default=None, alias="from", description="At this count or above.")
    below: _Index = Field(default=None, description="Below this count, in place of `from`.")
    moves: Annotated[
        list[MoveName], PlainValidator(read_moves, json_schema_input_type=list[MoveName])
    ] = Field(description="The first that is open is played.")

    @model_validator(mode="after")
    def _one_test(self) -> Self:
        if (self.from_ is None) == (self.below is None):
            raise ValueError("a play needs either `from` or `below`")
        if not self.moves:
            raise ValueError("a play needs a move")
        return self


class NewSimulation(RulesChoice):
    """A table, a way of playing and a way of betting. The rules must have a finite shoe."""

    penetration: Penetration = DEFAULT_PENETRATION
    count: Count = COUNTS[DEFAULT_COUNT]
    chart: Annotated[
        Chart | None,
        PlainValidator(
            lambda written: None if written is None else read_chart(written),
            json_schema_input_type=Chart | None,
        ),
    ] = Field(default=None, description="As for `/grades`. By default, the best for a full shoe.")
    plays: list[Play] | None = Field(
        default=None,
        max_length=MAX_PLAYS,
        description="The first that applies at the decision and has an open move replaces a cell.",
    )
    seed: Seed = None
    first_shoe: Annotated[int, Between(1, MAX_FIRST_SHOE)] = Field(
        default=1, description="The number of the first shoe, so that runs of one seed can adjoin."
    )
    shoes: Annotated[int, Between(1, MAX_SIMULATED_SHOES)] = Field(
        default=10_000, description="How many shoes to play."
    )
    ramp: Ramp = None
    bankroll: Bankroll = None


class Simulation(ReplyModel):
    """How the shoes came out."""

    seed: str = Field(description="Send it again, with a later `first_shoe`, to go on.")
    shoes: int = Field(description="How many shoes were played.")
    games: int = Field(description="How many rounds they held.")
    mean: float = Field(description="The mean net, in first bets, whatever the ramp.")
    stderr: float | None = Field(description="Its standard error; null for a single game.")
    by_count: list[AtCount] = Field(description="By the count before the deal, in rising order.")
    betting: Betting

    @classmethod
    def of(
        cls, seed: str, shoes: int, by_count: list[AtCount], ramp: Ramp, bankroll: Bankroll
    ) -> Self:
        """Every figure follows from `by_count`, so runs that are added up are priced like one."""
        flat = price(by_count)
        return cls(
            seed=seed,
            shoes=shoes,
            games=sum(entry.games for entry in by_count),
            mean=flat.win_rate,
            stderr=flat.stderr,
            by_count=by_count,
            betting=price(by_count, ramp, bankroll),
        )
