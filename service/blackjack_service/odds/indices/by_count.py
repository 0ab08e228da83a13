"""What each move adds to a round's ev, at each count that the player may have when deciding.

A decision's count follows from the cards of earlier rounds and those now on the table. Given how
many cards went earlier, the sum of their tags is close to normal. Each such sum fixes the count
and the density of the unseen cards, and the evs at that density lie between two skewed shoes.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.indices.skewed_shoes import SKEWS, SkewedShoe, Tags
from blackjack_service.rules.moves import Move
from blackjack_service.states.hands import MOVES, Floats, Ints
from blackjack_service.states.skews import tag_moments
from blackjack_service.states.space import StateSpace

_CARDS_A_ROUND = 5.4  # on average; it sets only how much a shoe's first round weighs
_DEVIATIONS = 6  # sums further than this from their mean are taken never to occur
_FEWEST_UNSEEN = 2


class CountingMethod(NamedTuple):
    tags: Tags
    cut: int  # a round begins only before this many cards are dealt
    counts: range  # all that `count_of` can give
    count_of: Callable[[Ints, Ints], Ints]  # from the sum of the tags seen, and the cards unseen


class EvsByCount(NamedTuple):
    times: Floats  # by point, column and count: how often a round gets there
    sums: Floats  # by those and move: the move's ev, times `times`


def evs_by_count(
    space: StateSpace, method: CountingMethod, shoes: Sequence[SkewedShoe]
) -> EvsByCount:
    full = shoes[SKEWS.index(0)]
    hands, shows_card = full.hands, space.dealer.shows_card
    # A shoe rich in tens ends more rounds at the peek, which comes after insurance.
    passes_peek = np.array([shoe.passes_peek / full.passes_peek for shoe in shoes])

    mixtures = _Mixtures(method, shoes)
    sums = np.zeros((len(space.points), space.columns, len(method.counts), len(MOVES)))
    times = np.zeros(sums.shape[:-1])
    for point, column in np.ndindex(sums.shape[:2]):
        met = np.flatnonzero((hands.point == point) & (full.frequency[:, column] > 0))
        if not met.size:
            continue
        cards = hands.cards[met] + shows_card
        tag_sums = hands.tag_sum[met] + shows_card * method.tags[column]
        shown = zip(cards.tolist(), tag_sums.tolist(), strict=True)
        shares = np.array([mixtures.of(*each) for each in shown])  # by group, count and skew
        if Move.INSURE not in space.points[point].moves:
            shares *= passes_peek[:, column]
        evs = np.array([shoe.evs[met, column] for shoe in shoes])  # by skew, group and move
        weighted = evs * full.frequency[met, column, None]
        sums[point, column] = np.tensordot(shares, weighted, axes=((0, 2), (1, 0)))
        times[point, column] = full.frequency[met, column] @ shares.sum(axis=2)
    return EvsByCount(times, sums)


class _Mixtures:
    """How much each skewed shoe counts at each count, given the cards on the table."""

    def __init__(self, method: CountingMethod, shoes: Sequence[SkewedShoe]) -> None:
        self._method, self._known = method, dict[tuple[int, int], Floats]()
        self._tag_totals = np.array([shoe.cards @ method.tags for shoe in shoes])
        full = shoes[SKEWS.index(0)].cards
        self._size, self._tag_total = round(full.sum()), round(float(full @ method.tags))
        mean, deviation = tag_moments(method.tags)

        # Every way that a round can begin: the cards dealt so far, and the sum of their tags.
        later = np.arange(math.ceil(_CARDS_A_ROUND / 2), method.cut)
        dealt = np.append(0, later)
        rounds = np.append(1, np.full(len(later), 1 / _CARDS_A_ROUND))
        variance = deviation**2 * dealt * (self._size - dealt) / (self._size - 1)
        lowest, step = min(method.tags), math.gcd(*(tag - method.tags[0] for tag in method.tags))
        reach = math.ceil(_DEVIATIONS * math.sqrt(variance.max()) / step)
        steps = np.rint(dealt * (mean - lowest) / step)[:, None] + np.arange(-reach, reach + 1)
        self._dealt = dealt[:, None]
        self._dealt_sum = (self._dealt * lowest + steps * step).astype(np.intp)
        self._variance = np.maximum(variance, 1e-9)[:, None]
        self._rounds = rounds[:, None] / rounds.sum()

    def of(self, cards: int, tag_sum: int) -> Floats:
        """By count and skew. They sum to 1."""
        if (cards, tag_sum) not in self._known:
            self._known[cards, tag_sum] = self._mixture(cards, tag_sum)
        return self._known[cards, tag_sum]

    def _mixture(self, cards: int, tag_sum: int) -> Floats:
        counts, skews = self._method.counts, len(self._tag_totals)
        # The earlier rounds were dealt from the cards that are not now on the table.
        expected = self._dealt * (self._tag_total - tag_sum) / (self._size - cards)
        chance = np.exp(-((self._dealt_sum - expected) ** 2) / (2 * self._variance))
        chance *= self._rounds / np.maximum(chance.sum(axis=1, keepdims=True), 1e-300)

        seen_sum = self._dealt_sum + tag_sum
        unseen = np.maximum(self._size - self._dealt - cards, _FEWEST_UNSEEN)
        count = self._method.count_of(seen_sum, unseen).astype(np.intp) - counts.start
        densities = (self._tag_totals - tag_sum) / (self._size - cards)
        place = np.interp((self._tag_total - seen_sum) / unseen, densities, np.arange(skews))
        below = np.minimum(place.astype(np.intp), skews - 2)
        above_share, cell = place - below, (count * skews + below).ravel()

        shares = np.zeros(len(counts) * skews)
        np.add.at(shares, cell, (chance * (1 - above_share)).ravel())
        np.add.at(shares, cell + 1, (chance * above_share).ravel())
        return shares.reshape(len(counts), skews)
