"""Shoes that the service plays by a chart, with exceptions that depend on the count."""

from typing import Annotated, Self

from pydantic import ConfigDict, Field, PlainValidator, model_validator

from blackjack_schemas.adjusted import GroupSums, adjusted_win
from blackjack_schemas.base import Between, Flag, OneOf, ReplyModel, RequestModel, quote
from blackjack_schemas.betting import Betting, price_totals
from blackjack_schemas.counting import (
    COUNTS,
    DEFAULT_COUNT,
    DEFAULT_DECK_STEP,
    DEFAULT_PENETRATION,
    DEFAULT_ROUNDING,
    AtCount,
    Count,
    CountBeforeDeal,
    CountLimit,
    DeckStep,
    Penetration,
    Rounding,
)
from blackjack_schemas.fairness import Seed
from blackjack_schemas.money import DEFAULT_RISK, Bankroll, Ramp, Risk, read_ramp
from blackjack_schemas.moves import MoveName
from blackjack_schemas.odds import COLUMNS, ROWS, Chart, read_chart, read_moves
from blackjack_schemas.ramps import Spread, choose_ramp
from blackjack_schemas.rules import RulesChoice
from blackjack_schemas.runs import Totals
from blackjack_schemas.trips import TripPlan

MAX_SIMULATED_SHOES = 100_000
MAX_FIRST_SHOE = 10**12
MAX_PLAYS = 500
MAX_BOXES = 7
MAX_OWN_BOXES = 3
DEFAULT_WALK = 6
MAX_WALK = 1000


class _Row(OneOf):
    def read(self, value: object) -> object:
        try:
            return super().read(value)
        except ValueError:  # there are too many rows to list
            raise ValueError(
                f"{quote(value)} is not a row: write `hard 16`, `soft 18`, `pair 8` or `insurance`"
            ) from None


class Play(RequestModel):
    """An exception to the chart. A total's plays also govern a pair that would not be split."""

    model_config = ConfigDict(serialize_by_alias=True)

    row: Annotated[str, _Row(*ROWS)] = Field(description="A chart's row, such as `hard 16`.")
    column: Annotated[str, OneOf(*COLUMNS)] = Field(description="The dealer's up card.")
    from_: CountLimit = Field(default=None, alias="from", description="At this count or above.")
    below: CountLimit = Field(default=None, description="Below this count, in place of `from`.")
    moves: Annotated[
        list[MoveName], PlainValidator(read_moves, json_schema_input_type=list[MoveName])
    ] = Field(description="The first that is open is played.")

    @model_validator(mode="after")
    def _has_one_index_and_a_move(self) -> Self:
        if (self.from_ is None) == (self.below is None):
            raise ValueError("a play needs either `from` or `below`")
        if not self.moves:
            raise ValueError("a play needs a move")
        return self


class NewSimulation(RulesChoice):
    """Rules, a way of playing and a way of betting. The rules must have a finite shoe."""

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
    luck_adjusted: Annotated[bool, Flag()] = Field(
        default=False, description="Adds `adjusted`: the same figures, with a far smaller error."
    )
    spread: Spread | None = Field(
        default=None,
        description="Find the best ramp within these bets: the one that wins most within `risk`, "
        "or without a `bankroll` the one with the highest SCORE. In place of `ramp`; implies "
        "`luck_adjusted`.",
    )
    risk: Risk = None
    others: Annotated[int, Between(0, MAX_BOXES - 1)] = Field(
        default=0,
        description="Other players, seated before you. They play the best chart for a full shoe, "
        f"and never insure. With `hands`, at most {MAX_BOXES}.",
    )
    hands: Annotated[int, Between(1, MAX_OWN_BOXES)] = Field(
        default=1, description="Your boxes, each with the same bet. A round's net is their sum."
    )
    deck_step: DeckStep = DEFAULT_DECK_STEP
    rounding: Rounding = DEFAULT_ROUNDING
    leave_below: CountLimit = Field(
        default=None,
        description="If the count before a deal is below this, you leave for a new shoe.",
    )
    walk: Annotated[int, Between(0, MAX_WALK)] = Field(
        default=DEFAULT_WALK, description="The rounds that it takes to reach a new shoe."
    )
    trip: TripPlan | None = Field(default=None, description="Adds `trip` to each `betting`.")

    @model_validator(mode="after")
    def _fields_agree(self) -> Self:
        if self.ramp and self.spread:
            raise ValueError("give either `ramp`, to price it, or `spread`, to find the best one")
        if (boxes := self.others + self.hands) > MAX_BOXES:
            raise ValueError(
                f"`others` ({self.others}) and `hands` ({self.hands}) need {boxes} boxes, "
                f"and a table has {MAX_BOXES}"
            )
        return self


class EdgeAtCount(ReplyModel):
    """The luck-adjusted result of the games that were dealt at one count."""

    count: CountBeforeDeal
    edge: float = Field(description="Their mean net, in first bets.")
    stderr: float | None = Field(description="Its standard error; null within one group of shoes.")


class Adjusted(ReplyModel):
    """Unbiased estimates of the same figures, with the luck of the cards taken out."""

    mean: float = Field(description="The mean net, in first bets, whatever the ramp.")
    stderr: float | None = Field(description="Its standard error; null for a single shoe.")
    by_count: list[EdgeAtCount] = Field(description="In rising order.")
    betting: Betting = Field(description="Its `sd` is the real swing, which is not adjusted.")
    sums: list[GroupSums] = Field(
        description="What these figures come from. They add up over runs, and price any ramp."
    )

    @classmethod
    def of(cls, sums: list[GroupSums], betting: Betting) -> Self:
        mean, stderr = adjusted_win(sums, {entry.count: 1 for entry in sums})
        edges = {entry.count: adjusted_win([entry], {entry.count: 1}) for entry in sums}
        by_count = [
            EdgeAtCount(count=count, edge=edge.mean, stderr=edge.stderr)
            for count, edge in edges.items()
        ]
        return cls(mean=mean, stderr=stderr, by_count=by_count, betting=betting, sums=sums)


class Simulation(ReplyModel):
    """How the shoes came out."""

    seed: str = Field(description="Send it again, with a later `first_shoe`, to go on.")
    shoes: int = Field(description="How many shoes were played.")
    games: int = Field(description="How many rounds you were at the table for.")
    walked: int = Field(description="How many more were lost by walking to a new shoe.")
    mean: float = Field(description="The mean net, in first bets, whatever the ramp.")
    stderr: float | None = Field(description="Its standard error; null for a single game.")
    by_count: list[AtCount] = Field(description="By the count before the deal, in rising order.")
    betting: Betting
    ramp: dict[int, float] | None = Field(
        description="The ramp that is priced: yours, or the best within `spread`."
    )
    beatable: bool | None = Field(
        description="Whether any ramp within `spread` wins. If none does, `ramp` is a flat bet of "
        "the smallest size. Null without a `spread`.",
    )
    within_risk: bool | None = Field(
        description="Whether the best ramp keeps within `risk`, by `adjusted.betting`. If none "
        "does, `ramp` is the safest. Null without a `spread` and a `bankroll`, or if no ramp wins.",
    )
    adjusted: Adjusted | None = Field(description="Null without `luck_adjusted`.")

    @classmethod
    def of(
        cls,
        seed: str,
        shoes: int,
        by_count: list[AtCount],
        ramp: Ramp,
        bankroll: Bankroll,
        *,
        risk: Risk = None,
        spread: Spread | None = None,
        sums: list[GroupSums] | None = None,
        walked: int = 0,
        trip: TripPlan | None = None,
    ) -> Self:
        """Every figure follows from the sums, so runs that are added up are priced like one."""
        totals, ramp = Totals(by_count, sums, walked), read_ramp(ramp)
        best = choose_ramp(totals, spread, bankroll, risk) if spread else None
        if spread:
            ramp = best or {0: spread.min}
        betting = price_totals(totals, ramp, bankroll, risk, trip)  # adjusted, if the run is
        plain = betting
        if sums:
            plain = price_totals(Totals(by_count, walked=walked), ramp, bankroll, risk, trip)
        within_risk = None
        if best and betting.risk_of_ruin is not None:
            within_risk = betting.risk_of_ruin <= (risk or DEFAULT_RISK)
        flat = price_totals(Totals(by_count))
        return cls(
            seed=seed,
            shoes=shoes,
            games=sum(entry.games for entry in by_count),
            walked=walked,
            mean=flat.win_rate,
            stderr=flat.stderr,
            by_count=by_count,
            betting=plain,
            ramp=ramp,
            beatable=best is not None if spread else None,
            within_risk=within_risk,
            adjusted=Adjusted.of(sums, betting) if sums else None,
        )
