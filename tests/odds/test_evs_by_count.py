from dataclasses import replace

import pytest

from blackjack_service.bulk.engine.counts import Counter, Counting
from blackjack_service.odds.indices.by_count import CountingMethod, evs_by_count
from blackjack_service.odds.indices.skewed_shoes import SKEWS, solve_skewed_shoe
from blackjack_service.odds.solution import solve
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import PRESETS
from blackjack_service.states.hands import CODE
from blackjack_service.states.space import state_space

HI_LO = (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1)
ACE, TEN = 0, 9


def test_at_a_high_count_fewer_hands_get_past_the_peek():
    rules, counts = replace(PRESETS["casino"], surrender="late", max_hands=1), range(-40, 41)
    space, plan = state_space(rules), solve(rules).best.plan
    method = CountingMethod(HI_LO, 234, counts, Counter(Counting(0.75, HI_LO), 6).count)
    evs = evs_by_count(space, method, [solve_skewed_shoe(rules, HI_LO, plan, s) for s in SKEWS])

    # A surrender always costs half a bet, so its weighted ev shows how often a hand is dealt.
    dealt = [number for number, point in enumerate(space.points) if Move.SURRENDER in point.moves]
    how_often = -2 * evs.sums[dealt, :, :, CODE[Move.SURRENDER]].sum(axis=0)
    assert evs.times[dealt].sum(axis=0) == pytest.approx(how_often)
    for count in (-8, 0, 8):
        # An ace and a ten have one tag, so only their number and the peek tell their columns apart.
        aces = (1 + (count + 0.5) / 40) / 13
        under_ace, under_ten = how_often[[ACE, TEN], counts.index(count)]
        assert 4 * under_ace / under_ten == pytest.approx((1 - 4 * aces) / (1 - aces), rel=0.01)
