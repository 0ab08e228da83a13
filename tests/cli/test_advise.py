"""`advise`, `effects`, and `--removed`."""

import json
import subprocess
from unittest.mock import Mock

import pytest

ONE_DECK = ("--preset", "lab", "--rule", "decks=1,aces=low")


def test_advise_lists_the_moves_from_the_best_down(blackjack):
    run = blackjack("advise", "10,6", "10", "--preset", "casino")
    assert run.out.splitlines() == [
        "Best move: hit",
        "",
        "hit        -0.534676  busts 61.1%",
        "stand      -0.540954",
        "double     -1.069351",
    ]


@pytest.mark.parametrize("removed", [["5,5,6"], ["5 5", "6h"], ["5=2, 6=1"], ['{"5": 2, "6": 1}']])
def test_removed_cards_may_be_listed_or_counted(blackjack, live, client, removed):
    options = [word for cards in removed for word in ("--removed", cards)]
    run = blackjack("advise", "K 6", "t", "--preset=casino", *options, "--json", "--url", live.url)
    assert (
        json.loads(run.out) == client.advise([10, 6], 10, "casino", removed=[5, 5, 6]).model_dump()
    )


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (
            "A,K A --preset casino",
            "Insurance: decline it (it adds -0.038835)\nThe hand has no move",
        ),
        ("9,9 A --preset casino --removed 5=24", "Insurance: take it"),
        ("A,4 --ace-values 11", "Best move: stand"),
        ("8,3 6 --preset casino --hands 2 --rule double_after_split=no", "Best move: hit"),
    ],
)
def test_advise_covers_insurance_aces_and_splits(blackjack, live, arguments, says):
    assert says in blackjack("advise", *arguments.split(), "--url", live.url).out


def test_odds_and_grade_take_removed(blackjack, live, client, tmp_path):
    shoe, file = (*ONE_DECK, "--removed", "10=12", "--json", "--url", live.url), tmp_path / "c.csv"
    odds = json.loads(blackjack("odds", *shoe, "--csv", file).out)
    assert odds["ev"] == client.odds(rules={"decks": 1, "aces": "low"}, removed={"10": 12}).ev
    assert json.loads(blackjack("grade", file, *shoe).out)["ev"] == pytest.approx(odds["chart_ev"])


def test_effects_shows_its_progress_in_a_terminal_only(blackjack, live, client, monkeypatch):
    arguments = "effects", *ONE_DECK, "--removed", "5=4", "--count", "ko", "--url", live.url
    found = client.effects(rules={"decks": 1, "aces": "low"}, removed={"5": 4}, count="ko")
    run = blackjack(*arguments)
    assert f"  10  {found.effects['10']:+.4%}\n" in run.out
    assert "   5  none left\n" in run.out
    assert f"Betting correlation: {found.betting_correlation:.3f}" in run.out
    assert run.err == ""

    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm")
    in_a_terminal = blackjack(*arguments)
    assert ("100%" in in_a_terminal.err, in_a_terminal.out) == (True, run.out)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        ("advise 10,6 --preset casino", "`dealer`"),
        ("advise 10,x 5 --preset casino", '"x" is not a card'),
        ("advise A,4 --ace-values 10", "is not like 11,1"),
        ("advise 7 --removed 5=many", "as in 5=2"),
        ("effects --preset lab", "endless deck"),
        ("effects --count red-7", "hi-lo"),
    ],
)
def test_a_mistake_gets_one_line(blackjack, live, arguments, says):
    run = blackjack(*arguments.split(), "--url", live.url)
    assert (run.code, run.err.count("\n"), says in run.err) == (2, 1, True)


def test_one_question_starts_no_process_and_gets_a_servers_answer(
    blackjack, live, own_workers, monkeypatch, tmp_path
):
    chart = tmp_path / "chart.csv"
    monkeypatch.setattr(subprocess, "Popen", Mock(side_effect=OSError))
    for question in (("odds", "--csv", chart), ("grade", chart), ("advise", "10,6")):
        alone = blackjack(*question, *ONE_DECK)
        assert alone.code == 0, alone.err
        assert alone == blackjack(*question, *ONE_DECK, "--url", live.url)
