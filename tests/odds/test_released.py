"""With nothing removed, the figures are those of release 19c998a, which wrote released.jsonl."""

import hashlib
import json
from pathlib import Path

import pytest

from tests.odds.charts import reckless

LINES = Path(__file__).with_name("released.jsonl").read_text().splitlines()


def same(figures):
    return pytest.approx(figures, abs=1e-11)


@pytest.fixture(params=map(json.loads, LINES))
def released(request):
    return request.param


def test_odds_and_grades(client, released):
    odds = client.odds(released["preset"], rules=released["rules"])
    assert [odds.ev, odds.chart_ev] == same([released["ev"], released["chart_ev"]])
    assert hashlib.sha256(json.dumps(odds.chart).encode()).hexdigest() == released["chart_sha256"]
    grade = client.grade(reckless(), released["preset"], rules=released["rules"])
    assert grade.ev == same(released["reckless_ev"])
    assert [mistake.cost for mistake in grade.mistakes[:5]] == same(released["reckless_costs"])


def test_advice_before_and_after_splits(client, released):
    for recorded in released["games"]:
        setup = {"seed": recorded["seed"], "cards": recorded["cards"] or None}
        game = client.create_game(released["preset"], rules=released["rules"], **setup)
        for move, exact, evs in recorded["decisions"]:
            advice = client.advice(game)
            assert (list(advice.ev.values()), advice.exact) == (same(evs), exact)
            game = client.move(game, move)
        assert game.finished
