"""A lattice in a shoe: what each move is worth at each node, and how often play gets there.

Arrays are shaped (column, shoe, node): a lattice is valued for a few shoes at once, which `splits`
needs. A plan is the code of a move for each decision point and column. Every figure is given that
any peek has found nothing.
"""

from typing import NamedTuple

import numpy as np

from blackjack_service.odds.chances import NONE_GONE, Chances
from blackjack_service.odds.lattice import (
    ACES,
    DOUBLE,
    HIT,
    SPLIT,
    STAND,
    SURRENDER,
    Lattice,
    lattice_from,
)
from blackjack_service.states.hands import NONE, Floats, Ints

_WORSE_THAN_ANY_MOVE = -100.0  # finite, since a plan may lack a move at a node that it avoids


class Evs(NamedTuple):
    of_move: dict[int, Floats]  # by the code of each move; meaningless where it is closed
    of_node: Floats  # under the choices made


class HandOdds:
    def __init__(self, chances: Chances, root: int, gone: Ints = NONE_GONE) -> None:
        """`gone` has the cards taken from each shoe before the hand draws any."""
        self.lattice = lattice = lattice_from(chances.space.rules, root)
        self._points = len(chances.space.points)
        gone = gone + lattice.drawn[:, None]
        self._next_card = [
            chances.of_next_card(gone[..., level.nodes], values=len(level.after_card))
            for level in lattice.levels
        ]

        # The moves that end a hand are worth the same under every plan.
        self._last_moves = _last_moves(chances, lattice, gone)
        self.shape = self._last_moves[STAND].shape

    def evs(self, plan: Ints | None, splits: dict[int, Floats] | None = None) -> Evs:
        """Value a plan. With None, make the moves that are best in the first shoe.

        `splits` has the ev of splitting, by node and column.
        """
        lattice = self.lattice
        of_move = {m: np.zeros(self.shape) for m in lattice.moves if m not in self._last_moves}
        of_move |= self._last_moves
        for node, evs in (splits or {}).items():
            of_move[SPLIT][:, 0, node] = evs
        planned = None if plan is None else lattice.choices(plan)

        of_node = _with_bust(np.full(self.shape, _WORSE_THAN_ANY_MOVE), lattice.bust_ev)
        for level, next_card in zip(lattice.levels[::-1], self._next_card[::-1], strict=True):
            so_far = of_node[..., level.nodes]
            for move in level.moves:
                evs = of_move[move][..., level.nodes]
                if move == HIT:
                    evs[:] = _after_a_card(of_node, level.after_card, next_card)
                elif move in ACES:
                    evs[:] = of_node[..., level.after_ace[ACES.index(move)]]
                if planned is None:
                    made = (evs[:, :1] > so_far[:, :1]) & lattice.is_open[move, level.nodes]
                else:
                    made = planned[..., level.nodes] == move
                np.copyto(so_far, evs, where=made)
        return Evs(of_move, of_node[..., :-1])

    def how_often(self, plan: Ints, move: int, stray: float) -> Floats:
        """How often a move is made at each node: as planned, plus `stray` wherever it is open."""
        share: Floats = (self.lattice.choices(plan) == move) + stray * self.lattice.is_open[move]
        return share

    def reach(self, plan: Ints, entry: Floats, stray: float = 0) -> Floats:
        """The chance of getting to each node, from the chances of starting there."""
        reach = _with_bust(entry, 0)
        hits, *aces = (self.how_often(plan, move, stray) for move in (HIT, *ACES))
        for level, next_card in zip(self.lattice.levels, self._next_card, strict=True):
            here = reach[..., level.nodes]
            _add_at(reach, level.after_card, next_card * (here * hits[..., level.nodes]))
            if ACES[0] in level.moves:
                _add_at(reach, level.after_ace, here * np.array(aces)[..., level.nodes])
        return reach[..., :-1]

    def by_point(self, amounts: Floats) -> Floats:
        """Sum over the shoes and over the nodes of each point. By point and column, like a plan."""
        sums = np.zeros((len(amounts), self._points + 1))
        _add_at(sums, self.lattice.point[None], amounts.sum(axis=1))
        return sums.T[:NONE]  # nodes with no decision fell into the extra place


def _last_moves(chances: Chances, lattice: Lattice, gone: Ints) -> dict[int, Floats]:
    """The evs of standing, doubling and surrendering, each from the payout of the hand it makes."""
    player = chances.space.player
    doubling, surrendering = (np.flatnonzero(lattice.is_open[m]) for m in (DOUBLE, SURRENDER))
    doubled = player.after_card[player.after_move[lattice.state[doubling], DOUBLE]].T
    surrendered = player.after_move[lattice.state[surrendering], SURRENDER]
    # A bust has no node, but it loses whichever cards are gone.
    after_double = np.where(player.bust[doubled], doubling, lattice.after_card[:, doubling])

    # Settled together, since they leave the dealer the same shoes.
    states = np.concatenate([lattice.state, doubled.ravel(), surrendered])
    nodes = np.concatenate([np.arange(len(lattice.state)), after_double.ravel(), surrendering])
    stand, by_last_card, surrender = np.split(
        chances.settled(states, gone.take(nodes, axis=-1)),
        np.cumsum([len(lattice.state), doubled.size]),
        axis=-1,
    )
    evs = {STAND: stand}
    if doubling.size:
        last_card = chances.of_next_card(gone[..., doubling])
        by_last_card = by_last_card.reshape(*stand.shape[:2], *doubled.shape)
        evs[DOUBLE] = np.zeros(stand.shape)
        evs[DOUBLE][..., doubling] = np.einsum("vcsn,csvn->csn", last_card, by_last_card)
    if surrendering.size:
        evs[SURRENDER] = np.zeros(stand.shape)
        evs[SURRENDER][..., surrendering] = surrender
    return evs


def _add_at(sums: Floats, places: Ints, amounts: Floats) -> None:
    """Add amounts shaped (link, ..., node) to the places (link, node) on the last axis of `sums`.

    It is `np.add.at`, which is only fast on flat arrays. `sums` must be contiguous.
    """
    width = sums.shape[-1]
    flat_places = np.arange(0, sums.size, width)[:, None] + (places % width)[:, None]
    np.add.at(sums.ravel(), flat_places.ravel(), amounts.ravel())


def _with_bust(by_node: Floats, at_bust: float) -> Floats:
    """One more node at the end, which is where a link of NONE points."""
    return np.concatenate([by_node, np.full_like(by_node[..., :1], at_bust)], axis=-1)


def _after_a_card(of_node: Floats, after_card: Ints, next_card: Floats) -> Floats:
    """The ev of taking a card. Values that the arrays leave out are busts."""
    bust = of_node[0, 0, NONE]
    above_bust = of_node.take(after_card, axis=-1) - bust
    evs: Floats = np.einsum("vcsn,csvn->csn", next_card, above_bust) + bust
    return evs
