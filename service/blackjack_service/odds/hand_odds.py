"""A lattice in a shoe: what each move is worth at each node, and how often play gets there.

Arrays are shaped (node, shoe, column): a lattice is valued for a few shoes at once, which `splits`
needs. A plan is the code of a move for each decision point and column. Every figure is given that
any peek has found nothing.
"""

from typing import NamedTuple

import numpy as np

from blackjack_service.odds.chances import Chances
from blackjack_service.odds.lattice import (
    ACES,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    lattice_from,
)
from blackjack_service.states.hands import MOVES, Floats, Ints

_BUST = -1.0


class Evs(NamedTuple):
    of_move: Floats  # (move, node, shoe, column); meaningless where the move is closed
    of_node: Floats  # under the choices made


class HandOdds:
    def __init__(self, chances: Chances, root: int, gone: Ints) -> None:
        """`gone` has a row for each shoe: the cards taken before the hand draws any."""
        self.lattice = lattice = lattice_from(chances.space, root)
        gone = lattice.drawn[:, None] + gone
        self._next_card = [
            chances.of_next_card(gone[level.nodes], level.after_card.shape[1])
            for level in lattice.levels
        ]

        dealer = chances.of_dealer(gone)
        stand = chances.settled(lattice.state, dealer)
        self.shape = stand.shape
        doubling, surrendering = map(np.flatnonzero, lattice.is_open[[DOUBLE, SURRENDER]])
        after_one_card = _with_bust(stand)[lattice.after_card[doubling]]
        surrendered = chances.space.player.after_move[lattice.state[surrendering], SURRENDER]
        # The moves that end a hand are worth the same under every plan.
        self._last_moves: list[tuple[int, Ints | slice, Floats]] = [
            (STAND, slice(None), stand),
            (DOUBLE, doubling, 2 * _mean(chances.of_next_card(gone[doubling]), after_one_card)),
            (SURRENDER, surrendering, chances.settled(surrendered, dealer[surrendering])),
        ]

    def evs(self, plan: Ints | None, splits: dict[int, Floats] | None = None) -> Evs:
        """Value a plan, or with None the best play for the cards held, as the first shoe has it.

        `splits` has the ev of splitting, by node.
        """
        lattice = self.lattice
        of_move = np.zeros((len(MOVES), *self.shape))
        for move, where, evs in self._last_moves:
            of_move[move, where] = evs
        for node, evs in (splits or {}).items():
            of_move[SPLIT, node] = evs
        planned = None if plan is None else lattice.choices(plan)
        of_node = _with_bust(np.empty(self.shape))
        for level, next_card in zip(lattice.levels[::-1], self._next_card[::-1], strict=True):
            nodes = level.nodes
            of_move[HIT, nodes] = _mean(next_card, of_node[level.after_card])
            if level.after_ace is not None:
                of_move[ACES, nodes] = of_node[level.after_ace]
            if planned is None:
                is_open = lattice.is_open[:, nodes, None]
                choice = np.where(is_open, of_move[:, nodes, 0], -np.inf).argmax(axis=0)
            else:
                choice = planned[nodes]
            of_node[nodes] = np.take_along_axis(of_move[:, nodes], choice[None, :, None], 0)[0]
        return Evs(of_move, of_node[:-1])

    def how_often(self, plan: Ints, move: int, stray: float) -> Floats:
        """How often a move is made at each node: as planned, plus a stray chance if it is open."""
        lattice = self.lattice
        share: Floats = (lattice.choices(plan) == move) + stray * lattice.is_open[move, :, None]
        return share[:, None]

    def reach(self, plan: Ints, entry: Floats, stray: float = 0) -> Floats:
        """The chance of getting to each node, from the chances of starting there."""
        reach = _with_bust(entry)
        cells = np.arange(entry[0].size)

        def pass_on(children: Ints, flow: Floats) -> None:
            targets = children[..., None] * len(cells) + cells
            np.add.at(reach.ravel(), targets.ravel(), flow.ravel())  # flat is much the fastest

        hits, *aces = (self.how_often(plan, move, stray) for move in (HIT, *ACES))
        for (nodes, after_card, after_ace), next_card in zip(
            self.lattice.levels, self._next_card, strict=True
        ):
            hitting = reach[nodes] * hits[nodes]
            pass_on(after_card, hitting[:, None] * next_card.swapaxes(1, 2))
            if after_ace is not None:
                pass_on(after_ace, np.array([reach[nodes] * chosen[nodes] for chosen in aces]))
        return reach[:-1]


def _with_bust(by_node: Floats) -> Floats:
    """One more row, which is where a link of NONE points."""
    return np.concatenate([by_node, np.full_like(by_node[:1], _BUST)])


def _mean(next_card: Floats, after_card: Floats) -> Floats:
    """The ev of taking a card. Values that the arrays leave out are busts."""
    evs: Floats = np.einsum("nsvc,nvsc->nsc", next_card, after_card - _BUST)
    return evs + _BUST
