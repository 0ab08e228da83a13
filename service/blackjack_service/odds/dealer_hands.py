"""Every set of cards that the dealer can stand on, and from them the outcomes in many shoes.

All orders of the same cards are equally likely. Two fives and a ten, from a shoe of N cards with F
fives and T tens, come in any one order with chance F(F-1)T / N(N-1)(N-2). So each set is listed
once, with the number of orders in which the dealer would really draw it, and an outcome's chance is
a sum of such products. Busts are half of all sets and are not listed: they are what is left over.
Most of the solver's time is spent here.
"""

import math
from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from blackjack_service.odds.card_sets import BITS, MOST_OF_A_VALUE, ONE_CARD, pack, unpack
from blackjack_service.rules.cards import ONE_DECK
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import Bools, DealerStates, Floats, Ints
from blackjack_service.states.space import StateSpace, state_space

Number = TypeVar("Number", np.intp, np.float64)

_SHOES_PER_BATCH = 256  # keeps the work in the processor's cache


class _Products:
    """For many hands in many shoes, the product of one factor for each kind of count.

    Many hands share their first counts or their last ones, whose product is then worked out once.
    """

    def __init__(self, counts: Ints, first_kind: int = 0) -> None:
        """`counts` is by kind and hand."""
        self._kind = first_kind
        self.parts: list[tuple[_Products, Ints]] = []
        if len(counts) == 1:
            self._counts = counts[0]
            return
        cut = max(len(counts) // 3, 1)  # the first kinds vary most
        for offset, part in ((0, counts[:cut]), (cut, counts[cut:])):
            _, distinct, which = np.unique(pack(part), return_index=True, return_inverse=True)
            self.parts.append((_Products(part[:, distinct], first_kind + offset), which))

    def in_shoes(self, factors: Floats, taken: Ints) -> Floats:
        """By hand and shoe. `taken` is by kind and shoe, and `factors` comes from `_factors`."""
        if not self.parts:
            leaf: Floats = factors[self._kind, self._counts].take(taken[self._kind], axis=1)
            return leaf
        (first, in_first), (last, in_last) = self.parts
        products = first.in_shoes(factors, taken).take(in_first, axis=0)
        products *= last.in_shoes(factors, taken).take(in_last, axis=0)
        return products


class _Sets(NamedTuple):
    cards: Ints  # packed
    state: Ints
    orders: Floats  # by set and column

    def rows(self, which: Ints | Bools) -> "_Sets":
        return _Sets(self.cards[which], self.state[which], self.orders[which])


class DealerHands:
    def __init__(self, space: StateSpace, columns: tuple[int, ...]) -> None:
        dealer = space.dealer
        # Of the dealer's outcomes, those that a finished hand can have.
        self.outcomes: Ints = np.flatnonzero(np.bincount(dealer.outcome[~dealer.takes_card]))
        self._from_fresh_cards = _outcomes_from_fresh_cards(dealer).T[self.outcomes]
        self._bust_state = dealer.bust.argmax()
        # The place of a bust among `outcomes`.
        self.bust = int(self.outcomes.searchsorted(dealer.outcome[self._bust_state]))
        self._up = list(columns) if dealer.shows_card else None
        self._first_state = dealer.after_card[dealer.first, list(columns), None]

        sets = _card_sets(dealer, columns)
        draws = dealer.takes_card[sets.state]
        self._unfinished, standing = sets.rows(draws), sets.rows(~draws)
        counts = _with_sizes(unpack(standing.cards))
        self._longest, self._depletes = counts.max(), space.rules.decks is not None
        # The last multiplication is left to `_of_standing`, which does it an outcome at a time.
        (self._first, in_first), (self._last, in_last) = _Products(counts).parts
        self._by_outcome = [
            (in_first[these], in_last[these], standing.orders[these].T)
            for these in dealer.outcome[standing.state] == self.outcomes[:, None]
        ]

    def chances(self, shoe: Floats, taken: Ints, wanted: Bools) -> Floats:
        """By outcome, column and shoe: one shoe, less each set of cards `taken` from it.

        Both have counts by value. The shoe still holds the up card. `wanted` is by outcome and
        shoe, and any other outcome may be counted as a bust.
        """
        chances = self._of_standing(_with_sizes(shoe), _with_sizes(taken), wanted)
        shoes = np.maximum(shoe - taken, 0)

        # What is left over is a bust, unless the shoe is so small that the dealer runs it dry.
        state = self._state_after_all(shoes)[None]
        if self._up is not None:
            up_cards = shoes[self._up]
            chances *= shoes.sum(axis=0) / np.where(up_cards > 0, up_cards, 1)
            state = np.where(up_cards > 0, state, self._first_state)
        left_over = np.maximum(1 - chances.sum(axis=0), 0)
        if (state == self._bust_state).all():
            chances[self.bust] = left_over
        else:
            chances += left_over * self._from_fresh_cards.take(state, axis=1)
        return chances

    def _of_standing(self, shoe: Floats, taken: Ints, wanted: Bools) -> Floats:
        """The chance of drawing each column's up card, and then standing on each outcome."""
        chances = np.zeros((len(self.outcomes), len(self._first_state), taken.shape[1]))
        factors = _factors(shoe - np.arange(taken.max() + 1), self._longest, self._depletes)
        most_hands = max(len(rows) for rows, _, _ in self._by_outcome)
        scratch = np.empty((2, most_hands * _SHOES_PER_BATCH))  # reused, since new memory is slow
        for start in range(0, taken.shape[1], _SHOES_PER_BATCH):
            batch = slice(start, start + _SHOES_PER_BATCH)
            first, last = (p.in_shoes(factors, taken[:, batch]) for p in (self._first, self._last))
            for outcome in np.flatnonzero(wanted[:, batch].any(axis=1)):
                in_first, in_last, orders = self._by_outcome[outcome]
                products = _take_rows(first, in_first, into=scratch[0])
                products *= _take_rows(last, in_last, into=scratch[1])
                chances[outcome, :, batch] = orders @ products
        return chances

    def _state_after_all(self, shoes: Floats) -> Ints:
        """The dealer's state if a whole shoe is too little to stand on, and otherwise a bust."""
        cards, states, _ = self._unfinished
        packed = pack(np.minimum(shoes, MOST_OF_A_VALUE).astype(np.intp))
        found = cards.searchsorted(packed) % len(cards)
        return np.where(cards[found] == packed, states[found], self._bust_state)


@lru_cache(maxsize=32)  # a game needs one, and advice one for each up card
def dealer_hands(rules: Rules, columns: tuple[int, ...]) -> DealerHands:
    return DealerHands(state_space(rules), columns)


def _take_rows(table: Floats, rows: Ints, into: Floats) -> Floats:
    shape = len(rows), table.shape[1]
    # In its default mode, `take` would write to a new array first.
    return table.take(rows, axis=0, out=into[: math.prod(shape)].reshape(shape), mode="clip")


def _with_sizes(counts: NDArray[Number]) -> NDArray[Number]:
    """Eleven kinds of count: all the cards, and then those of each value."""
    return np.vstack([counts.sum(axis=0), counts])


def _factors(left: Floats, longest: int, depletes: bool) -> Floats:
    """By kind, k and cards taken: the ways to draw k in turn from those `left`.

    The first kind is inverted, since it divides.
    """
    choices = np.maximum(left[:, None] - depletes * np.arange(longest)[:, None], 0)
    ways = np.concatenate([np.ones_like(choices[:, :1]), choices.cumprod(axis=1)], axis=1)
    ways[0] = 1 / np.maximum(ways[0], 1)
    return ways


def _card_sets(dealer: DealerStates, columns: tuple[int, ...]) -> _Sets:
    """Every set that the dealer can hold without a bust, the empty one too, sorted by its cards."""
    sets = _Sets(np.array([0]), np.array([dealer.first]), np.ones((1, len(columns))))
    found = [sets]
    while (draws := dealer.takes_card[sets.state]).any():
        after = dealer.after_card[sets.state[draws]]
        orders = sets.orders[draws, None].repeat(10, axis=1)
        if len(found) == 1 and dealer.shows_card:
            orders *= np.eye(10)[:, columns]
        kept = ~dealer.bust[after] & orders.any(axis=-1)
        keys = (after << BITS) + sets.cards[draws, None] + ONE_CARD
        distinct, which = np.unique(keys[kept], return_inverse=True)
        state, cards = np.divmod(distinct, 1 << BITS)
        sets = _Sets(cards, state, np.zeros((len(distinct), len(columns))))
        np.add.at(sets.orders, which, orders[kept])
        found.append(sets)
    together = _Sets(*map(np.concatenate, zip(*found, strict=True)))
    return together.rows(together.cards.argsort())


def _outcomes_from_fresh_cards(dealer: DealerStates) -> Floats:
    """By state and outcome, if the dealer goes on drawing from an endless deck."""
    chances = np.eye(len(dealer.outcome_examples))[dealer.outcome]
    next_card = np.array(ONE_DECK) / sum(ONE_DECK)
    drawing = np.flatnonzero(dealer.takes_card)
    for state in sorted(drawing, key=lambda state: -dealer.shapes[state].hard_total):
        chances[state] = next_card @ chances[dealer.after_card[state]]
    return chances
