"""Every hand that a set of rules can produce, as numbered states and transition tables.

The tables are filled by playing the core, so they restate no rule. States are numbered in order of
their `Shape`.
"""

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_service.rules.cards import Card
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import (
    Move,
    after_move,
    dealer_hits,
    offers_insurance,
    open_moves,
    peek_ends_round,
)
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import settle
from blackjack_service.rules.round import begin

Ints = NDArray[np.intp]
Floats = NDArray[np.float64]
Bools = NDArray[np.bool_]

MOVES = tuple(Move)
CODE = {move: code for code, move in enumerate(MOVES)}
NONE = -1  # in an array: no such state, point or move

# One card of each value, the ace first. Arrays are indexed by value - 1.
CARDS = tuple(Card(rank, "spades") for rank in range(1, 11))


class Shape(NamedTuple):
    """Everything about a hand that the rules look at. Hands of one shape play and pay alike.

    A new field must be constant under rules that do not use it. Otherwise it splits the states of
    every game, which slows the solver and changes stored matches. See docs/adding-a-rule.md.
    """

    total: int
    soft: bool
    cards: int  # 3 means three or more, unless `charlie` needs the exact number
    pair: int
    awaits_ace: bool
    owed: int
    stake: int
    from_split: bool  # forgotten from the third card on, when it no longer matters
    split_ace: bool
    ending: str

    @property
    def hard_total(self) -> int:
        """Without the extra ten of a soft ace, so that every card raises it."""
        return self.total - 10 * self.soft


def shape_of(rules: Rules, hand: Hand) -> Shape:
    """The shape of a player's hand."""
    return _shape(hand, most_cards=rules.charlie or 3)


def _shape(hand: Hand, most_cards: int = 3) -> Shape:
    fresh_split = hand.from_split and len(hand.cards) <= 2
    return Shape(
        hand.total,
        hand.soft,
        min(len(hand.cards), most_cards),
        hand.pair or 0,
        hand.awaits_ace,
        hand.owed,
        hand.stake,
        fresh_split,
        fresh_split and hand.is_split_ace,
        hand.ending or "",
    )


class _States:
    def __init__(
        self,
        first: Hand,
        shape: Callable[[Hand], Shape],
        takes_card: Callable[[Hand], bool],
        moved: Callable[[Hand], Iterable[Hand]],
    ) -> None:
        self._shape = shape
        found = {shape(first): first}
        unexplored = [shape(first)]
        drawn: dict[Shape, list[Shape]] = {}
        while unexplored:
            hand = found[before := unexplored.pop()]
            hands = [hand.take(card) for card in CARDS] if takes_card(hand) else moved(hand)
            following = [(shape(after), after) for after in hands]
            if takes_card(hand):
                drawn[before] = [s for s, _ in following]
            unexplored += [s for s, after in following if found.setdefault(s, after) is after]

        self.shapes = sorted(found)
        self.hands = [found[s] for s in self.shapes]  # one example of each state
        self.number = {s: state for state, s in enumerate(self.shapes)}
        self.first = self.state_of(first)
        self.takes_card = self.where(takes_card)
        self.bust = self.where(lambda hand: hand.bust)
        self.after_card: Ints = np.full((len(found), len(CARDS)), NONE)
        for before, shapes in drawn.items():
            self.after_card[self.number[before]] = [self.number[after] for after in shapes]

    def state_of(self, hand: Hand) -> int:
        return self.number[self._shape(hand)]

    def where(self, holds: Callable[[Hand], bool]) -> Bools:
        return np.array([holds(hand) for hand in self.hands])


class DealerStates(_States):
    def __init__(self, rules: Rules) -> None:
        first = begin(rules).dealer
        super().__init__(first, _shape, lambda hand: dealer_hits(rules, hand), lambda _: ())
        self.ends_at_peek = self.where(lambda hand: peek_ends_round(rules, hand))
        self.shows_card = first.owed > 0
        self.offers_insurance = np.array([offers_insurance(rules, first.take(c)) for c in CARDS])

        # An outcome is all that a payout needs of the dealer's hand: its final total, and whether
        # it is a natural. Unfinished hands share one outcome, None, because the dealer stops early
        # only when no payout depends on the total.
        seen_as = [
            None if dealer_hits(rules, hand) else (min(hand.total, 22), hand.is_dealt_21)
            for hand in self.hands
        ]
        examples = dict(zip(seen_as, self.hands, strict=True))
        self.outcome_examples = list(examples.values())
        self.outcome: Ints = np.array([list(examples).index(key) for key in seen_as])


class PlayerStates(_States):
    def __init__(self, rules: Rules, dealer: DealerStates) -> None:
        def moved(hand: Hand) -> dict[Move, Hand]:
            moves = () if hand.owed else open_moves(rules, hand, 1 + hand.from_split)
            return {move: after_move(hand, move)[0] for move in moves}

        first = begin(rules).hands[0]
        shape = partial(shape_of, rules)
        super().__init__(first, shape, lambda h: h.owed > 0, lambda h: moved(h).values())
        self.after_move: Ints = np.full((len(self.hands), len(MOVES)), NONE)
        for state, hand in enumerate(self.hands):
            for move, after in moved(hand).items():
                self.after_move[state, CODE[move]] = self.state_of(after)
        self.tenths: Ints = np.array(  # by state and dealer's outcome
            [[settle(rules, h, d).tenths for d in dealer.outcome_examples] for h in self.hands]
        )
        # What any bust after a hit pays.
        self.bust_tenths = int(self.tenths[self.bust & self.where(lambda h: h.stake == 1)][0, 0])
