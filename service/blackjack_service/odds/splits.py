"""What split hands are worth, resplits included.

Each hand is played for its own cards, so the other hands' hits do not change its expectation. Their
second cards do, because those decide how many hands there are. "That card was no pair card" is
"any card" minus "a pair card", so every case is a signed sum over shoes that lack 0, 1, 2... more
pair cards. The sum is exact for this way of playing.
"""

from functools import cache

import numpy as np

from blackjack_service.odds.chances import Chances, one_card, unpack
from blackjack_service.odds.lattice import SPLIT, Lattice, Evs
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import Move, after_move
from blackjack_service.states.hands import CARDS, NONE, Floats, Ints, shape_of

_MOST_SHOES = 5  # four hands follow at most four earlier second cards


class Split:
    def __init__(self, chances: Chances, value: int, gone: Ints) -> None:
        """One-card hands of this value; `gone` includes those cards."""
        player, rules = chances.space.player, chances.space.rules
        pair = Hand(rules.aces).take(CARDS[value - 1]).take(CARDS[value - 1])
        root = player.number[shape_of(after_move(pair, Move.SPLIT)[0])]
        self.paired_state: int = player.after_card[root, value - 1]
        resplits = player.after_move[self.paired_state, SPLIT] != NONE
        self._max_hands = rules.max_hands if resplits else 2
        self._pair_card = value - 1

        shoes = 2 * (self._max_hands - 2) + 1
        fewer_pair_cards = gone + np.arange(shoes)[:, None] * unpack(one_card(value))
        self.lattice = Lattice(chances, root, fewer_pair_cards, rules.max_hands)
        self.paired_node: int = self.lattice.after_card[0, self._pair_card]
        pair_chance = self.lattice.next_card[0, self._pair_card]
        self._run_of_pair_cards = np.cumprod([np.ones_like(pair_chance[0]), *pair_chance[:-1]], 0)

    def entry(self, hands: int, unplayed: int, *, resplit: bool = True) -> Floats:
        """The signed weight of each two-card node, when `unplayed` of `hands` have one card."""
        room = max(self._max_hands - hands, 0) if resplit else 0
        other, paired = _weights(room, unplayed)[:, : len(self._run_of_pair_cards), None]
        by_card = np.where(np.arange(10)[:, None, None] == self._pair_card, paired, other)
        entry = np.zeros_like(self.lattice.live)
        chance = self.lattice.next_card[0] * self._run_of_pair_cards
        entry[self.lattice.after_card[0]] = by_card * chance
        return entry

    def worth(self, played: Evs, hands: int, unplayed: int, *, resplit: bool = True) -> Floats:
        """By column."""
        entry = self.entry(hands, unplayed, resplit=resplit)
        worth: Floats = (entry * played.of_node).sum(axis=(0, 1))
        return worth

    def best_worth(self, played: Evs, hands: int, unplayed: int) -> Floats:
        """With resplitting where it pays."""
        never = self.worth(played, hands, unplayed, resplit=False)
        return np.maximum(self.worth(played, hands, unplayed), never)


@cache
def _weights(room: int, unplayed: int) -> Floats:
    """How many hands start with another card, and how many as a pair that cannot split again.

    Each is a polynomial in "an earlier second card was a pair card", lowest power first.
    """
    weights = np.zeros((2, _MOST_SHOES))
    if room == 0 or unplayed == 0:
        weights[:, 0] = unplayed
        return weights
    after_pair_card, after_other = _weights(room - 1, unplayed + 1), _weights(room, unplayed - 1)
    weights[0, 0] = 1
    weights[:, 1:] = (after_pair_card - after_other)[:, :-1]
    return weights + after_other
