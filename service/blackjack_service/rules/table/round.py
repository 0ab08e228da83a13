"""A round at a table: who owns each box, which moves they can afford, and the cards seen.

Chips are counted in tenths. Stakes are never moved: what a box has at stake is computed from its
hands, and only its net result is added to the player's bankroll.
"""

from collections.abc import Callable, Iterator
from math import ceil
from typing import NamedTuple

from blackjack_service.rules.cards import DECK, NO_CARDS, ONE_DECK, Card, Counts, ScriptedCard
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET, INSURANCE_STAKE
from blackjack_service.rules.round import (
    MoveNotOpenError,
    Round,
    begin,
    choose,
    hole_card_draw,
    receive,
)
from blackjack_service.rules.shoe import stack
from blackjack_service.rules.table.shoe import TableShoe, add_to_counts

CardForDraw = Callable[[int], Card]  # the card for each draw of a round

_EXTRA_STAKE = {Move.DOUBLE: BET, Move.SPLIT: BET, Move.INSURE: INSURANCE_STAKE}


class Bet(NamedTuple):
    seat: int
    name: str | None
    amount: int  # in whole chips
    chips_before: int
    entropy: str | None = None
    # The player's number and `bought_in`. Rounds that were stored before format 5 lack both.
    player: int | None = None
    bought_in: int | None = None


class Decision(NamedTuple):
    """What a player knew and could do when a move was due."""

    round: Round  # with the player's box on turn
    seen: Counts
    unseen: Counts | None  # None for an endless deck
    moves: tuple[Move, ...]  # those that the player could afford
    version: int  # how many moves the box had made


class TableRound(NamedTuple):
    number: int
    shoe: int
    seen_before: Counts  # the cards of the shoe's earlier rounds
    bets: tuple[Bet, ...]  # one for each box
    round: Round
    cards: tuple[Card, ...]  # in the order drawn
    histories: tuple[tuple[Move, ...], ...]  # one for each box
    clock_moves: tuple[int, ...]  # for each box: how many of its last moves the clock made

    @property
    def turn(self) -> int:
        """The seat that must decide, in a live round."""
        return self.bets[self.round.turn].seat

    @property
    def moves(self) -> tuple[Move, ...]:
        """The open moves that the player on turn has the chips for."""
        if not (unaffordable := self.unaffordable):
            return self.round.moves
        return tuple([move for move in self.round.moves if move not in unaffordable])

    @property
    def unaffordable(self) -> tuple[Move, ...]:
        """The moves that the rules allow the player on turn, but the chips do not."""
        bet = self.bets[self.round.turn]
        spare = bet.chips_before - self.at_stake(self.round.turn)
        if spare >= bet.amount * BET:  # no move costs more than one further bet
            return ()
        return tuple([m for m in self.round.moves if bet.amount * _EXTRA_STAKE.get(m, 0) > spare])

    def box_at(self, seat: int) -> int:
        return [bet.seat for bet in self.bets].index(seat)

    def at_stake(self, box: int) -> int:
        hands, insured = self.round.boxes[box]
        stakes = BET * sum([hand.stake for hand in hands]) + (INSURANCE_STAKE if insured else 0)
        return self.bets[box].amount * stakes

    def net_chips(self, box: int) -> int:
        return self.bets[box].amount * self.round.box_tenths(self.round.boxes[box])

    @property
    def seen(self) -> Counts:
        """The cards shown since the shuffle. If the shoe ran out, only the cards of this round."""
        shown, rules = list(self.cards), self.round.rules
        if not self.round.finished and (hole := hole_card_draw(rules, len(self.bets))):
            del shown[hole]
        return add_to_counts(shown, NO_CARDS if self.ran_out else self.seen_before)

    @property
    def unseen(self) -> int | None:
        decks = self.decks_in_play
        return decks and decks * len(DECK) - sum(self.seen)

    @property
    def ran_out(self) -> bool:
        decks = self.round.rules.decks
        return decks is not None and sum(self.seen_before) + len(self.cards) > decks * len(DECK)

    @property
    def decks_in_play(self) -> int | None:
        """The number of decks. It exceeds the rules' if this one round used up a whole shoe."""
        decks = self.round.rules.decks
        return decks and decks * ceil(len(self.cards) / (decks * len(DECK)))

    def decision(self) -> Decision:
        seen, decks = self.seen, self.decks_in_play
        pairs = zip(ONE_DECK, seen, strict=True)
        unseen = tuple(decks * held - gone for held, gone in pairs) if decks else None
        return Decision(self.round, seen, unseen, self.moves, len(self.histories[self.round.turn]))

    def decisions(self, seat: int) -> list[tuple[Decision, Move]]:
        """Every move made for this seat so far, with what was known when it was due."""
        rules, card = self.round.rules, self.cards.__getitem__
        dealt = deal(rules, self.number, self.shoe, self.seen_before, self.bets, card)
        return [
            (position.decision(), move)
            for position, move in replay(dealt, self.histories, card)
            if move and position.turn == seat
        ]


def shuffle_if_new(
    shoe: TableShoe, rules: Rules, script: tuple[ScriptedCard, ...], bets: tuple[Bet, ...]
) -> TableShoe:
    """A shoe is shuffled only when its first bets are in, so that they can add their entropy."""
    if shoe.order:
        return shoe
    stacked = stack(script, rules.decks, hole_card_draw(rules, len(bets)))
    return shoe.shuffle(stacked, entropy_of(bets))


def entropy_of(bets: tuple[Bet, ...]) -> list[tuple[int, str]]:
    return [(bet.seat, bet.entropy) for bet in bets if bet.entropy]


def deal(
    rules: Rules, number: int, shoe: int, seen: Counts, bets: tuple[Bet, ...], card: CardForDraw
) -> TableRound:
    round_, cards = _deal_what_is_due(begin(rules, len(bets)), (), card)
    return TableRound(number, shoe, seen, bets, round_, cards, ((),) * len(bets), (0,) * len(bets))


def play(live: TableRound, move: Move, card: CardForDraw, *, by_clock: bool = False) -> TableRound:
    if move not in live.moves:
        raise MoveNotOpenError(move, live.moves)
    number, shoe, seen, bets, round_, cards, histories, clock_moves = live
    box = round_.turn
    histories = (*histories[:box], (*histories[box], move), *histories[box + 1 :])
    if by_clock:
        clock_moves = (*clock_moves[:box], clock_moves[box] + 1, *clock_moves[box + 1 :])
    round_, cards = _deal_what_is_due(choose(round_, move), cards, card)
    return TableRound(number, shoe, seen, bets, round_, cards, histories, clock_moves)


def replay(
    dealt: TableRound, histories: tuple[tuple[Move, ...], ...], card: CardForDraw
) -> Iterator[tuple[TableRound, Move | None]]:
    """Yields each position with its move. The final position comes with None."""
    position, to_come = dealt, [iter(history) for history in histories]
    while position.round.moves and (move := next(to_come[position.round.turn], None)):
        yield position, move
        position = play(position, move, card)
    yield position, None


def _deal_what_is_due(
    round_: Round, cards: tuple[Card, ...], card: CardForDraw
) -> tuple[Round, tuple[Card, ...]]:
    while round_.due:
        cards = (*cards, card(len(cards)))
        round_ = receive(round_, cards[-1])
    return round_, cards
