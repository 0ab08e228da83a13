"""The commonest hands of a form, with their cards in an order that play could really have had."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.analysis import Analysis, Valuation
from blackjack_service.odds.lattice import ROOT
from blackjack_service.rules.moves import Move
from blackjack_service.states.forms import Form
from blackjack_service.states.hands import CARDS, CODE, Floats

_MOST_EXAMPLES = 4
_ACE_VALUES = (1, 11)  # in the order of a lattice's `after_ace`
_NOISE = 1e-12


class Example(NamedTuple):
    values: tuple[int, ...]  # in the order dealt, with an ace as 1
    ace_values: tuple[int, ...]  # what its aces were chosen to count
    hands: int  # above 1 after a split
    total: int
    soft: bool


class ExampleHands:
    def __init__(self, analysis: Analysis, valuation: Valuation, reach: list[Floats]) -> None:
        self._analysis, self._valuation = analysis, valuation
        self._reach = [weights.sum(axis=1) for weights in reach]  # by hand, column and node
        self._path = cache(self._commonest_path)

    def of(self, form: Form, column: int, planned: int) -> list[Example]:
        """Hands from a split are used only if the form has no others."""
        if Move.INSURE in form.moves:
            return list(self._offered_insurance(column))
        unsplit, *split = range(len(self._analysis.hands))
        for hands in ([unsplit], split):
            if found := [
                each for hand in hands for each in self._nodes(hand, form, column, planned)
            ]:
                # On a finite shoe, the chart's move can be wrong for a few hands of its cell.
                typical = [each for each in found if each[0]] or found
                typical.sort(reverse=True)
                examples = [self._example(*each[-2:]) for each in typical[:_MOST_EXAMPLES]]
                if self._analysis.space.rules.charlie:  # each card more changes every move's worth
                    return [e for e in examples if len(e.values) == len(examples[0].values)]
                return examples
        return []

    def _nodes(
        self, hand: int, form: Form, column: int, planned: int
    ) -> Iterator[tuple[bool, float, int, int]]:
        """Whether the planned move is the best for its cards, its weight, its hand and itself."""
        weights, evs = self._reach[hand][column], self._valuation.by_hand[hand].of_move
        points = self._analysis.hands[hand].lattice.point
        nodes = np.flatnonzero((points[:, None] == form.points).any(axis=1) & (weights > 0))
        if nodes.size:
            most = np.max([evs[CODE[move]][column, 0, nodes] for move in form.moves], axis=0)
            is_best = evs[planned][column, 0, nodes] >= most - _NOISE
            for best, weight, node in zip(is_best, weights[nodes], nodes.tolist(), strict=True):
                yield bool(best), float(weight), hand, node

    def _example(self, hand: int, node: int) -> Example:
        space, lattice = self._analysis.space, self._analysis.hands[hand].lattice
        values, ace_values = self._path(hand, node)
        shape, hands = space.player.shapes[lattice.state[node]], 1
        if split_card := space.player.hands[lattice.state[ROOT]].cards:
            values = (split_card[0].value, *values)
            hands = space.rules.max_hands if shape.pair else 2  # so that a pair cannot split again
        return Example(values, ace_values, hands, shape.total, shape.soft)

    def _commonest_path(self, hand: int, node: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The cards drawn since the root, and the values chosen for aces."""
        if node == ROOT:
            return (), ()
        lattice = self._analysis.hands[hand].lattice
        links, parents = np.nonzero(np.vstack([lattice.after_card, lattice.after_ace]) == node)
        commonest = self._reach[hand][:, parents].sum(axis=0).argmax()
        values, ace_values = self._path(hand, int(parents[commonest]))
        if (link := int(links[commonest])) < len(CARDS):
            return (*values, link + 1), ace_values
        return values, (*ace_values, _ACE_VALUES[link - len(CARDS)])

    def _offered_insurance(self, column: int) -> Iterator[Example]:
        player = self._analysis.space.player
        offers = np.triu(self._analysis.openings.offers[:, column].reshape(len(CARDS), -1))
        for place in np.argsort(-offers, axis=None, kind="stable")[:_MOST_EXAMPLES].tolist():
            first, second = divmod(place, len(CARDS))
            if offers[first, second]:
                shape = player.shapes[
                    player.after_card[player.after_card[player.first, first], second]
                ]
                yield Example((first + 1, second + 1), (), 1, shape.total, shape.soft)
