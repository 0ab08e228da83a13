"""A state space's lookup arrays, in small integer types and with common steps combined."""

from weakref import WeakKeyDictionary

import numpy as np

from blackjack_service.bulk.engine.rows import Array
from blackjack_service.rules.moves import INSURANCE_CHOICE
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import needs_dealer, settle_insurance
from blackjack_service.states.hands import CODE, NONE, Bools
from blackjack_service.states.space import StateSpace, state_space


class Lookups:
    def __init__(self, space: StateSpace) -> None:
        self.player, self.dealer = player, dealer = space.player, space.dealer

        self.after_card = player.after_card.astype(np.int16)
        self.after_two_cards = self.after_card[self.after_card[player.first]]
        self.after_move = player.after_move.astype(np.int16)
        for move in INSURANCE_CHOICE:  # they leave the hand as it is
            self.after_move[:, CODE[move]] = np.arange(len(player.hands))
        self.dealer_after_card = dealer.after_card.astype(np.int16)
        self.dealer_after_up_card = self.dealer_after_card[dealer.first]
        self.dealer_after_two_cards = self.dealer_after_card[self.dealer_after_up_card]

        naturals = dealer.where(lambda hand: hand.is_dealt_21)
        self.dealer_natural = int(naturals.argmax())  # the state
        # By up card: the hole card that makes a natural, and the one that a peek rules out.
        self.hole_for_natural = _first_column(naturals[self.dealer_after_two_cards])
        self.hole_ruled_out = _first_column(dealer.ends_at_peek[self.dealer_after_two_cards])

        self.point_at = space.point_at.astype(np.int16)
        self.unsplit_point = self.point_at[:, 1, 0].copy()
        self.insurance_point = space.insurance_point.astype(np.int16)
        self.asks_insurance = np.array([point.moves == INSURANCE_CHOICE for point in space.points])

        # By the player's state, or by that and the dealer's.
        self.needs_dealer = player.where(lambda hand: needs_dealer(space.rules, hand))
        self.tenths = np.ascontiguousarray(player.tenths[:, dealer.outcome], np.int16)
        self.insurance_tenths = np.array([settle_insurance(h.is_dealt_21) for h in dealer.hands])


def _first_column(holds: Bools) -> Array:
    return np.where(holds.any(axis=1), holds.argmax(axis=1), NONE).astype(np.int8)


# Kept as long as their state space is. A cache of their own would keep other spaces' states alive.
_of_space: WeakKeyDictionary[StateSpace, Lookups] = WeakKeyDictionary()


def lookups_of(rules: Rules) -> Lookups:
    space = state_space(rules)
    if space not in _of_space:
        _of_space[space] = Lookups(space)
    return _of_space[space]
