"""The chances of the next card and of the dealer's outcomes, as cards leave one shoe.

Cards that nobody has seen can be taken in any order without changing a chance. So the dealer is
taken to draw after the player, hole card included, from whatever the player has left. A peek that
found no natural does tell something: the hole card is none of those that would make one. That
strikes the natural from the dealer's outcomes, and makes those cards a little likelier for the
player. Every chance here but `of_natural` is given that news. Once a shoe has run dry, cards come
as from an endless deck.

`gone` holds counts by value of the cards that the player has taken, and may have any further axes.
"""

import numpy as np

from blackjack_service.odds.card_sets import pack
from blackjack_service.odds.dealer_hands import dealer_hands
from blackjack_service.odds.shoes import ONE_DECK, Counts
from blackjack_service.rules.payout import BET
from blackjack_service.states.hands import Floats, Ints
from blackjack_service.states.space import StateSpace

_FRESH_CARD = np.array(ONE_DECK)[:, None] / sum(ONE_DECK)


class Chances:
    def __init__(self, space: StateSpace, shoe: Counts, columns: tuple[int, ...]) -> None:
        """The shoe still holds the up card. Only the given columns of a chart are worked out."""
        self.space, self.shoe = space, np.array(shoe)
        rules, dealer = space.rules, space.dealer
        self.depletes = rules.decks is not None
        self._dealer = dealer_hands(dealer, columns)
        # By value and column: what the up card takes from the shoe, and what it makes a natural.
        self._sets_aside = self.depletes and dealer.shows_card
        self._up_card = np.eye(10)[:, columns] * self._sets_aside
        two_cards = dealer.after_card[dealer.after_card[dealer.first, list(columns)]].T
        self._makes_natural = dealer.where(lambda hand: hand.is_dealt_21)[two_cards]
        self._may_be_hole = 1.0 - dealer.ends_at_peek[two_cards]

        outcomes = self._dealer.outcomes
        is_natural = np.array([dealer.outcome_examples[n].is_dealt_21 for n in outcomes])
        self._passes_peek = 1.0 - is_natural * rules.peek
        self._payout = space.player.tenths[:, outcomes] / BET
        self.payout_against_natural: Floats = self._payout @ is_natural  # by state

    def unseen(self, gone: Ints) -> Floats:
        """How many cards are left, the hole card among them. Shaped (..., value, column)."""
        left: Floats = (self.shoe - self.depletes * gone)[..., None] - self._up_card
        return np.maximum(left, 0, out=left)

    def of_natural(self, gone: Ints) -> Floats:
        """Before any peek. Shaped (..., column)."""
        chance: Floats = (shares(self.unseen(gone), axis=-2) * self._makes_natural).sum(axis=-2)
        return chance

    def of_next_card(self, gone: Ints, values: int = 10) -> Floats:
        """For the lowest `values`. Shaped (..., value, column)."""
        unseen = self.unseen(gone)
        if self._sets_aside:
            unseen -= shares(unseen * self._may_be_hole, axis=-2)
        cards = unseen.sum(axis=-2, keepdims=True)
        chances: Floats = unseen[..., :values, :] / np.maximum(cards, 1)
        np.copyto(chances, _FRESH_CARD[:values], where=cards < 0.5)
        return chances

    def of_dealer(self, gone: Ints) -> Floats:
        """Shaped (..., column, outcome)."""
        taken = np.minimum(self.depletes * gone, self.shoe).reshape(-1, 10)
        _, distinct, which = np.unique(pack(taken), return_index=True, return_inverse=True)
        chances = self._dealer.chances(self.shoe - taken[distinct], depletes=self.depletes)
        return shares(chances * self._passes_peek, axis=-1)[which.reshape(gone.shape[:-1])]

    def settled(self, states: Ints, of_dealer: Floats) -> Floats:
        """The ev of played hands. From (hand, shoe, column, outcome) to (hand, shoe, column)."""
        evs: Floats = np.einsum("nsco,no->nsc", of_dealer, self._payout[states])
        return evs


def shares(amounts: Floats, axis: int) -> Floats:
    """Each amount over their sum, or 0 where there is nothing to share."""
    parts: Floats = amounts / np.maximum(amounts.sum(axis=axis, keepdims=True), 1e-300)
    return parts
