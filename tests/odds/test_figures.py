"""The solver against outside figures.

Endless decks: exact rational recursion; casino's also agrees with the Wizard of Odds' 0.511734%.
Six decks: Eric Farmer's combinatorial analyser, github.com/possibly-wrong/blackjack.
"""

import pytest

from blackjack_service.odds.analysis import Analysis
from blackjack_service.odds.chances import NONE_GONE, Chances
from blackjack_service.odds.shoes import ONE_DECK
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
        ("casino", {"decks": None}, -0.005117336368),
        ("casino", {"decks": None, "dealer_hits_soft_17": True}, -0.007310957721),
        ("casino", {"decks": None, "surrender": "late"}, -0.004262231648),
    ],
)
def test_endless_decks(client, preset, rules, ev):
    odds = client.odds(preset, rules=rules)
    assert odds.ev == pytest.approx(ev, abs=1e-12)
    assert odds.exact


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
