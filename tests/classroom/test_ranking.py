"""Which bots share a rank."""

from types import SimpleNamespace

import numpy as np

from blackjack_service.classroom.bots.matches import Played
from blackjack_service.classroom.bots.ranking import rank_bots


def test_a_chain_of_close_bots_does_not_share_the_best_ones_rank():
    noise = np.array([1.0, -1.0] * 16)  # two standard errors of it are 0.36
    regrets = [np.zeros(32), 0.3 + noise, np.full(32, 0.6)]
    bots = [Played("", None, SimpleNamespace(regret=each.mean()), each, []) for each in regrets]
    assert [row.rank for row in rank_bots(bots)] == [1, 1, 3]
