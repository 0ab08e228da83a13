"""The start of a game, up to the peek: the deal, the dealer's natural, and insurance."""

from typing import TypeVar

import numpy as np

from blackjack_service.odds.chances import NONE_GONE, Chances
from blackjack_service.rules.cards import Counts
from blackjack_service.rules.payout import BET, settle_insurance
from blackjack_service.states.hands import Floats, Ints

Chance = TypeVar("Chance", float, Floats)


def insurance_ev(natural: Chance) -> Chance:
    return (natural * settle_insurance(True) + (1 - natural) * settle_insurance(False)) / BET


class Openings:
    """Arrays are by the player's first two cards and column.

    The one-card deal has no peek and no insurance, so there they are all zeros.
    """

    def __init__(self, chances: Chances, shoe: Counts) -> None:
        space = chances.space
        player, peeks = space.player, space.rules.peek
        up_card = np.array(shoe) / sum(shoe) if space.dealer.shows_card else np.ones(1)
        # By column: the chance of that up card, in a game that goes on past any peek.
        self.played_on: Floats = up_card * (1 - peeks * chances.of_natural(NONE_GONE).ravel())

        one_card = np.eye(10, dtype=np.intp)[:, None]
        first = chances.of_unseen_card(NONE_GONE)[..., 0, 0]
        second = chances.of_unseen_card(one_card)[:, :, 0]
        dealt = np.einsum("c,fc,scf->fsc", up_card, first, second).reshape(100, -1)
        natural = chances.of_natural(one_card + one_card.swapaxes(1, 2)).reshape(-1, 100).T
        state = player.after_card[player.after_card[player.first]].ravel()
        # What the games that end at the peek add to the ev.
        self.peeked = float(
            np.sum(chances.payout_against_natural[state] @ (peeks * dealt * natural))
        )

        self.insurance_points: Ints = space.insurance_point[state]
        # The chance of an offer of insurance, and what taking it adds to the ev.
        self.offers: Floats = dealt * space.dealer.offers_insurance[: space.columns]
        self.insurance_gain: Floats = self.offers * insurance_ev(natural)
