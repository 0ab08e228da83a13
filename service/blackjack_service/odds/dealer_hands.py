"""Every set of cards that the dealer can stand on, and from them his outcomes in many shoes.

All orders of the same cards are equally likely. Two fives and a ten, from a shoe of N cards with F
fives and T tens, come in any one order with chance F(F-1)T / N(N-1)(N-2). So each set is listed
once, with the number of orders in which the dealer would really draw it, and an outcome's chance is
a sum of such products. Busts are half of all sets and are not listed: they are what is left over.
Nearly all of the solver's time is spent here.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.card_sets import BITS, MOST_OF_A_VALUE, ONE_CARD, pack, unpack
from blackjack_service.odds.shoes import ONE_DECK
from blackjack_service.states.hands import Bools, DealerStates, Floats, Ints

_SHOES_PER_BATCH = 128  # keeps the work in the processor's cache


class _Products:
    """For each row of counts, the product of one factor for each column.

    Many rows share their left part or their right part, whose product is then worked out once.
    """

    def __init__(self, counts: Ints, first_column: int = 0) -> None:
        self._column, self._counts = first_column, counts[:, 0]
        self.parts: list[tuple[_Products, Ints]] = []
        if counts.shape[1] > 1:
            cut = max(counts.shape[1] // 3, 1)  # the columns on the left vary most
            for offset, part in ((0, counts[:, :cut]), (cut, counts[:, cut:])):
                _, distinct, which = np.unique(part @ ONE_CARD[: part.shape[1]], True, True)
                self.parts.append((_Products(part[distinct], first_column + offset), which))

    def of(self, factors: Floats) -> Floats:
        """From factors by column, count and shoe, to products by row and shoe."""
        if not self.parts:
            return np.take(factors[self._column], self._counts, axis=0)
        (left, in_left), (right, in_right) = self.parts
        products: Floats = left.of(factors)[in_left]
        products *= right.of(factors)[in_right]
        return products


class _Sets(NamedTuple):
    cards: Ints  # packed
    state: Ints
    orders: Floats  # by set and column

    def rows(self, which: Ints | Bools) -> "_Sets":
        return _Sets(self.cards[which], self.state[which], self.orders[which])


class DealerHands:
    def __init__(self, dealer: DealerStates, columns: tuple[int, ...]) -> None:
        # Of the dealer's outcomes, those that he can end on.
        self.outcomes: Ints = np.unique(dealer.outcome[~dealer.takes_card])
        self._from_fresh_cards = _outcomes_from_fresh_cards(dealer)[:, self.outcomes]
        self._bust_state = dealer.bust.argmax()
        self._up = list(columns) if dealer.shows_card else None
        self._first_state = dealer.after_card[dealer.first, list(columns)]

        sets = _card_sets(dealer, columns)
        draws = dealer.takes_card[sets.state]
        self._unfinished = sets.rows(draws)
        standing = np.flatnonzero(~draws)
        outcome = self.outcomes.searchsorted(dealer.outcome[sets.state[standing]])
        cards = unpack(sets.cards[standing])
        self._longest = cards.sum(axis=1).max()
        (self._low, in_low), (self._high, in_high) = _Products(_with_sizes(cards)).parts
        self._by_outcome = [
            (in_low[these], in_high[these], sets.orders[standing[these]])
            for these in outcome == np.arange(len(self.outcomes))[:, None]
        ]

    def chances(self, shoes: Ints, *, depletes: bool) -> Floats:
        """By shoe, column and outcome. A shoe still holds the up card."""
        batches = np.array_split(shoes, len(shoes) // _SHOES_PER_BATCH + 1)
        chances = np.concatenate([self._standing(batch, depletes) for batch in batches])

        # What is left over is a bust, unless the shoe is so small that he draws it all and more.
        state = self._state_after_all(shoes)[:, None]
        if self._up is not None:
            up_cards = shoes[:, self._up]
            chances *= (shoes.sum(axis=1, keepdims=True) / np.maximum(up_cards, 1))[..., None]
            state = np.where(up_cards > 0, state, self._first_state)
        left_over = np.maximum(1 - chances @ np.ones(len(self.outcomes)), 0)
        chances += left_over[..., None] * self._from_fresh_cards[state]
        return chances

    def _standing(self, shoes: Ints, depletes: bool) -> Floats:
        """The chance of drawing each column's up card, and then standing on each outcome."""
        taken = depletes * np.arange(self._longest)[:, None]
        choices = np.maximum(_with_sizes(shoes).T[:, None] - taken, 0.0)
        choices[0] = 1 / np.maximum(choices[0], 1)
        factors = np.ones((len(choices), self._longest + 1, len(shoes)))
        choices.cumprod(axis=1, out=factors[:, 1:])

        low, high = self._low.of(factors), self._high.of(factors)
        by_outcome = []
        for in_low, in_high, orders in self._by_outcome:
            one_order = low[in_low]
            one_order *= high[in_high]
            by_outcome.append(one_order.T @ orders)
        return np.stack(by_outcome, axis=-1)

    def _state_after_all(self, shoes: Ints) -> Ints:
        """His state if he must draw on the whole of a shoe, and otherwise a bust."""
        cards, states, _ = self._unfinished
        packed = pack(np.minimum(shoes, MOST_OF_A_VALUE))
        found = cards.searchsorted(packed) % len(cards)
        return np.where(cards[found] == packed, states[found], self._bust_state)


@lru_cache(maxsize=64)
def dealer_hands(dealer: DealerStates, columns: tuple[int, ...]) -> DealerHands:
    return DealerHands(dealer, columns)


def _with_sizes(counts: Ints) -> Ints:
    """The number of cards, and then the number of each value."""
    return np.column_stack([counts.sum(axis=1), counts])


def _card_sets(dealer: DealerStates, columns: tuple[int, ...]) -> _Sets:
    """Every set that he can hold without a bust, from the empty one on, sorted by its cards."""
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
    """By state and outcome, if he goes on from an endless deck."""
    chances = np.eye(len(dealer.outcome_examples))[dealer.outcome]
    next_card = np.array(ONE_DECK) / sum(ONE_DECK)
    for state in sorted(
        np.flatnonzero(dealer.takes_card), key=lambda s: -dealer.shapes[s].hard_total
    ):
        chances[state] = next_card @ chances[dealer.after_card[state]]
    return chances
