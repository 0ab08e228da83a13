"""A whole game from one shoe: the ev of a way of playing, and the hands that it reaches."""

from typing import NamedTuple

import numpy as np

from blackjack_service.odds.chances import Chances
from blackjack_service.odds.hand_odds import Evs, HandOdds
from blackjack_service.odds.lattice import ROOT, SPLIT
from blackjack_service.odds.openings import Openings
from blackjack_service.odds.shoes import NOTHING, Removed, cards_left, could_run_dry, values_in
from blackjack_service.odds.splits import Split
from blackjack_service.rules.cards import Counts
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import CODE, Floats, Ints
from blackjack_service.states.space import StateSpace, state_space

INSURE = CODE[Move.INSURE]

# glibc keeps free memory only up to twice the largest block that it has seen freed (mallopt(3)).
# Without this block, each hand's arrays would go back to the system and be faulted in again for
# the next hand, which adds a fifth to a solve.
np.empty(8 << 20, np.uint8)


class Valuation(NamedTuple):
    ev: float
    by_hand: list[Evs]  # one for each of `Analysis.hands`


class Analysis:
    def __init__(self, rules: Rules, removed: Removed = NOTHING) -> None:
        self.space = space = state_space(rules)
        self.removed = removed
        shoe = cards_left(rules, removed)
        chances = Chances(space, shoe, tuple(range(space.columns)))
        self.openings = Openings(chances, shoe)
        self.unsplit = HandOdds(chances, space.player.first)
        lattice = self.unsplit.lattice
        self.splits = {  # by the node of the pair
            node: Split(chances, space.player.shapes[lattice.state[node]].pair, still_in_shoe=2)
            for node in np.flatnonzero(lattice.is_open[SPLIT]).tolist()
        }
        self.hands = [self.unsplit, *(split.hand for split in self.splits.values())]
        self.exact = rules.decks is None or not (self.splits or _could_run_dry(space, shoe))

    def value(self, plan: Ints | None, *, resplit_where_it_pays: bool = False) -> Valuation:
        """Value a plan, or with None the best play for the cards held.

        A chart that splits a pair also splits it again, so by default a plan does.
        """
        played = [split.hand.evs(plan) for split in self.splits.values()]
        may_decline = plan is None or resplit_where_it_pays
        split_evs = {
            node: (split.best_ev if may_decline else split.ev)(evs, 2, 2)
            for (node, split), evs in zip(self.splits.items(), played, strict=True)
        }
        unsplit = self.unsplit.evs(plan, split_evs)
        openings = self.openings
        gain = openings.insurance_gain
        insures = gain > 0 if plan is None else plan[openings.insurance_points] == INSURE
        ev = (
            openings.played_on @ unsplit.of_node[:, 0, ROOT] + openings.peeked + gain[insures].sum()
        )
        return Valuation(float(ev), [unsplit, *played])

    def reach(self, plan: Ints, stray: float = 0) -> list[Floats]:
        """For each of `hands`, the weight of each node in a game played by the plan."""
        entry = np.zeros(self.unsplit.shape)
        entry[:, 0, ROOT] = self.openings.played_on
        unsplit = self.unsplit.reach(plan, entry, stray)
        splitting = unsplit * self.unsplit.how_often(plan, SPLIT, stray)
        return [unsplit] + [
            split.hand.reach(plan, splitting[..., node, None] * split.entry(2, 2), stray)
            for node, split in self.splits.items()
        ]

    def frequency(self, reach: list[Floats]) -> Floats:
        """How often a game comes to each point and column."""
        times = self.by_point(reach)
        np.add.at(times, self.openings.insurance_points, self.openings.offers)
        return times

    def by_point(self, by_node: list[Floats]) -> Floats:
        """Sum one array for each of `hands` into one by point and column."""
        hands = zip(self.hands, by_node, strict=True)
        sums: Floats = np.sum([hand.by_point(amounts) for hand, amounts in hands], axis=0)
        return sums


def _could_run_dry(space: StateSpace, shoe: Counts) -> bool:
    up_cards = values_in(shoe) if space.dealer.shows_card else [0]
    return any(could_run_dry(shoe, up, taken_first=21 + up) for up in up_cards)


_latest: dict[tuple[Rules, Removed], Analysis] = {}


def analysis_of(rules: Rules, removed: Removed) -> Analysis:
    """The latest is kept, since a grade often follows the odds.

    It takes up to 20 MiB, so unlike `lru_cache` this frees it before making the next.
    """
    if (analysis := _latest.get((rules, removed))) is None:
        _latest.clear()
        analysis = _latest[rules, removed] = Analysis(rules, removed)
    return analysis
