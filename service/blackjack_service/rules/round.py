"""The order of play: a round takes cards and moves, and knows nothing of where cards come from.

A round always waits for exactly one thing: a card (`due`), a move (`moves`) or nothing (finished).
`_proceed` alone decides which, and for whom. A game is a round with one box.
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


class MoveNotOpenError(ValueError):
    def __init__(self, move: Move, open_moves: tuple[Move, ...]) -> None:
        super().__init__(f"{move} is not open")
        self.move = move
        self.open_moves = open_moves


class Box(NamedTuple):
    hands: tuple[Hand, ...]
    insured: bool | None = None  # None until the player has been asked


class Round(NamedTuple):
    rules: Rules
    boxes: tuple[Box, ...]
    dealer: Hand
    turn: int = 0  # the index of the box in play, or of the last box once all are played
    active: int = 0  # the index of that box's hand in play, or `len(hands)` once all are played
    due: Literal["player", "dealer"] | None = None
    moves: tuple[Move, ...] = ()

    @property
    def hands(self) -> tuple[Hand, ...]:
        return self.boxes[self.turn].hands

    @property
    def insured(self) -> bool | None:
        return self.boxes[self.turn].insured

    @property
    def finished(self) -> bool:
        return not self.moves and not self.due

    @property
    def dealer_showing(self) -> Hand:
        """The dealer's hand as the players see it."""
        if len(self.dealer.cards) < 2 or self.finished:
            return self.dealer
        return Hand(self.dealer.aces).take(self.dealer.cards[0])

    def settlement(self, hand: Hand) -> Settlement | None:
        """How a hand came out, once the player can know."""
        return settle(self.rules, hand, self.dealer) if self.finished or hand.bust else None

    def insurance_tenths(self, box: Box) -> int | None:
        """What insurance won or lost, once it is taken and the player can know."""
        if box.insured and (self.finished or (self.rules.peek and self.moves != INSURANCE_CHOICE)):
            return settle_insurance(self.dealer.is_dealt_21)
        return None

    def box_tenths(self, box: Box) -> int:
        """One box's result in a finished round."""
        hands = sum([settle(self.rules, hand, self.dealer).tenths for hand in box.hands])
        return hands + (self.insurance_tenths(box) or 0)

    @property
    def net_tenths(self) -> int:
        """The result of a finished game."""
        return self.box_tenths(self.boxes[self.turn])


def begin(rules: Rules, boxes: int = 1) -> Round:
    player_cards, dealer_cards = (2, 2) if rules.deal == "standard" else (1, 0)
    box = Box((Hand(rules.aces, owed=player_cards),))
    return Round(rules, (box,) * boxes, Hand("flexible", owed=dealer_cards), due="player")


def resume(rules: Rules, box: Box, dealer: Hand) -> Round:
    """A round that goes on from these hands, however they came about."""
    return _proceed(rules, (box,), dealer)


def hole_card_draw(rules: Rules, boxes: int = 1) -> int | None:
    """Which card of a round lies face down, counted from 0."""
    return 2 * boxes + 1 if rules.deal == "standard" else None


def receive(round_: Round, card: Card) -> Round:
    """Give the card that is due."""
    rules, boxes, dealer, turn, active, due, _ = round_
    if due == "dealer":
        return _proceed(rules, boxes, dealer.take(card))
    hands, insured = boxes[turn]
    box = Box((*hands[:active], hands[active].take(card), *hands[active + 1 :]), insured)
    return _proceed(rules, (*boxes[:turn], box, *boxes[turn + 1 :]), dealer)


def choose(round_: Round, move: Move) -> Round:
    rules, boxes, dealer, turn, active, _, moves = round_
    if move not in moves:
        raise MoveNotOpenError(move, moves)
    hands, insured = boxes[turn]
    if move in INSURANCE_CHOICE:
        insured = move is Move.INSURE
    box = Box((*hands[:active], *after_move(hands[active], move), *hands[active + 1 :]), insured)
    return _proceed(rules, (*boxes[:turn], box, *boxes[turn + 1 :]), dealer)


def _proceed(rules: Rules, boxes: tuple[Box, ...], dealer: Hand) -> Round:
    if dealer.owed or not boxes[-1].hands[0].cards:  # the opening cards go to each in turn
        for turn, box in enumerate(boxes):
            if len(box.hands[0].cards) == len(dealer.cards):
                return Round(rules, boxes, dealer, turn, 0, "player")
        return Round(rules, boxes, dealer, 0, 0, "dealer")
    if offers_insurance(rules, dealer):
        for turn, box in enumerate(boxes):
            if box.insured is None:
                return Round(rules, boxes, dealer, turn, 0, None, INSURANCE_CHOICE)
    draws = False
    if not peek_ends_round(rules, dealer):
        for turn, (hands, _) in enumerate(boxes):
            for active, hand in enumerate(hands):
                if hand.owed:
                    return Round(rules, boxes, dealer, turn, active, "player")
                if moves := open_moves(rules, hand, len(hands)):
                    return Round(rules, boxes, dealer, turn, active, None, moves)
        draws = dealer_hits(rules, dealer) and any(
            needs_dealer(rules, hand) for box in boxes for hand in box.hands
        )
    turn = len(boxes) - 1
    return Round(rules, boxes, dealer, turn, len(boxes[turn].hands), "dealer" if draws else None)
