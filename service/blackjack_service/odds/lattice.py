"""Every way that one hand can go on from a given state, and what each move is worth there.

A node is a state together with the cards drawn to reach it. Arrays are shaped (node, shoe, column):
a lattice is valued for a few shoes at once, which `splits` needs. Node 0 is the root, children come
after their parents, and one node past the last stands for every bust.

A worth is joint with the peek: the expected net over the games that the peek lets go on, and 0 for
the rest. Dividing by `live` gives the expectation once the peek is past.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.chances import Chances, one_card, unpack
from blackjack_service.rules.moves import ACE_CHOICE, Move
from blackjack_service.states.hands import CODE, MOVES, NONE, Floats, Ints

HIT, STAND, DOUBLE, SPLIT, SURRENDER = (
    CODE[move] for move in (Move.HIT, Move.STAND, Move.DOUBLE, Move.SPLIT, Move.SURRENDER)
)
_ACES = [CODE[move] for move in ACE_CHOICE]


class Evs(NamedTuple):
    of_move: Floats  # (move, node, shoe, column); meaningless where the move is closed
    of_node: Floats  # under the choices made


class Lattice:
    def __init__(self, chances: Chances, root: int, gone: Ints, hand_count: int) -> None:
        """`gone` has a row for each shoe, and includes the cards of the root's own hand."""
        space = chances.space
        player = space.player
        self.nodes, self.after_card, self._after_ace, self._levels = _explore(chances, root)
        self.state, drawn = np.array(self.nodes).T
        self.point: Ints = space.point_at[self.state, hand_count, 0]

        # A node with no decision has one way on: the card that it is owed, or standing.
        self._forced = np.where(player.takes_card[self.state], HIT, STAND)
        self._open = np.where(
            self.point != NONE,
            space.decision[self.point].T != NONE,
            np.arange(len(MOVES))[:, None] == self._forced,
        )

        gone_here = unpack(drawn)[:, None] + gone
        self.next_card: Floats = chances.of_next_card(gone_here).transpose(0, 2, 1, 3).copy()
        dealer = chances.of_dealer(gone_here)
        self.natural: Floats = dealer @ chances.natural
        self.live: Floats = dealer @ chances.played_on

        def settled(states: Ints) -> Floats:
            payout = chances.payout[states] * chances.played_on
            worth: Floats = np.einsum("nsco,no->nsc", dealer, payout)
            return worth

        stand = settled(self.state)
        self._final_moves = {
            STAND: stand,
            DOUBLE: 2 * self._after_one_card(self._above_bust(stand), slice(None)),
            SURRENDER: settled(player.after_move[self.state, SURRENDER]),
        }

    def _above_bust(self, worth: Floats) -> Floats:
        """Worths measured from a bust's, which makes the bust node 0 whatever card led to it."""
        return np.concatenate([worth + self.live, np.zeros_like(worth[:1])])

    def _after_one_card(self, above_bust: Floats, nodes: slice) -> Floats:
        children = above_bust[self.after_card[nodes]]
        worth: Floats = np.einsum("nvsc,nvsc->nsc", self.next_card[nodes], children)
        return worth - self.live[nodes]

    def bust_if_hit(self) -> Floats:
        return -self._after_one_card(self._above_bust(np.zeros_like(self.live)), slice(None))

    def choices(self, plan: Ints) -> Ints:
        """The move that a plan makes at each node and column."""
        return np.where(self.point[:, None] != NONE, plan[self.point], self._forced[:, None])

    def worth(self, plan: Ints | None, splits: dict[int, Floats] | None = None) -> Evs:
        """Value a plan, or with None the best play for the cards held, as the first shoe has it."""
        of_move = np.zeros((len(MOVES), *self.live.shape))
        for move, worth in self._final_moves.items():
            of_move[move] = worth
        for node, worth in (splits or {}).items():
            of_move[SPLIT, node] = worth
        planned = None if plan is None else self.choices(plan)
        above_bust = self._above_bust(np.zeros_like(self.live))
        for level in reversed(self._levels):
            of_move[HIT, level] = self._after_one_card(above_bust, level)
            if self._open[_ACES[0], level].any():
                of_move[_ACES, level] = above_bust[self._after_ace[level].T] - self.live[level]
            if planned is None:
                open_here = self._open[:, level, None]
                choice = np.where(open_here, of_move[:, level, 0], -np.inf).argmax(axis=0)
            else:
                choice = planned[level]
            above_bust[level] += np.take_along_axis(of_move[:, level], choice[None, :, None], 0)[0]
        return Evs(of_move, above_bust[:-1] - self.live)

    def shares(self, plan: Ints, move: int, stray: float) -> Floats:
        """How often a move is made at each node: as planned, plus a stray chance if it is open."""
        share: Floats = (self.choices(plan) == move) + stray * self._open[move, :, None]
        return share[:, None]

    def reach(self, plan: Ints, entry: Floats, stray: float = 0) -> Floats:
        """The chance of getting to each node, from the chances of starting there."""
        reach = np.concatenate([entry, np.zeros_like(entry[:1])])
        cells = np.arange(entry[0].size)

        def pass_on(children: Ints, flow: Floats) -> None:
            targets = children[..., None] * len(cells) + cells
            np.add.at(reach.ravel(), targets.ravel(), flow.ravel())  # flat is much the fastest

        hits, *aces = (self.shares(plan, move, stray) for move in (HIT, *_ACES))
        for level in self._levels:
            hitting = reach[level] * hits[level]
            pass_on(self.after_card[level], hitting[:, None] * self.next_card[level])
            if self._open[_ACES[0], level].any():
                for children, share in zip(self._after_ace[level].T, aces, strict=True):
                    pass_on(children, reach[level] * share[level])
        return reach[:-1]


Node = tuple[int, int]  # a state, and the cards drawn since the root, packed


def _explore(chances: Chances, root: int) -> tuple[list[Node], Ints, Ints, list[slice]]:
    """The nodes in order, their children by card and by ace's choice, and the runs of peers."""
    player = chances.space.player
    after_card, after_move = player.after_card.tolist(), player.after_move.tolist()
    bust, takes_card = player.bust.tolist(), player.takes_card.tolist()
    steps = [chances.depletes * one_card(value) for value in range(1, 11)]

    def children(state: int, drawn: int) -> list[Node | None]:
        drawing = state if takes_card[state] else after_move[state][HIT]
        states = (after_card[drawing] if drawing != NONE else [NONE] * 10) + [
            after_move[state][ace] for ace in _ACES
        ]
        return [
            None if after == NONE or bust[after] else (after, drawn + step)
            for after, step in zip(states, (*steps, 0, 0), strict=True)
        ]

    found: dict[Node, list[Node | None]] = {}
    unexplored = [(root, 0)]
    while unexplored:
        node = unexplored.pop()
        if node not in found:
            found[node] = children(*node)
            unexplored += [child for child in found[node] if child and child not in found]

    # Each card raises the hard total, and an ace that awaits its choice lies in between.
    height = [2 * (shape.total - 10 * shape.soft) + shape.awaits_ace for shape in player.shapes]
    nodes = sorted(found, key=lambda node: height[node[0]])
    number: dict[Node | None, int] = {node: n for n, node in enumerate(nodes)} | {None: len(nodes)}
    links = np.array([[number[child] for child in found[node]] for node in nodes])
    _, starts = np.unique([height[state] for state, _ in nodes], return_index=True)
    levels = [slice(*run) for run in pairwise([*starts, len(nodes)])]
    return nodes, links[:, :10], links[:, 10:], levels
