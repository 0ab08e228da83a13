"""What a game is worth from one shoe, and how to play it."""

from typing import NamedTuple

from blackjack_service.odds.analysis import analysis_of
from blackjack_service.odds.best_chart import BestChart, find_best_chart
from blackjack_service.odds.shoes import NOTHING, Removed
from blackjack_service.rules.options import Rules


class GameEv(NamedTuple):
    ev: float
    exact: bool


class Solution(NamedTuple):
    ev: float  # under the best play for the cards held
    chart_ev: float  # under the best chart, which sees only totals and pairs
    exact: bool
    best: BestChart


def best_ev(rules: Rules, removed: Removed = NOTHING) -> GameEv:
    """A solution's `ev`, without the work of finding its chart."""
    analysis = analysis_of(rules, removed)
    return GameEv(analysis.value(None).ev, analysis.exact)


def solve(rules: Rules, removed: Removed = NOTHING) -> Solution:
    analysis = analysis_of(rules, removed)
    best_play = analysis.value(None)
    best = find_best_chart(analysis, best_play)
    return Solution(best_play.ev, analysis.value(best.plan).ev, analysis.exact, best)
