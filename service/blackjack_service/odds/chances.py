"""The chances of the next card and of the dealer's outcomes, as cards leave one shoe.

Cards that nobody has seen can be taken in any order without changing a chance. So the dealer is
taken to draw after the player, hole card included, from whatever the player has left. A peek that
found no natural does tell something: the hole card is none of those that would make one. That
removes the natural from the dealer's outcomes, and makes those cards a little likelier for the
player. Chances are conditional on that unless they say otherwise. Once a shoe has run dry, cards
come as from an endless deck.

`gone` counts the cards that the player has taken, by value, shoe and node. Chances come by column,
shoe and node, after any axis of their own. NumPy is fastest with the longest axis last.
"""

from collections.abc import Sequence

import numpy as np

from blackjack_service.odds.card_sets import pack
from blackjack_service.odds.dealer_hands import dealer_hands
from blackjack_service.rules.cards import ONE_DECK
from blackjack_service.rules.payout import BET
from blackjack_service.states.hands import Bools, Floats, Ints
from blackjack_service.states.space import StateSpace

NONE_GONE = np.zeros((10, 1, 1), np.intp)
_FRESH_CARD = np.reshape(ONE_DECK, (10, 1, 1, 1)) / sum(ONE_DECK)


class Chances:
    def __init__(self, space: StateSpace, shoe: Sequence[float], columns: tuple[int, ...]) -> None:
        """The shoe still holds the up card. Only the given columns of a chart are worked out.

        Its counts need not be whole: indices are found from the average shoe at a count.
        """
        self.space = space
        rules, dealer = space.rules, space.dealer
        self._shoe = np.array(shoe, float).reshape(NONE_GONE.shape)
        self._depletes = rules.decks is not None
        self._dealer = dealer_hands(rules, columns)
        # Whether the dealer's two cards are out of the player's reach.
        self._sets_aside = self._depletes and dealer.shows_card
        # These three are by value and column.
        self._up_card = np.eye(10)[:, columns, None, None] * self._sets_aside
        with_hole = dealer.after_card[dealer.after_card[dealer.first, list(columns)]].T
        self._makes_natural = dealer.where(lambda hand: hand.is_dealt_21)[with_hole]
        self._may_be_hole = 1.0 - dealer.ends_at_peek[with_hole]

        outcomes = self._dealer.outcomes
        is_natural = np.array([dealer.outcome_examples[n].is_dealt_21 for n in outcomes])
        self._ruled_out = is_natural & rules.peek
        self._payout = space.player.tenths.T[outcomes] / BET
        self.payout_against_natural: Floats = is_natural @ self._payout  # by state

    def of_unseen_card(self, gone: Ints) -> Floats:
        """By value, before any peek."""
        return _to_shares(np.maximum(self._left(gone)[:, None] - self._up_card, 0))

    def of_natural(self, gone: Ints) -> Floats:
        """Before any peek."""
        chance: Floats = np.einsum("vcsn,vc->csn", self.of_unseen_card(gone), self._makes_natural)
        return chance

    def of_next_card(self, gone: Ints, values: int = 10) -> Floats:
        """By value, for the lowest `values`."""
        left = self._left(gone)
        counts: Floats = np.maximum(left[:values, None] - self._up_card[:values], 0)
        cards = left.sum(axis=0) - 2 * self._sets_aside
        if self._sets_aside:  # a card can be drawn only if it is not the hole card
            candidates = np.einsum("vc,vsn->csn", self._may_be_hole, left) - 1
            is_the_hole = self._may_be_hole[:values, :, None, None] / np.maximum(candidates, 1)
            counts *= 1 - is_the_hole
        counts *= 1 / np.maximum(cards, 1)
        counts[..., cards < 1] = _FRESH_CARD[:values, 0]
        return counts

    def of_dealer(self, gone: Ints) -> Floats:
        """By outcome."""
        chances, which = self._of_dealer(gone, np.ones((len(self._payout), gone.shape[-1]), bool))
        return chances.take(which, axis=-1)

    def settled(self, states: Ints, gone: Ints) -> Floats:
        """The ev of a played hand, for each of these states and the cards gone with it."""
        payouts = self._payout.take(states, axis=1)
        # An outcome that pays as a dealer's bust does may be counted as one. For a hand of 21 that
        # is all but the tie, and most nodes have high totals.
        wanted = (payouts != payouts[self._dealer.bust]) | self._ruled_out[:, None]
        chances, which = self._of_dealer(gone, wanted)
        evs = np.zeros((chances.shape[1], *which.shape))
        for chance, payout in zip(chances, payouts, strict=True):
            amounts = chance.take(which, axis=-1)
            amounts *= payout
            evs += amounts
        return evs

    def _of_dealer(self, gone: Ints, wanted: Bools) -> tuple[Floats, Ints]:
        """The outcomes in each distinct shoe, and which of those shoes each entry of `gone` leaves.

        `wanted` is by outcome and node. Any other outcome may be counted as a bust.
        """
        most = np.ceil(self._shoe).astype(np.intp)
        taken = np.minimum(self._depletes * gone, most).reshape(10, -1)
        _, distinct, which = np.unique(pack(taken), return_index=True, return_inverse=True)
        which = which.reshape(gone.shape[1:])
        wanted_in_shoe = np.zeros((len(wanted), len(distinct)), bool)
        for in_shoe, at_node in zip(wanted_in_shoe, wanted, strict=True):
            in_shoe[which[:, at_node]] = True

        # Shoes are summed in batches, which can skip an outcome only if none of them wants it.
        order = wanted_in_shoe.sum(axis=0).argsort(kind="stable")
        chances = self._dealer.chances(
            self._shoe[:, 0], taken[:, distinct[order]], wanted_in_shoe[:, order]
        )
        chances[self._ruled_out] = 0
        return _to_shares(chances), order.argsort()[which]

    def _left(self, gone: Ints) -> Floats:
        left: Floats = np.maximum(self._shoe - self._depletes * gone, 0)
        return left


def _to_shares(amounts: Floats) -> Floats:
    """Divide, in place, by the sums along the first axis. Where a sum is 0, so are its shares."""
    amounts *= 1 / np.maximum(amounts.sum(axis=0), 1e-300)
    return amounts
