"""The record of a table's shoe, from which anyone can check it once it is replaced."""

from pydantic import Field

from blackjack_schemas.base import ReplyModel
from blackjack_schemas.rules import Rules
from blackjack_schemas.tables import Commitment, Seat, ShoeNumber, Source, TableRound


class SeatEntropy(ReplyModel):
    """What one bet in the shoe's first round added to its shuffle."""

    seat: Seat
    entropy: str = Field(description="The bet's `entropy`.")


class ShoeRecord(ReplyModel):
    """A shoe, and the rounds that it dealt. `blackjack verify` takes it."""

    number: ShoeNumber
    scheme: int = Field(description="The number of the derivation from secret to cards.")
    source: Source
    commitment: Commitment
    entropy: list[SeatEntropy] = Field(description="In seat order.")
    secret: str | None = Field(description="Null until the shoe is replaced.")
    cards: list[str] | None = Field(description="The script, if any; null until it is replaced.")
    rules: Rules
    penetration: float = Field(description="The share of a shoe dealt before it is replaced.")
    rounds: list[TableRound] = Field(description="Its settled rounds, in order.")
