"""Searching for the best bets that never fall as the count rises. docs/method.md has the method.

For each *scale*, one ramp gives the best trade between win and variance: it gives each band of
counts the allowed bet nearest to the scale times the band's Kelly ratio, net / net².
"""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import pairwise
from typing import NamedTuple

from blackjack_schemas.runs import Totals

Bets = tuple[float, ...]  # one for each count of the run, in rising order

_TIE = 1e-12  # ramps whose merits differ by less than this share are equal, and the smaller wins
_TOLERANCE = 0.002  # no ramp within the risk wins this share more than the one that is found
_BISECTIONS = 30


class _Band(NamedTuple):
    """Neighbouring counts that share a bet, and the sums of their rounds."""

    counts: int  # how many
    net: float  # luck-adjusted, if the run has that
    plain_net: float
    net_squared: float

    @property
    def kelly_ratio(self) -> float:
        if not self.net_squared:  # a few rounds, all of them pushes
            return math.copysign(math.inf, self.net) if self.net else 0
        return self.net / self.net_squared


class _Winnings(NamedTuple):
    """The bets at the lowest counts, or at all of them, and the sums of what they won."""

    bets: Bets = ()
    won: float = 0
    plain_won: float = 0
    squares: float = 0

    def extended(self, band: _Band, bet: float) -> "_Winnings":
        return _Winnings(
            self.bets + (bet,) * band.counts,
            self.won + bet * band.net,
            self.plain_won + bet * band.plain_net,
            self.squares + bet**2 * band.net_squared,
        )


class RampSearch:
    def __init__(self, totals: Totals, allowed: Sequence[float]) -> None:
        """`allowed` has the bets that may be made, in rising order."""
        entries, nets = sorted(totals.by_count, key=lambda entry: entry.count), totals.nets
        self.counts = [entry.count for entry in entries]
        self._by_count = [_Band(1, nets[e.count], e.net, e.net_squared) for e in entries]
        self._allowed, self._rounds = allowed, totals.rounds

    def highest_score(self) -> Bets | None:
        return self._best(lambda won, squares: won**2 / squares)

    def safest(self) -> Bets | None:
        return self._best(lambda won, squares: won / squares)

    def most_within(self, bankroll: float, risk: float) -> Bets | None:
        """Those that win most, if any that win have at most this risk of ruin."""
        least_ratio = -math.log(risk) / (2 * bankroll)
        return _WithinRisk(self._by_count, self._allowed, self._rounds, least_ratio).search()

    def _best(self, merit: Callable[[float, float], float]) -> Bets | None:
        """Tries every scale at which a bet changes, so the answer is exact. None if none wins."""
        bands, least = _pooled(self._by_count), self._allowed[0]
        raises = sorted(
            ((low + high) / 2 / ratio, position, low, high)
            for position, ratio in enumerate(band.kelly_ratio for band in bands)
            if ratio > 0
            for low, high in pairwise(self._allowed)
        )
        won = least * math.fsum(band.net for band in bands)
        squares = least**2 * math.fsum(band.net_squared for band in bands)
        best, best_raises = merit(won, squares) if won > 0 and squares else 0, 0
        for made, (_, position, low, high) in enumerate(raises, start=1):
            won += (high - low) * bands[position].net
            squares += (high**2 - low**2) * bands[position].net_squared
            if won > 0 and squares and (value := merit(won, squares)) > best * (1 + _TIE):
                best, best_raises = value, made
        if not best:
            return None
        raised = {position: high for _, position, _, high in raises[:best_raises]}
        return tuple(
            raised.get(position, least)
            for position, band in enumerate(bands)
            for _ in range(band.counts)
        )


class _WithinRisk:
    """Branch and bound. With coarse chips, the best ramp often lies between those of two scales.

    A branch has fixed bets at the lowest counts, and a floor for the bets at the others.
    """

    def __init__(
        self, by_count: list[_Band], allowed: Sequence[float], rounds: int, least_ratio: float
    ) -> None:
        """A ramp is safe if its win rate is at least `least_ratio` times its variance."""
        self._by_count, self._allowed = by_count, allowed
        self._rounds, self._least_ratio = rounds, least_ratio
        self._midpoints = [(low + high) / 2 for low, high in pairwise(allowed)]
        self._bands_from = [_pooled(by_count[first:]) for first in range(len(by_count) + 1)]
        self._best = _Winnings()
        self._branches: list[tuple[float, _Winnings, int]] = []  # a heap, the most promising first

    def search(self) -> Bets | None:
        self._try_branch(_Winnings(), floor=0)
        while self._branches:
            negated_bound, fixed, floor = heappop(self._branches)
            if -negated_bound <= self._best.won * (1 + _TOLERANCE):
                break
            # The next count either has the floor's bet, or a higher one.
            next_count = self._by_count[len(fixed.bets)]
            self._try_branch(fixed.extended(next_count, self._allowed[floor]), floor)
            if floor + 1 < len(self._allowed):
                self._try_branch(fixed, floor + 1)
        return self._best.bets or None

    def _try_branch(self, fixed: _Winnings, floor: int) -> None:
        """Find its largest safe scale, and keep the branch if it may have a better ramp still."""
        # Caution is 1 / scale. The margin is widest at the upper end, and the win at the lower.
        low, high = 0.0, 2 * self._least_ratio
        safe = self._completed(fixed, floor, high)
        if self._margin(safe) < 0:
            return
        unsafe = None
        for _ in range(_BISECTIONS):
            caution = (low + high) / 2
            if self._margin(ramp := self._completed(fixed, floor, caution)) >= 0:
                high, safe = caution, ramp
            else:
                low, unsafe = caution, ramp
        if safe.won > self._best.won:
            self._best = safe
        if unsafe:  # no ramp wins more than a blend of these two that is only just safe
            blend = self._margin(safe) / (self._margin(safe) - self._margin(unsafe))
            heappush(self._branches, (-safe.won - blend * (unsafe.won - safe.won), fixed, floor))

    def _completed(self, fixed: _Winnings, floor: int, caution: float) -> _Winnings:
        ramp = fixed
        for band in self._bands_from[len(fixed.bets)]:
            nearest = bisect_left(self._midpoints, band.kelly_ratio / caution, lo=floor)
            ramp = ramp.extended(band, self._allowed[nearest])
        return ramp

    def _margin(self, ramp: _Winnings) -> float:
        """Negative if the ramp is not safe."""
        variance = (ramp.squares - ramp.plain_won**2 / self._rounds) / max(self._rounds - 1, 1)
        return ramp.won / self._rounds - self._least_ratio * variance


def _pooled(bands: Sequence[_Band]) -> list[_Band]:
    """Pools neighbours until the Kelly ratio rises from each band to the next."""
    pooled: list[_Band] = []
    for band in bands:
        while pooled and pooled[-1].kelly_ratio >= band.kelly_ratio:
            lower = pooled.pop()
            band = _Band(
                lower.counts + band.counts,
                lower.net + band.net,
                lower.plain_net + band.plain_net,
                lower.net_squared + band.net_squared,
            )
        pooled.append(band)
    return pooled
