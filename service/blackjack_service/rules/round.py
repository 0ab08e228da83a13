"""The order of play: a round takes cards and moves, and knows nothing of where cards come from.

A round always waits for exactly one thing: a card (`due`), a move (`moves`) or nothing (finished).
`_proceed` alone decides which.
"""

from typing import Literal, NamedTuple

from blackjack_service.rules.cards import Card
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import (
    INSURANCE_CHOICE,
    Move,
    after_move,
    dealer_hits,
    offers_insurance,
    open_moves,
    peek_ends_round,
)
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import Settlement, needs_dealer, settle, settle_insurance

HOLE_CARD_DRAW = 3  # counted from 0, in the standard deal


class MoveNotOpenError(ValueError):
    def __init__(self, move: Move, open_moves: tuple[Move, ...]) -> None:
        super().__init__(f"{move} is not open")
        self.move = move
        self.open_moves = open_moves


class Round(NamedTuple):
    rules: Rules
    hands: tuple[Hand, ...]
    active: int  # the hand in play; past the last once all are played
    dealer: Hand
    insured: bool | None  # None until the player has been asked
    due: Literal["player", "dealer"] | None = None
    moves: tuple[Move, ...] = ()

    @property
    def finished(self) -> bool:
        return not self.moves and not self.due

    @property
    def dealer_showing(self) -> Hand:
        """The dealer's hand as the player sees it."""
        if len(self.dealer.cards) < 2 or self.finished:
            return self.dealer
        return Hand(self.dealer.aces).take(self.dealer.cards[0])

    def settlement(self, hand: Hand) -> Settlement | None:
        """How a hand came out, once the player can know."""
        return settle(self.rules, hand, self.dealer) if self.finished or hand.bust else None

    @property
    def insurance_tenths(self) -> int | None:
        """What insurance won or lost, once it is taken and the player can know."""
        if self.insured and (self.finished or self.rules.peek):
            return settle_insurance(self.dealer.is_dealt_21)
        return None

    @property
    def net_tenths(self) -> int:
        """The result of a finished round."""
        hands = sum([settle(self.rules, hand, self.dealer).tenths for hand in self.hands])
        return hands + (self.insurance_tenths or 0)


def begin(rules: Rules) -> Round:
    player_cards, dealer_cards = (2, 2) if rules.deal == "standard" else (1, 0)
    hand = Hand(rules.aces, owed=player_cards)
    return Round(rules, (hand,), 0, Hand("flexible", owed=dealer_cards), None, due="player")


def receive(round_: Round, card: Card) -> Round:
    """Give the card that is due."""
    rules, hands, active, dealer, insured, due, _ = round_
    if due == "dealer":
        return _proceed(rules, hands, active, dealer.take(card), insured)
    hands = (*hands[:active], hands[active].take(card), *hands[active + 1 :])
    return _proceed(rules, hands, active, dealer, insured)


def choose(round_: Round, move: Move) -> Round:
    rules, hands, active, dealer, insured, _, moves = round_
    if move not in moves:
        raise MoveNotOpenError(move, moves)
    if move in INSURANCE_CHOICE:
        insured = move is Move.INSURE
    hands = (*hands[:active], *after_move(hands[active], move), *hands[active + 1 :])
    return _proceed(rules, hands, active, dealer, insured)


def _proceed(
    rules: Rules, hands: tuple[Hand, ...], active: int, dealer: Hand, insured: bool | None
) -> Round:
    if dealer.owed:  # the opening cards go to each in turn
        players_turn = hands[0].owed == dealer.owed
        return Round(rules, hands, 0, dealer, insured, "player" if players_turn else "dealer")
    if insured is None and offers_insurance(rules, dealer):
        return Round(rules, hands, 0, dealer, insured, None, INSURANCE_CHOICE)
    if peek_ends_round(rules, dealer):
        return Round(rules, hands, len(hands), dealer, insured)
    for index in range(active, len(hands)):
        if hands[index].owed:
            return Round(rules, hands, index, dealer, insured, "player")
        if moves := open_moves(rules, hands[index], len(hands)):
            return Round(rules, hands, index, dealer, insured, None, moves)
    draws = dealer_hits(rules, dealer) and any(needs_dealer(rules, hand) for hand in hands)
    return Round(rules, hands, len(hands), dealer, insured, "dealer" if draws else None)
