"""A whole game from a full shoe: what a way of playing is worth, and where it goes.

A plan is the code of a move for each point and column.
"""

from functools import lru_cache
from typing import NamedTuple, TypeVar

import numpy as np

from blackjack_service.odds.chances import Chances, one_card, unpack
from blackjack_service.odds.lattice import SPLIT, Lattice, Evs
from blackjack_service.odds.splits import Split
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET, settle_insurance
from blackjack_service.states.hands import CODE, NONE, Floats, Ints
from blackjack_service.states.space import is_opening, state_space

INSURE = CODE[Move.INSURE]


class Valuation(NamedTuple):
    ev: float
    worths: list[Evs]  # one for each of `Analysis.lattices`


Chance = TypeVar("Chance", float, Floats)


def insurance_ev(natural: Chance) -> Chance:
    return (natural * settle_insurance(True) + (1 - natural) * settle_insurance(False)) / BET


class Analysis:
    def __init__(self, rules: Rules) -> None:
        self.space = space = state_space(rules)
        chances = Chances(space)
        player = space.player
        self.unsplit = unsplit = Lattice(chances, player.first, np.zeros((1, 10), np.intp), 1)
        self.splits: dict[int, Split] = {}  # by the node of the pair
        for node in np.flatnonzero(player.after_move[unsplit.state, SPLIT] != NONE).tolist():
            value = player.shapes[unsplit.state[node]].pair
            self.splits[node] = Split(chances, value, unpack(2 * one_card(value)))
        self.lattices = [unsplit, *(split.lattice for split in self.splits.values())]
        self.exact = rules.decks is None or not self.splits

        self._entry = np.zeros_like(unsplit.live)
        self._entry[0] = chances.of_column
        # What a peek's natural pays, which the lattice's worths leave out.
        against_natural = chances.payout[unsplit.state] @ (1 - chances.played_on)
        self.peeked: Floats = unsplit.natural[:, 0] * against_natural[:, None]

        self._opening = np.flatnonzero([is_opening(player.shapes[s]) for s in unsplit.state])
        no_moves = np.full((len(space.points), space.columns), NONE)
        self._dealt = unsplit.reach(no_moves, self._entry)[self._opening, 0]
        self.insurance_points: Ints = space.insurance_point[unsplit.state[self._opening]]
        offered = space.dealer.offers_insurance[: space.columns]
        # By opening hand and column: the chance of the offer, and what taking it adds to the ev.
        self.offers: Floats = self._dealt * offered
        self.insurance_gain: Floats = self.offers * insurance_ev(unsplit.natural[self._opening, 0])

    def value(self, plan: Ints | None, *, resplit_where_it_pays: bool = False) -> Valuation:
        """Value a plan, or with None the best play for the cards held.

        A chart that splits a pair also splits it again, so by default a plan does.
        """
        played = [split.lattice.worth(plan) for split in self.splits.values()]
        free = plan is None or resplit_where_it_pays
        split_worths = {
            node: (split.best_worth if free else split.worth)(worth, 2, 2)
            for (node, split), worth in zip(self.splits.items(), played, strict=True)
        }
        unsplit = self.unsplit.worth(plan, split_worths)
        insures = self.insurance_gain > 0 if plan is None else plan[self.insurance_points] == INSURE
        ev = (
            (self._entry[0] * unsplit.of_node[0]).sum()
            + (self._dealt * self.peeked[self._opening]).sum()
            + (self.insurance_gain * insures).sum()
        )
        return Valuation(float(ev), [unsplit, *played])

    def reach(self, plan: Ints, stray: float = 0) -> list[Floats]:
        """For each of `lattices`, the weight of each node in a game played by the plan."""
        unsplit = self.unsplit.reach(plan, self._entry, stray)
        splitting = unsplit * self.unsplit.shares(plan, SPLIT, stray)
        return [unsplit] + [
            split.lattice.reach(plan, splitting[node] * split.entry(2, 2), stray)
            for node, split in self.splits.items()
        ]

    def frequency(self, reach: list[Floats]) -> Floats:
        """How often a game comes to each point and column."""
        lattices = zip(self.lattices, reach, strict=True)
        times = self.by_point([(weight * lattice.live).sum(axis=1) for lattice, weight in lattices])
        np.add.at(times, self.insurance_points, self.offers)
        return times

    def by_point(self, by_node: list[Floats]) -> Floats:
        """Sum one array for each lattice, shaped (node, ...), into one shaped (point, ...)."""
        sums = np.zeros((len(self.space.points) + 1, *by_node[0].shape[1:]))
        for lattice, amounts in zip(self.lattices, by_node, strict=True):
            np.add.at(sums, lattice.point, amounts)
        return sums[:NONE]  # nodes with no decision fell into the extra row


@lru_cache(maxsize=1)  # large, but a grade often follows the odds
def analysis_of(rules: Rules) -> Analysis:
    return Analysis(rules)
