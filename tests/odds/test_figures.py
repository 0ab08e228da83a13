"""The solver against outside figures.

Endless decks: exact rational recursion; casino's also agrees with the Wizard of Odds' 0.511734%.
Six decks, full and depleted: Eric Farmer's analyser, github.com/possibly-wrong/blackjack.
"""

import pytest

from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.analysis import Analysis
from blackjack_service.odds.chances import NONE_GONE, Chances
from blackjack_service.odds.described import describe
from blackjack_service.odds.effects import effect_shoes, effects_of
from blackjack_service.odds.shoes import NOTHING
from blackjack_service.odds.solution import best_ev
from blackjack_service.rules.cards import ONE_DECK
from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import plan_of
from blackjack_service.states.space import state_space
from tests.deals import rules_of
from tests.odds.charts import stand_from


@pytest.mark.parametrize(
    ("preset", "rules", "ev"),
    [
        ("lab", {}, -0.079419751742),
        ("lab", {"ties": "dealer"}, -0.163620124138),
        ("lab", {"aces": "low"}, -0.127129346859),
        ("sutton-barto", {}, -0.043113105413),
        ("sutton-barto", {"naturals": "none"}, -0.046555977067),
        ("casino", {"decks": None}, -0.005117336368),
        ("casino", {"decks": None, "dealer_hits_soft_17": True}, -0.007310957721),
        ("casino", {"decks": None, "surrender": "late"}, -0.004262231648),
        ("casino", {"decks": None, "peek": False}, -0.006252640424),
        ("casino", {"decks": None, "peek": False, "surrender": "early"}, 0.000225915488),
        ("casino", {"decks": None, "charlie": 5}, 0.010659479018),
        ("casino", {"decks": None, "charlie": 6}, -0.003511966450),
        ("lab", {"charlie": 5}, -0.059917650225),
        ("lab", {"charlie": 6}, -0.077154430482),
    ],
)
def test_endless_decks(client, preset, rules, ev):
    odds = client.odds(preset, rules=rules)
    assert odds.ev == pytest.approx(ev, abs=1e-12)
    assert odds.exact


def test_blackjack_v1_with_natural_and_without_sab(client):
    rules = {"naturals": "unless_tied", "blackjack_pays": "3:2"}
    assert client.odds("sutton-barto", rules=rules).ev == pytest.approx(-0.025729183, abs=1e-9)


@pytest.mark.parametrize(
    ("rules", "ev"),
    [
        ({}, -0.0040287),
        ({"dealer_hits_soft_17": True, "surrender": "late"}, -0.0052719),
        ({"blackjack_pays": "6:5"}, -0.0176256),
    ],
)
def test_six_decks(client, rules, ev):
    odds = client.odds("casino", rules=rules)
    assert odds.ev == pytest.approx(ev, abs=1e-7)
    assert not odds.exact


@pytest.mark.parametrize(
    ("held", "up", "evs"),
    [
        ([10, 6], 10, {"stand": -0.5409544390, "hit": -0.5346755625, "double": -1.0693511249}),
        ([10, 2], 4, {"stand": -0.2111153057, "hit": -0.2103642580, "double": -0.4207285160}),
        ([8, 8], 10, {"stand": -0.5368532992, "hit": -0.5353610384, "split": -0.4748937508}),
        ([1, 1], 6, {"stand": -0.1456985770, "hit": 0.1879735208}),
        ([1, 1], 6, {"double": 0.1907085975, "split": 0.6823664160}),
        ([4, 5, 7], 10, {"stand": -0.5391670401, "hit": -0.5459431856}),
        ([10, 3, 3], 10, {"stand": -0.5411765779, "hit": -0.5405716687}),
    ],
)
def test_six_deck_hands(client, held, up, evs):
    game = client.create_game("casino", cards=[held[0], up, held[1], 7, *held[2:]])
    advice = client.advice(client.hit(game) if held[2:] else game)
    assert {move: advice.ev[move] for move in evs} == pytest.approx(evs, abs=1e-10)
    assert advice.exact == ("split" not in advice.ev)


DEPLETED = (4, 10, 10, 12, 14, 12, 6, 6, 5, 15)
UNINSURED = rules_of("casino", insurance=False)
UNSPLIT = rules_of("casino", insurance=False, max_hands=1)


def test_a_depleted_shoe():
    assert best_ev(UNSPLIT, DEPLETED) == (pytest.approx(0.034189151813, abs=1e-12), True)
    assert best_ev(UNINSURED, DEPLETED) == (pytest.approx(0.0507006, abs=1e-7), False)


@pytest.mark.parametrize(
    ("held", "up", "evs"),
    [
        ([10, 6], 10, {"stand": -0.6074790626, "hit": -0.6651851696, "double": -1.3303703392}),
        ([10, 2], 3, {"stand": -0.1180981450, "hit": -0.2260707548, "double": -0.4521415095}),
        ([10, 10], 6, {"stand": 0.7668632657, "hit": -0.8210256907}),
        ([10, 10], 6, {"double": -1.6420513814, "split": 1.0774147525}),
        ([5, 4], 2, {"stand": -0.1898089284, "hit": 0.1659014913, "double": 0.2647241232}),
        ([4, 5, 7], 10, {"stand": -0.6078224433, "hit": -0.6822097249}),
    ],
)
def test_hands_in_a_depleted_shoe(held, up, evs):
    advice = advice_for(describe(UNINSURED, held, up, DEPLETED))
    assert {move: advice.evs[move] for move in evs} == pytest.approx(evs, abs=1e-10)


def test_effects_of_removal():
    evs = [best_ev(UNSPLIT, shoe) for shoe in effect_shoes(UNSPLIT, NOTHING)]
    ev, effects, exact = effects_of(UNSPLIT, NOTHING, evs)
    low = [-0.0008578951, 0.0005955161, 0.0006772180, 0.0008732874, 0.0011144084]
    high = [0.0006663147, 0.0004372308, 0.0000483119, -0.0003192598, -0.0007735623]
    assert (ev, exact) == (pytest.approx(-0.009714135752, abs=1e-12), True)
    assert list(effects.values()) == pytest.approx(low + high, abs=1e-10)


def test_the_lab_on_15(client):
    advice = client.advice(client.hit(client.create_game(cards=[7, 8])))
    assert advice.ev == pytest.approx({"stand": -0.436814305267, "hit": -0.462317631666}, abs=1e-12)
    assert (advice.best, advice.bust_if_hit) == ("stand", pytest.approx(7 / 13, abs=1e-13))


def test_the_labs_best_chart(client):
    chart = {row: cells["none"] for row, cells in client.odds().chart.items()}
    assert [n for n in range(1, 22) if chart[f"hard {n}"] == ["stand"]] == list(range(15, 22))
    assert [n for n in range(21) if chart[f"ace on {n}"] == ["ace-11"]] == [0, 7, 8, 9, 10]


@pytest.mark.parametrize(
    ("preset", "total", "ev"), [("lab", 17, -0.097089720018), ("sutton-barto", 20, -0.350111146088)]
)
def test_fixed_policies(client, preset, total, ev):
    assert client.grade(stand_from(total), preset).ev == pytest.approx(ev, abs=1e-12)


def test_the_labs_dealer():
    chances = Chances(state_space(rules_of()), ONE_DECK, columns=(0,))
    exact = [0.145125905, 0.139496927, 0.133463956, 0.180252424, 0.120067942, 0.281592847]
    outcomes = chances.of_dealer(NONE_GONE).ravel()
    assert [*outcomes[:4], outcomes[4:6].sum(), outcomes[6]] == pytest.approx(exact, abs=1e-9)


def test_sutton_and_bartos_example_5_4():
    analysis = Analysis(rules_of("sutton-barto"))
    space, lattice = analysis.space, analysis.unsplit.lattice
    chart = {r: {c: [Move(m[0])] for c, m in cells.items()} for r, cells in stand_from(20).items()}
    worth = analysis.value(plan_of(space, chart)).by_hand[0].of_node
    shapes = [space.player.shapes[state][:3] for state in lattice.state]
    assert worth[1, 0, shapes.index((13, True, 2))] == pytest.approx(-0.277204, abs=1e-6)
