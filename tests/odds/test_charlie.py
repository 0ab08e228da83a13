"""Advice, charts and regret when the number of cards matters."""

import pytest

from blackjack_client import BlackjackError, chart_policy
from blackjack_schemas.charts import rows_for, value_name
from tests.bulk.direct_matches import play_games, review_of
from tests.deals import rules_of
from tests.odds.solutions import graded, solved

FIVE = {"charlie": 5}
ENDLESS = {"charlie": 5, "decks": None}


def test_one_card_short_a_hit_wins_unless_it_busts(client):
    short = client.advise([2, 3, 4, 4], 4, "casino", rules=ENDLESS)
    assert short.ev["hit"] == pytest.approx(8 / 13 - 5 / 13)
    assert short.best == "hit"
    assert client.advise([9, 4], 4, "casino", rules=ENDLESS).best == "stand"


def test_a_last_ace_is_priced_as_a_win_or_a_bust(client):
    advice = client.advise([2, 3, 4, 5, "A"], rules=FIVE)
    assert advice.ev == {"ace-1": 1, "ace-11": -1}


@pytest.mark.parametrize(
    ("hand", "says"), [("2 3 2 3 4", "it has no move"), ("2 2 2 2 2 A", "it has too many cards")]
)
def test_a_described_charlie_has_no_move(client, hand, says):
    with pytest.raises(BlackjackError, match=f"{says}, because 5 cards stand at once"):
        client.advise(hand.split(), rules=FIVE)


def test_no_change_to_one_cell_improves_the_best_chart():
    rules = rules_of("lab", **FIVE)
    odds, chart = solved(rules), solved(rules).best.chart
    assert graded(rules, chart).ev == pytest.approx(odds.chart_ev, abs=1e-13)
    assert odds.chart_ev < odds.ev - 0.005
    other = {"hit": "stand", "stand": "hit", "ace-1": "ace-11", "ace-11": "ace-1"}
    for row, cells in chart.items():
        changed = chart | {row: {"none": [other[cells["none"][0]]]}}
        assert graded(rules, changed).ev <= odds.chart_ev + 1e-13


@pytest.mark.parametrize(("preset", "options"), [("lab", FIVE), ("casino", ENDLESS)])
def test_a_bot_that_ignores_the_number_of_cards_has_regret(preset, options):
    rules = rules_of(preset, **options)
    odds = solved(rules)
    by_chart = chart_policy(odds.best.chart)

    def review(policy):
        return review_of(play_games(rules, policy, 100_000, seed=1))

    blind = review(by_chart)
    assert blind.regret == pytest.approx(odds.ev - odds.chart_ev, abs=3.5 * blind.stderr)
    costliest = blind.mistakes[0]

    def corrected(s):
        row, column = rows_for(s.total, s.soft, s.pair, s.moves)[0], value_name(s.dealer)
        mistaken = costliest.row, costliest.column, costliest.cards_to_charlie
        return costliest.best if (row, column, s.cards_to_charlie) == mistaken else by_chart(s)

    assert review(corrected).regret < blind.regret - costliest.cost / 2
