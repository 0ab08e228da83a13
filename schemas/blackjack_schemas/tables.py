"""Tables and their players: the requests, and what everyone at a table can see."""

import re
from typing import Annotated, Self

from pydantic import (
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
    field_validator,
    model_validator,
)

from blackjack_schemas.base import (
    Amount,
    Between,
    OneOf,
    ReplyModel,
    RequestModel,
    quote,
    whole_number,
)
from blackjack_schemas.cards import WrittenCard
from blackjack_schemas.counting import DEFAULT_PENETRATION, Penetration
from blackjack_schemas.games import MAX_SCRIPT_LENGTH, Dealer, Hand, InsuranceBet, NewGame, Result
from blackjack_schemas.moves import ACTIONS, MoveName
from blackjack_schemas.rules import Rules

MAX_SEATS = 7
MAX_CHIPS = 10**9
MAX_NAME_LENGTH = 32
MAX_ENTROPY_LENGTH = 64
PLAYER_ACTIONS = ("bet", "sit-out", *ACTIONS)

_WHOLE_CHIPS_SCHEMA = {"type": "integer", "minimum": 1, "maximum": MAX_CHIPS}
_CHIPS_SCHEMA = {"type": "number", "minimum": 0.1, "maximum": MAX_CHIPS}
_JOINERS = str.maketrans("", "", "\u200c\u200d")  # unprintable, but Persian and emoji need them


def _read_name(written: object) -> str | None:
    if written is None:
        return None
    name = str(written).strip() if type(written) in (str, int) else ""
    shown = name.translate(_JOINERS)
    if not shown or len(name) > MAX_NAME_LENGTH:
        raise ValueError(f"{quote(written)} is not text of 1 to {MAX_NAME_LENGTH} characters")
    if not shown.isprintable():
        raise ValueError(f"{quote(written)} has a tab, a line break or an invisible character")
    return name


def _read_entropy(written: object) -> str | None:
    if written is None:
        return None
    if type(written) not in (str, int) or len(str(written)) > MAX_ENTROPY_LENGTH:
        raise ValueError(f"it must be text of up to {MAX_ENTROPY_LENGTH} characters")
    return str(written) or None


def _read_amount(written: object) -> object:
    """Any other value is passed on: the table refuses it, and can name the allowed range."""
    if isinstance(written, str) and re.fullmatch(r"\s*\d{0,12}\.\d{1,20}\s*", written):
        written = float(written)
    return written if (amount := whole_number(written)) is None else amount


def _text_schema(shortest: int, longest: int) -> WithJsonSchema:
    text = {"type": "string", "minLength": shortest, "maxLength": longest}
    return WithJsonSchema({"anyOf": [text, {"type": "null"}]})


Seats = Annotated[int, Between(1, MAX_SEATS), Field(description="How many players may sit.")]
BuyIn = Annotated[
    int, Between(1, MAX_CHIPS), Field(description="The chips of a player who names no `buy_in`.")
]
ChipsSent = Annotated[object, PlainValidator(_read_amount)]
MinBet = Annotated[int, Between(1, MAX_CHIPS), Field(description="The smallest bet, in chips.")]
MaxBet = Annotated[int, Between(1, MAX_CHIPS), Field(description="The largest bet, in chips.")]
TurnSeconds = Annotated[
    int,
    Between(1, 600),
    Field(description="The time for a bet or a decision, while two or more are seated."),
]
Seat = Annotated[int, Field(description="The seat, counted from 1.")]
Name = Annotated[str | None, Field(description="The player's name, or null.")]
PlayerNumber = Annotated[
    int,
    Field(
        description="Who this is: the table numbers its players as they sit down, from 1. Unlike "
        "a seat or a name, it is never given to another. It is no secret."
    ),
]
Chips = Annotated[Amount, Field(description="The chips that are not waiting or at stake.")]
PlayerVersion = Annotated[
    int, Field(description="Counts the player's actions, and those that the clock made for them.")
]
PlayerActions = Annotated[
    list[Annotated[str, OneOf(*PLAYER_ACTIONS)]],
    Field(description="What the player may do now: `POST /players/{id}/<action>`."),
]
Source = Annotated[
    str,
    OneOf("server", "seed", "script"),
    Field(
        description="Who chose the cards: the server, or the table's maker, who then knows them."
    ),
]
ShoeNumber = Annotated[int, Field(description="The shoe's number, counted from 1.")]
Seen = Annotated[
    dict[str, int],
    Field(description="The cards shown since the shuffle, by value: `A`, and `2` to `10`."),
]
Unseen = Annotated[
    int | None,
    Field(description="The cards not yet shown, a hole card included; null for an endless deck."),
]
RanOut = Annotated[
    bool,
    Field(
        description="The shoe ran out in this round, and went on with its discards. `seen` then "
        "has only this round's cards."
    ),
]
Commitment = Annotated[str, Field(description="The SHA-256 of the shoe's secret, in hex.")]


class NewTable(NewGame):
    """How to open a table. Every field is optional, and so is the body."""

    cards: list[WrittenCard] | None = Field(
        default=None,
        max_length=MAX_SCRIPT_LENGTH,
        description="The first cards of the first shoe, in the order drawn. The standard deal "
        "goes a card to each box, the dealer's up card, a second to each, the hole card.",
    )
    seats: Seats = MAX_SEATS
    buy_in: BuyIn = 1000
    max_buy_in: Annotated[int | None, Between(1, MAX_CHIPS, or_null=True)] = Field(
        default=None,
        description="The most that a player may bring or top up to. By default `buy_in`, and "
        "never less.",
    )
    min_bet: MinBet = 10
    max_bet: MaxBet = 500
    penetration: Penetration = DEFAULT_PENETRATION
    turn_seconds: TurnSeconds = 30

    @field_validator("seats", "buy_in", "min_bet", "max_bet", "turn_seconds", mode="before")
    @classmethod
    def _null_means_default(cls, value: object, info: ValidationInfo) -> object:
        return cls.model_fields[str(info.field_name)].default if value is None else value

    @model_validator(mode="after")
    def _check_limits(self) -> Self:
        for name, chips in (("max_bet", self.max_bet), ("buy_in", self.buy_in)):
            if self.min_bet > chips:
                raise ValueError(f"`min_bet` is {self.min_bet}, which is over `{name}`, {chips}")
        if self.max_buy_in and self.buy_in > self.max_buy_in:
            raise ValueError(
                f"`buy_in` is {self.buy_in}, which is over `max_buy_in`, {self.max_buy_in}"
            )
        return self


class NewPlayer(RequestModel):
    """Who sits down. The body is optional."""

    name: Annotated[str | None, PlainValidator(_read_name), _text_schema(1, MAX_NAME_LENGTH)] = (
        Field(default=None, description="What the others see. It need not be unique.")
    )
    buy_in: Annotated[ChipsSent, WithJsonSchema({"anyOf": [_CHIPS_SCHEMA, {"type": "null"}]})] = (
        Field(
            default=None,
            description="Chips, to a tenth, from the table's `min_bet` to its `max_buy_in`. By "
            "default the table's `buy_in`.",
        )
    )


class NewBet(RequestModel):
    """A bet on the next round."""

    amount: Annotated[ChipsSent, WithJsonSchema(_WHOLE_CHIPS_SCHEMA)] = Field(
        description="Whole chips, from the table's `min_bet` to its `max_bet`."
    )
    entropy: Annotated[
        str | None, PlainValidator(_read_entropy), _text_schema(0, MAX_ENTROPY_LENGTH)
    ] = Field(
        default=None,
        description="Any text. In a shoe's first round it is mixed into the shuffle, so that the "
        "server cannot pick the cards.",
    )


class NewRebuy(RequestModel):
    """More chips for a seated player."""

    amount: Annotated[ChipsSent, WithJsonSchema(_CHIPS_SCHEMA)] = Field(
        description="Chips, to a tenth. They may bring the player up to the table's `max_buy_in`."
    )


class SeatedPlayer(ReplyModel):
    """What everyone can see of a player."""

    seat: Seat
    name: Name
    chips: Chips
    bet: int | None = Field(description="A bet that awaits the next deal.")
    sitting_out: bool = Field(description="Nobody waits for this player, until their next bet.")
    left: bool = Field(description="The player has left, and is listed until their box is settled.")
    version: PlayerVersion
    actions: PlayerActions
    bought_in: Amount = Field(description="The buy-in and every rebuy.")
    max_rebuy: int = Field(description="The most whole chips that a rebuy may add now, or 0.")
    timed_out: bool = Field(
        description="The clock ran out on this player, who has not acted since. The clock makes "
        "all of the box's remaining moves.",
    )
    unaffordable: list[Annotated[str, OneOf(*ACTIONS)]] = Field(
        description="The moves that would be in `actions` if the player had more chips.",
    )
    number: PlayerNumber
    rounds_played: int = Field(description="How many of this player's boxes have been settled.")


class Box(ReplyModel):
    """One player's bet and hands in a round. Stakes and results are in first bets."""

    seat: Seat
    name: Name
    bet: int = Field(description="The first bet, in chips.")
    chips_before: Amount = Field(description="The player's chips before the bet.")
    net_chips: Amount | None = Field(description="Chips won or lost; null until the settlement.")
    hands: list[Hand] = Field(description="One hand, or more after a split, in order of play.")
    active_hand: int | None = Field(description="The index of the hand in play; null out of turn.")
    insurance: InsuranceBet | None = Field(description="Null unless it was taken.")
    result: Result | None = Field(description="Null until the settlement.")
    history: list[MoveName] = Field(description="The moves made so far, the clock's included.")
    clock_moves: int = Field(
        default=0, description="How many of the last moves in `history` the clock made."
    )
    player: int | None = Field(
        default=None,
        description="The `number` of the player whose box it is. It can be null in a round that "
        "was dealt before release 1.3.0.",
    )
    bought_in: Amount | None = Field(
        default=None,
        description="The player's buy-in and rebuys up to this bet. Null as for `player`.",
    )


class ShoeAfterRound(ReplyModel):
    """What had been seen of a round's shoe once it was settled, before any shuffle."""

    seen: Seen
    unseen: Unseen
    ran_out: RanOut


class TableRound(ReplyModel):
    """One deal through to its settlement."""

    number: int = Field(description="The round's number at this table, counted from 1.")
    shoe: ShoeNumber
    dealer: Dealer
    boxes: list[Box] = Field(description="One for each bet, in seat order.")
    shoe_after: ShoeAfterRound | None = Field(default=None, description="Null while it is live.")

    def box(self, seat: int) -> Box | None:
        return next((box for box in self.boxes if box.seat == seat), None)


class TableShoe(ReplyModel):
    """What can be known of the shoe in play."""

    number: ShoeNumber
    unseen: Unseen
    seen: Seen
    ran_out: RanOut
    commitment: Commitment
    next_commitment: str = Field(description="The same, for the shoe after this one.")
    source: Source


class TableState(ReplyModel):
    """All that anyone at a table may know."""

    id: str = Field(description="The invitation: whoever has it may watch and join.")
    version: int = Field(
        description="Rises with every change. It falls only if the store loses writes."
    )
    status: Annotated[str, OneOf("betting", "playing", "choosing_ace", "offering_insurance")] = (
        Field(description="What the table waits for.")
    )
    turn: int | None = Field(description="The seat that must decide; null while betting.")
    seconds_left: float | None = Field(
        description="Until the clock acts; null if it is not running."
    )
    players: list[SeatedPlayer] = Field(description="In seat order.")
    round: TableRound | None = Field(description="The live round.")
    last_round: TableRound | None = Field(description="The latest settled round.")
    shoe: TableShoe
    rules: Rules
    seats: Seats
    buy_in: BuyIn
    min_bet: MinBet
    max_bet: MaxBet
    penetration: float = Field(description="The share of a shoe dealt before it is replaced.")
    turn_seconds: TurnSeconds
    max_buy_in: int = Field(
        description="The most that a player may bring or top up to.",
    )

    def player(self, seat: int) -> SeatedPlayer | None:
        return next((player for player in self.players if player.seat == seat), None)


class PlayerState(ReplyModel):
    """A player's own view: the key to the seat, and the table."""

    id: str = Field(description="The only key to the seat. Keep it to yourself.")
    seat: Seat
    version: PlayerVersion
    chips: Chips
    actions: PlayerActions
    number: PlayerNumber
    table: TableState

    @property
    def max_rebuy(self) -> int:
        seated = self.table.player(self.seat)
        return seated.max_rebuy if seated else 0


class PlayerRounds(ReplyModel):
    """The settled rounds in which a player had a box."""

    rounds: list[TableRound] = Field(
        description="Oldest first: those of the shoes whose record the table keeps, and always the "
        "player's latest."
    )


class CashOut(ReplyModel):
    """The chips of a player who has left."""

    chips: Amount = Field(description="The player's chips, without a stake that is still in play.")
    final: bool = Field(description="False while the player has a box in play.")
