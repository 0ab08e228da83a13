"""The chances of the next card and of the dealer's outcomes, for many shoes at once.

A shoe is given by what is `gone` from it: counts by value, without the dealer's up card. The
dealer is taken to draw after the player, hole card included; the order of unseen cards changes
no probability.
"""

from collections import defaultdict

import numpy as np

from blackjack_service.rules.cards import DECK
from blackjack_service.rules.payout import BET
from blackjack_service.states.hands import DealerStates, Floats, Ints
from blackjack_service.states.space import StateSpace

_LOG_OF_ZERO = -1e4  # finite, so that a matrix product can leave it out with a 0
_SHOES_PER_BATCH = 256  # keeps the work in the processor's cache


class Chances:
    def __init__(self, space: StateSpace) -> None:
        self.space = space
        decks, dealer = space.rules.decks, space.dealer
        self.depletes = int(decks is not None)
        self.full: Ints = np.bincount([card.value - 1 for card in DECK]) * (decks or 1)
        # What each column's up card takes from the shoe, by value and column.
        self._up_card: Ints = np.eye(10, space.columns, dtype=np.intp) * dealer.shows_card
        self.of_column: Floats = self.full / self.full.sum() if dealer.shows_card else np.ones(1)

        cards, final_states, orders = _dealer_hands(dealer, space.columns)
        outcomes, outcome_of_hand = np.unique(dealer.outcome[final_states], return_inverse=True)
        self._orders = np.einsum("hc,ho->hco", orders, np.eye(len(outcomes))[outcome_of_hand])
        # One column for the cards of each value, and one for all cards together.
        counts = np.column_stack([cards, cards.sum(axis=1)])
        self._kind, self._nth = np.nonzero(np.arange(counts.max()) < counts.max(axis=0)[:, None])
        sign = np.where(self._kind == 10, -1.0, 1.0)
        self._factors = (self._nth[:, None] < counts.T[self._kind]) * sign[:, None]

        examples = [dealer.outcome_examples[outcome] for outcome in outcomes]
        self.natural = np.array([hand.is_dealt_21 for hand in examples], dtype=float)
        self.played_on: Floats = 1 - self.natural * space.rules.peek
        self.payout: Floats = space.player.tenths[:, outcomes] / BET

    def _left(self, gone: Ints) -> Ints:
        left: Ints = np.maximum(self.full - self.depletes * gone, 0)
        return left

    def of_next_card(self, gone: Ints) -> Floats:
        """Shaped (..., value, column)."""
        left = np.maximum(self._left(gone)[..., None] - self.depletes * self._up_card, 0)
        chances: Floats = left / np.maximum(left.sum(axis=-2, keepdims=True), 1)
        return chances

    def of_dealer(self, gone: Ints) -> Floats:
        """Shaped (..., column, outcome). An impossible column is all zeros."""
        left = self._left(gone).reshape(-1, 10)
        keys = pack(self.full - left)
        _, distinct, repeats = np.unique(keys, return_index=True, return_inverse=True)
        batches = np.array_split(left[distinct], len(distinct) // _SHOES_PER_BATCH + 1)
        chances = np.concatenate([self._dealer_from(batch) for batch in batches])
        return chances[repeats].reshape(*gone.shape[:-1], *chances.shape[1:])

    def _dealer_from(self, left: Ints) -> Floats:
        # Every order of the same cards is as likely as any other: a ratio of falling factorials.
        totals = np.column_stack([left, left.sum(axis=1)])
        terms = totals[:, self._kind] - self.depletes * self._nth
        logs = np.where(
            (terms > 0) | (self._kind == 10), np.log(np.maximum(terms, 1)), _LOG_OF_ZERO
        )
        joint = np.tensordot(np.exp(logs @ self._factors), self._orders, axes=1)
        given_column: Floats = joint / np.maximum(joint.sum(axis=-1, keepdims=True), 1e-300)
        return given_column


BITS_PER_VALUE = 6


def pack(counts: Ints) -> Ints:
    """Counts by value as one number."""
    packed: Ints = counts @ (1 << BITS_PER_VALUE * np.arange(10))
    return packed


def unpack(packed: Ints | int) -> Ints:
    shifted = np.asarray(packed)[..., None] >> BITS_PER_VALUE * np.arange(10)
    counts: Ints = shifted % (1 << BITS_PER_VALUE)
    return counts


def one_card(value: int) -> int:
    """A single card, packed. Packed counts add up."""
    return 1 << BITS_PER_VALUE * (value - 1)


def _dealer_hands(dealer: DealerStates, columns: int) -> tuple[Ints, Ints, Floats]:
    """Every set of cards that the dealer can end on, its state, and its orders by first card."""
    after_card, draws = dealer.after_card.tolist(), dealer.takes_card.tolist()
    first_orders = np.eye(10) if dealer.shows_card else np.ones((10, 1))
    drawing = {(one_card(v + 1), after_card[dealer.first][v]): first_orders[v] for v in range(10)}
    final: dict[tuple[int, int], Floats] = {}
    while drawing:
        longer: dict[tuple[int, int], Floats] = defaultdict(lambda: np.zeros(columns))
        for (cards, state), orders in drawing.items():
            for index, following in enumerate(after_card[state]):
                longer[cards + one_card(index + 1), following] += orders
        drawing = {key: orders for key, orders in longer.items() if draws[key[1]]}
        final |= {key: orders for key, orders in longer.items() if not draws[key[1]]}
    packed, states = np.array(list(final)).T
    return unpack(packed), states, np.array(list(final.values()))
