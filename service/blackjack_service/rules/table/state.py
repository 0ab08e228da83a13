"""A table: seats, chips and a shoe that lasts. `play.py` has the actions that change it.

Chips are counted in tenths, but bets and terms in whole chips. Times are seconds on any one clock.
"""

from typing import NamedTuple

from blackjack_service.rules.cards import DECK, Counts, ScriptedCard
from blackjack_service.rules.game import Setup
from blackjack_service.rules.moves import Move
from blackjack_service.rules.payout import BET
from blackjack_service.rules.shoe import stack
from blackjack_service.rules.table.round import Bet, TableRound
from blackjack_service.rules.table.shoe import TableShoe
from blackjack_service.rules.table.shuffles import shoe_secret

# Tenths in a chip. It equals BET, so a bet in whole chips times a result in tenths of a bet gives
# tenths of a chip.
CHIP = BET


class Terms(NamedTuple):
    seats: int = 7
    buy_in: int = 1000
    min_bet: int = 10
    max_bet: int = 500
    penetration: float = 0.75
    turn_seconds: int = 30
    max_buy_in: int | None = None  # None means `buy_in`

    @property
    def buy_in_limit(self) -> int:
        return self.max_buy_in or self.buy_in


class Player(NamedTuple):
    number: int  # in the order of arrival at the table
    seat: int
    name: str | None
    token: str | None  # the secret in the player's id; None once the player has left
    join_key: str | None  # a join that is repeated with this key returns the same player
    bought_in: int  # the buy-in and every rebuy
    bankroll: int  # `bought_in` plus every result so far. Stakes are not subtracted
    idle_since: float  # the time of the player's join, last rebuy or last settlement
    version: int = 0
    last_action: str | None = None  # None if the clock acted last, or nobody has acted yet
    bet: Bet | None = None  # for the next round
    bet_at: float = 0
    sitting_out: bool = False
    latest_round: int | None = None
    rounds_played: int = 0

    @property
    def left(self) -> bool:
        return self.token is None

    @property
    def timed_out(self) -> bool:
        return self.sitting_out and self.last_action is None


class Departure(NamedTuple):
    """A seat that has ended, kept so that its player can still cash out."""

    token: str
    chips: int
    displaced: bool = False  # by a newcomer, for being idle
    collected: bool = False  # the player has been told the final chips
    seat: int | None = None  # only while the player's box is still in play

    @property
    def final(self) -> bool:
        return self.seat is None


class Table(NamedTuple):
    setup: Setup
    terms: Terms
    shoe: TableShoe
    version: int = 0
    players: tuple[Player, ...] = ()  # in seat order
    live: TableRound | None = None
    settled: tuple[TableRound, ...] = ()  # the last, and each player's latest; oldest first
    clock_started: float = 0
    departures: tuple[Departure, ...] = ()  # oldest first
    arrivals: int = 0
    betting_until: float = 0  # it stays open at least this long, for a latecomer

    @property
    def holds_chips(self) -> bool:
        """Whether anybody would lose something if the table were gone."""
        return bool(self.players) or any(d.chips and not d.collected for d in self.departures)

    @property
    def last(self) -> TableRound | None:
        return self.settled[-1] if self.settled else None

    @property
    def rounds_settled(self) -> int:
        return self.settled[-1].number if self.settled else 0

    @property
    def turn(self) -> int | None:
        return self.live.turn if self.live else None

    def player(self, seat: int) -> Player:
        return next(player for player in self.players if player.seat == seat)

    def latest_round(self, seat: int) -> TableRound | None:
        number = self.player(seat).latest_round
        return next((r for r in (self.live, *self.settled) if r and r.number == number), None)

    def has_box(self, player: Player) -> bool:
        return self.live is not None and player.latest_round == self.live.number

    def chips(self, player: Player) -> int:
        """The bankroll, less a waiting bet or the stakes of a box in play."""
        if self.live and self.has_box(player):
            return player.bankroll - self.live.at_stake(self.live.box_at(player.seat))
        return player.bankroll - (player.bet.amount * CHIP if player.bet else 0)

    def has_stake(self, player: Player) -> bool:
        return player.bet is not None or self.has_box(player)

    def may_bet(self, player: Player) -> bool:
        return player.bankroll >= self.terms.min_bet * CHIP and not self.has_stake(player)

    def max_rebuy(self, player: Player) -> int:
        if self.has_stake(player):
            return 0
        return max(0, self.terms.buy_in_limit * CHIP - player.bankroll)

    def moves(self, player: Player) -> tuple[Move, ...]:
        return self.live.moves if self.live and self.live.turn == player.seat else ()

    @property
    def waited_for(self) -> list[Player]:
        if self.live:
            return [self.player(self.live.turn)]
        return [p for p in self.players if not p.sitting_out and self.may_bet(p)]

    @property
    def deadline(self) -> float | None:
        """When the clock runs out. A player who has left counts until their box is settled."""
        if len(self.players) < 2:
            return None
        if self.live:
            return self.clock_started + self.terms.turn_seconds
        usual = self.usual_end_of_betting
        return None if usual is None else max(usual, self.betting_until)

    @property
    def usual_end_of_betting(self) -> float | None:
        """None while a round is live, and until somebody bets."""
        bet_times = [player.bet_at for player in self.players if player.bet]
        if self.live or not bet_times:
            return None
        return max(min(bet_times), self.clock_started) + self.terms.turn_seconds

    @property
    def seen(self) -> Counts:
        return self.live.seen if self.live else self.shoe.discards

    @property
    def unseen(self) -> int | None:
        if self.live:
            return self.live.unseen
        return self.shoe.decks and self.shoe.decks * len(DECK) - sum(self.seen)


def open_table(setup: Setup, terms: Terms) -> Table:
    stack(setup.script, setup.rules.decks, None)  # refuses a script now, not at the first deal
    return Table(setup, terms, new_shoe(setup, 1))


def new_shoe(setup: Setup, number: int) -> TableShoe:
    return TableShoe(number, shoe_secret(setup.seed, number), setup.rules.decks)


def script_for(setup: Setup, shoe: int) -> tuple[ScriptedCard, ...]:
    return setup.script if shoe == 1 else ()
