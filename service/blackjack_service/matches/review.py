"""What the decisions of a match gave up against the best chart."""

from typing import NamedTuple

import numpy as np

from blackjack_service.matches.match import Match
from blackjack_service.odds.best_chart import BestChart
from blackjack_service.odds.grading import Mistake, list_mistakes
from blackjack_service.odds.spots import layout_of
from blackjack_service.odds.states import CODE


class MatchReview(NamedTuple):
    games: int
    decisions: int
    regret: float  # a game dealt
    stderr: float | None
    exact: bool
    mistakes: list[Mistake]


def review(match: Match, best: BestChart) -> MatchReview:
    layout, games = layout_of(match.setup.rules), match.dealt
    spots, moves = np.array([(spot, CODE[move]) for spot, move in layout.decisions]).T
    made = np.zeros_like(best.costs)
    made[spots, :, moves] = match.tally.sum(axis=-1) / games
    mistakes = list_mistakes(layout, best.plan, made, made * best.costs)

    by_group = np.einsum("dcg,dc->g", match.tally, best.costs[spots, :, moves])[:games]
    regret, groups = float(by_group.sum() / games), len(by_group)
    sizes = games // groups + (np.arange(groups) < games % groups)
    spread = (sizes * (by_group / sizes - regret) ** 2).sum()
    stderr = float(np.sqrt(spread / (groups - 1) / games)) if groups > 1 else None
    exact = match.setup.rules.decks is None
    return MatchReview(games, int(match.tally.sum()), regret, stderr, exact, mistakes)
