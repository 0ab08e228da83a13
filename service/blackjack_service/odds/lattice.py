"""Every way that one hand can go on from a given state. It depends on the rules, not on the shoe.

What a hand should do depends on its state and on which cards it has taken from the shoe, but not on
their order. So 2,3,10 and 10,3,2 are one node, and the millions of ways to draw reduce to about
three thousand nodes, joined by the cards that lead from one to the next. Every card raises the hard
total, so the nodes fall into levels that lead only to later ones: evs are worked out from the last
level back, and chances from the first level on, a whole level at a time.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.card_sets import BITS, ONE_CARD, unpack
from blackjack_service.rules.moves import ACE_CHOICE, Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET
from blackjack_service.states.hands import CODE, MOVES, NONE, Bools, Ints
from blackjack_service.states.space import StateSpace, state_space

HIT, STAND, DOUBLE, SPLIT, SURRENDER = (
    CODE[move] for move in (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
)
ACES = [CODE[move] for move in ACE_CHOICE]
ROOT = 0


class Level(NamedTuple):
    nodes: slice
    moves: list[int]  # those that are open at any of them
    after_card: Ints  # by value and node, up to the highest value that does not bust them all
    after_ace: Ints  # by choice and node


class Lattice:
    def __init__(self, space: StateSpace, root: int) -> None:
        """In `after_card` and the levels, NONE stands for every bust."""
        player = space.player
        keys, links, bounds = _explore(space, root)
        self.state: Ints = keys >> BITS
        self.drawn = unpack(keys)  # since the root, by value and node
        self.after_card, self.after_ace = np.split(links.T, [10])
        self.bust_ev = player.bust_tenths / BET

        # A split hand is played as if it could not split again: `splits` adds the resplits.
        hands = space.rules.max_hands if player.shapes[root].from_split else 1
        self.point: Ints = space.point_at[self.state, hands, 0]
        # A node with no decision has a forced move: it takes the card that it is owed, or stands.
        self._forced = np.where(player.takes_card[self.state], HIT, STAND)
        self.is_open: Bools = np.where(  # by move and node
            self.point != NONE,
            space.decision[self.point].T != NONE,
            np.arange(len(MOVES))[:, None] == self._forced,
        )
        self.moves: list[int] = np.flatnonzero(self.is_open.any(axis=1)).tolist()
        self.levels = [self._level(slice(*run)) for run in pairwise(bounds)]

    def _level(self, nodes: slice) -> Level:
        moves = np.flatnonzero(self.is_open[:, nodes].any(axis=1)).tolist()
        values = 1 + np.flatnonzero((self.after_card[:, nodes] != NONE).any(axis=1)).max(initial=-1)
        return Level(nodes, moves, self.after_card[:values, nodes].copy(), self.after_ace[:, nodes])

    def choices(self, plan: Ints) -> Ints:
        """The move that a plan makes, shaped (column, 1, node) to fit any number of shoes."""
        return np.where(self.point != NONE, plan.T[:, self.point], self._forced)[:, None]


# A game needs up to 11. The key is the rules, so that an entry keeps no state space alive.
@lru_cache(maxsize=32)
def lattice_from(rules: Rules, root: int) -> Lattice:
    return Lattice(state_space(rules), root)


def _explore(space: StateSpace, root: int) -> tuple[Ints, Ints, Ints]:
    """The nodes in order, the node after each card and ace's choice, and where the levels begin.

    A node's key is its state, above the packed cards that were drawn to reach it.
    """
    player = space.player
    states = np.arange(len(player.shapes))
    drawing = np.where(player.takes_card, states, player.after_move[:, HIT])
    after_card = np.where(drawing[:, None] != NONE, player.after_card[drawing], NONE)
    following = np.column_stack([after_card, player.after_move[:, ACES]])
    following[player.bust[following]] = NONE
    added = np.append(ONE_CARD * (space.rules.decks is not None), [0] * len(ACES))
    # An ace that awaits its choice lies between two hard totals.
    height = np.array([2 * shape.hard_total + shape.awaits_ace for shape in player.shapes])

    levels, children = [], []
    unexplored = np.array([root << BITS])
    while len(unexplored):
        heights = height[unexplored >> BITS]
        lowest = heights == heights.min()
        level = _distinct(unexplored[lowest])
        state, drawn = np.divmod(level, 1 << BITS)
        after = following[state]
        keys = np.where(after != NONE, (after << BITS) + drawn[:, None] + added, NONE)
        unexplored = np.append(unexplored[~lowest], keys[keys != NONE])
        levels.append(level)
        children.append(keys)

    nodes, wanted = np.concatenate(levels), np.concatenate(children)
    by_key = nodes.argsort()
    links = np.where(wanted != NONE, by_key[nodes.searchsorted(wanted, sorter=by_key)], NONE)
    return nodes, links, np.cumsum([0, *map(len, levels)])


def _distinct(keys: Ints) -> Ints:
    """Like `np.unique`, whose first call imports `numpy.ma`, which takes longer than a lattice."""
    keys = np.sort(keys)
    return keys.compress(np.append(True, keys[1:] != keys[:-1]))
