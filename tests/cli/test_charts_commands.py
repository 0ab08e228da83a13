"""`odds`, `grade` and `bot`, with chart files."""

import json
import re
from pathlib import Path

import pytest

SAMPLE = Path(__file__).parents[2] / "examples" / "chart.csv"


@pytest.mark.parametrize(
    "rules",
    [
        "--preset lab",
        "--preset sutton-barto",
        "--preset casino --rule decks=null --rule surrender=late --rule double_after_split=false",
    ],
)
def test_the_written_best_chart_grades_as_the_best(blackjack, live, tmp_path, rules):
    arguments, file = [*rules.split(), "--url", live.url], tmp_path / "best.csv"
    assert blackjack("odds", *arguments, "--csv", file).code == 0
    grade = json.loads(blackjack("grade", file, *arguments, "--json").out)
    assert (grade["ev"], grade["mistakes"]) == (pytest.approx(grade["best_ev"], abs=1e-13), [])


def test_the_json_that_odds_prints_can_be_graded(blackjack, live):
    arguments = ("--preset", "sutton-barto", "--url", live.url)
    printed = blackjack("odds", *arguments, "--json").out
    assert "No mistakes" in blackjack("grade", "-", *arguments, typed=printed.encode()).out


def test_the_chart_is_coloured_in_a_terminal(blackjack, live, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = blackjack("odds", "--preset", "sutton-barto", "--url", live.url).out
    assert "House edge: 4.3113%" in shown
    assert len(set(re.findall(r"\x1b\[([\d;]+)m +[HS] ", shown))) == 2


def test_the_bot_plays_a_file_and_lands_within_its_error(blackjack):
    chart = b"1-16,hit\n17+,stand\nace on 0-10,11\nace on 11+,1"
    out = blackjack("bot", "--chart", "-", "--games", 200_000, "--seed", 1, typed=chart).out
    mean, error = map(float, re.search(r"Mean net: (\S+) ± (\S+)", out).groups())
    assert "Expected: -0.09709" in out
    assert mean == pytest.approx(-0.09709, abs=3 * error)


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["grade", "missing.csv"], "cannot read missing.csv"),
        (["grade", SAMPLE], "--preset casino"),
        (["bot", "-n", "0"], "`games`"),
        (["odds", "--csv", "no/such/folder.csv"], "cannot write"),
    ],
)
def test_a_mistake_gets_one_line(blackjack, live, arguments, says):
    run = blackjack(*arguments, "--url", live.url)
    assert (run.code, run.err.count("\n"), says in run.err) == (2, 1, True)
