"""The best chart's cells, held to games, to advice and to grades."""

import pytest

from blackjack_schemas.charts import chart_move

GAMES = {
    "lab": ("lab", {}),
    "casino": ("casino", {}),
    "european": ("european", {}),
    "one deck": ("casino", {"decks": 1, "surrender": "late"}),
    "charlie": ("casino", {"decks": None, "charlie": 5, "max_hands": 1}),
}


@pytest.fixture(scope="module", params=GAMES.values(), ids=list(GAMES))
def game(request, client):
    preset, rules = request.param
    return preset, rules, client.odds(preset, rules=rules), client.cells(preset, rules=rules).cells


def test_each_forms_best_move_is_the_charts_and_costs_nothing(game):
    *_, odds, cells = game
    for cell in cells:
        for form in cell.forms:
            assert form.best == chart_move(odds.chart, [cell.row], cell.column, form.moves)
            assert (list(form.costs), form.costs[form.best]) == (form.moves, 0)
    missing = set(odds.chart) - {cell.row for cell in cells}
    assert missing <= {"hard 4", "soft 12"}  # only a pair makes these


def test_each_example_can_be_dealt_and_played_to(client, game):
    preset, rules, _, cells = game
    for cell in (cell for cell in cells if cell.column in ("A", "none")):
        for form, example in ((f, e) for f in cell.forms for e in f.examples if e.hands == 1):
            cards, aces = list(example.hand), list(example.ace_values or ())
            if cell.column == "A":
                cards[1:2] = "A", cards[1], "5"
            state = client.create_game(preset, rules=rules, cards=cards)
            if "insure" in state.actions and cell.row != "insurance":
                state = client.move(state, "decline-insurance")
            while aces or len(state.hands[0].cards) < len(example.hand):
                choosing = state.status == "choosing_ace"
                state = client.move(state, f"ace-{aces.pop(0)}" if choosing else "hit")
            assert (state.hands[0].total, state.hands[0].soft) == (example.total, example.soft)
            assert set(client.advice(state).ev) == set(form.moves), (cell.row, example)


def test_a_total_that_only_a_pair_makes_is_given_after_the_last_split(client):
    def hard_4(**rules):
        cells = client.cells("casino", rules=rules).cells
        return {
            (*e.hand, e.hands)
            for c in cells
            if c.row == "hard 4"
            for f in c.forms
            for e in f.examples
        }

    assert hard_4() == {("2", "2", 4)}
    assert hard_4(decks=None, charlie=5, max_hands=1) == {("2", "2", 1)}
    assert hard_4(decks=1, surrender="late") == set()  # that would take five twos


def test_under_charlie_a_forms_examples_have_its_commonest_number_of_cards(client):
    cells = client.cells("casino", rules=GAMES["charlie"][1]).cells
    forms = next(cell.forms for cell in cells if (cell.row, cell.column) == ("soft 14", "2"))
    assert sorted({len(e.hand) for e in form.examples} for form in forms) == [{2}, {3}]


def test_the_labs_cost_on_15_is_that_of_exact_recursion(client):
    (form,) = next(cell for cell in client.cells().cells if cell.row == "hard 15").forms
    assert form.costs["hit"] == pytest.approx(-0.436814305267 - -0.462317631666)


@pytest.mark.parametrize(
    ("row", "column", "move"),
    [("soft 18", "9", "stand"), ("hard 16", "10", "stand"), ("insurance", "A", "insure")],
)
def test_frequency_times_cost_is_what_a_grade_says(client, row, column, move):
    chart = client.odds("casino").chart
    chart[row][column] = [move]
    (mistake,) = client.grade(chart, "casino").mistakes
    (cell,) = (c for c in client.cells("casino").cells if (c.row, c.column) == (row, column))
    assert sum(form.frequency for form in cell.forms) == pytest.approx(mistake.frequency, rel=1e-3)
    lost = sum(form.frequency * form.costs[move] for form in cell.forms)
    assert lost == pytest.approx(mistake.cost, rel=1e-3)
