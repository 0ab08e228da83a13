"""What each move is worth in the average shoe at a few levels of a count.

Each is solved, though its counts are not whole. `states.skews` defines a shoe's skew.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from blackjack_service.odds.analysis import INSURE, Analysis, Valuation, analysis_of
from blackjack_service.odds.best_chart import find_best_chart
from blackjack_service.odds.chances import NONE_GONE, Chances
from blackjack_service.odds.lattice import ROOT
from blackjack_service.odds.shoes import NOTHING, cards_left
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import MOVES, NONE, Floats, Ints
from blackjack_service.states.skews import skewed_deck

Tags = tuple[int, ...]  # by value, the ace first

SKEWS = (-0.45, -0.25, -0.1, 0.0, 0.1, 0.25, 0.45)


class Hands(NamedTuple):
    """Groups of hands that are alike to both a chart and a count."""

    point: Ints
    cards: Ints  # how many cards the player shows
    tag_sum: Ints  # of those cards


class SkewedShoe(NamedTuple):
    cards: Floats  # by value
    hands: Hands  # the same for every skew
    frequency: Floats  # by group and column: how often a round that follows the chart gets there
    evs: NDArray[np.float32]  # by group, column and move. Small, since many shoes are cached
    passes_peek: Floats  # by column: the chance that the round goes on past any peek


class _Decisions(NamedTuple):
    """Decisions of one kind, before they are grouped."""

    point: Ints
    cards: Ints  # by value and decision
    frequency: Floats  # by column and decision
    ev_sums: dict[int, Floats]  # by move: its ev times the frequency


def solve_skewed_shoe(rules: Rules, tags: Tags, plan: Ints, skew: float) -> SkewedShoe:
    """`plan` is the best chart for a full shoe. Later moves follow this shoe's own best chart."""
    full = np.array(cards_left(rules, NOTHING), float)
    cards = full.sum() * skewed_deck(tags, skew)

    analysis = analysis_of(rules, tuple(full - cards))
    best = find_best_chart(analysis, analysis.value(None))
    valuation = analysis.value(best.plan)  # a play that splits a pair also splits it again
    decisions = [*_playing_decisions(analysis, plan, valuation), _insurance_decisions(analysis)]

    space = analysis.space
    natural = Chances(space, cards.tolist(), tuple(range(space.columns))).of_natural(NONE_GONE)
    return SkewedShoe(cards, *_grouped(decisions, tags), 1 - rules.peek * natural.ravel())


def _playing_decisions(
    analysis: Analysis, plan: Ints, valuation: Valuation
) -> Iterator[_Decisions]:
    # A split hand starts with its pair already on the table.
    shown_before = [analysis.unsplit.lattice.drawn[:, [node]] for node in (ROOT, *analysis.splits)]
    for hand, before, reach, evs in zip(
        analysis.hands, shown_before, analysis.reach(plan), valuation.by_hand, strict=True
    ):
        ev_sums = {move: (reach * ev).sum(axis=1) for move, ev in evs.of_move.items()}
        yield _Decisions(
            hand.lattice.point, before + hand.lattice.drawn, reach.sum(axis=1), ev_sums
        )


def _insurance_decisions(analysis: Analysis) -> _Decisions:
    openings, one_card = analysis.openings, np.eye(10, dtype=np.intp)
    two_cards = (one_card[:, :, None] + one_card[:, None]).reshape(10, -1)
    ev_sums = {INSURE: openings.insurance_gain.T}
    return _Decisions(openings.insurance_points, two_cards, openings.offers.T, ev_sums)


def _grouped(decisions: list[_Decisions], tags: Tags) -> tuple[Hands, Floats, NDArray[np.float32]]:
    keys = np.hstack([(d.point, d.cards.sum(axis=0), tags @ d.cards) for d in decisions])
    groups, group_of = np.unique(keys, axis=1, return_inverse=True)
    columns = len(decisions[0].frequency)
    frequency = np.zeros((groups.shape[1], columns))
    ev_sums = np.zeros((*frequency.shape, len(MOVES)))
    ends = np.cumsum([len(d.point) for d in decisions])
    for kind, group in zip(decisions, np.split(group_of.ravel(), ends[:-1]), strict=True):
        np.add.at(frequency, group, kind.frequency.T)
        for move, sums in kind.ev_sums.items():
            np.add.at(ev_sums[..., move], group, sums.T)
    evs = ev_sums / np.where(frequency > 0, frequency, np.inf)[..., None]
    decides = groups[0] != NONE
    return Hands(*groups[:, decides]), frequency[decides], evs[decides].astype(np.float32)
