"""Everything that is worked out once for a set of rules."""

from typing import NamedTuple

from blackjack_service.odds.analysis import analysis_of
from blackjack_service.odds.best_chart import BestChart, find_best_chart
from blackjack_service.odds.outlooks import UnsplitOutlooks
from blackjack_service.rules.options import Rules


class Solution(NamedTuple):
    ev: float  # under the best play for the cards held
    chart_ev: float  # under the best chart, which sees only totals and pairs
    exact: bool
    best: BestChart
    outlooks: UnsplitOutlooks


def solve(rules: Rules) -> Solution:
    analysis = analysis_of(rules)
    best_play = analysis.value(None)
    best = find_best_chart(analysis, best_play)
    outlooks = UnsplitOutlooks(analysis, best_play.worths[0])
    return Solution(best_play.ev, analysis.value(best.plan).ev, analysis.exact, best, outlooks)
