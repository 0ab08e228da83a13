"""Every reading of the handout passes, however it is worded."""

import pytest

from tests.classroom.programs import EXAMPLE, NO_BONUS, STYLES, changed

DEALER_COUNTS = "total += 11 if rank == 1 and total + 11 <= 21 else card_value(rank)"
OTHER_READINGS = {
    "elif dealer > player:": "elif dealer > player or player < 21:",
    "    total = 0\n": "    total = hard = aces = 0\n",
    DEALER_COUNTS: "hard += card_value(rank); aces += rank == 1; "
    "total = hard + 10 if aces and hard < 12 else hard",
    "while total <= 21 and": "while total < 21 and",
    'next card is:", rank': 'next card is:", {12: "Queen"}.get(rank, rank)',
    "+= player_value(rank)": "+= player_value(rank) if total < 11 else card_value(rank)",
}


@pytest.mark.parametrize("name", STYLES)
def test_a_style(name, check):
    report = check(STYLES[name])
    assert (report.failures, report.bonus_failures, report.notes) == ([], [], [])
    assert (report.passed, report.bonus) == (True, name.endswith("_bonus"))
    if name == "flat":
        assert report.readings["face cards"] == "by value"


@pytest.mark.parametrize("bonus", [True, False])
@pytest.mark.parametrize(
    ("changes", "readings"),
    [
        ({}, ["all tie", "stays 11", "asked again", "by rank", "asked about"]),
        (
            OTHER_READINGS,
            ["dealer wins except at 21", "falls to 1", "stands", "by name", "counts 1"],
        ),
    ],
)
def test_each_reading_passes_and_is_named(changes, readings, bonus, check):
    report = check(changed(changes if bonus else changes | NO_BONUS))
    assert (report.passed, report.bonus) == (True, bonus)
    assert list(report.readings.values()) == (readings if bonus else readings[:-1])


def test_any_wording_of_a_tie_or_a_dealers_win_passes_with_a_note(check):
    words = {"It's a tie.": "Great minds!", "Dealer wins. You lose!": "Not your day."}
    report = check(changed(words))
    assert report.passed
    assert ['"Not your day."' in report.notes[0], '"Great minds!"' in report.notes[1]] == [True] * 2


def test_unknown_wording_for_both_sides_is_unclear_since_they_may_be_swapped(check):
    wins = 'print("Dealer loses. You win!" if dealer > 21 else "Nice.")'
    words = {'print("Dealer loses. You win!")': wins, "Dealer wins. You lose!": "Oh dear."}
    assert check(changed(words)).status == "unclear"


def test_a_result_that_cannot_be_read_is_unclear_and_its_line_is_shown(check):
    report = check(changed({"Dealer loses. You win!": "¡Has ganado!"}))
    assert report.status == "unclear"
    assert report.failures[0].fault.sentence.startswith(
        'Cannot tell who has won from "¡Has ganado!"'
    )


@pytest.mark.parametrize(
    "source",
    [
        b"\xef\xbb\xbf" + EXAMPLE.replace("\n", "\r\n").encode(),
        b"# -*- coding: latin-1 -*-\n# Jos\xe9\n" + EXAMPLE.encode(),
    ],
    ids=["byte order mark and Windows line ends", "declared Latin-1"],
)
def test_a_file_that_python_reads(source, check):
    assert check(source).passed


@pytest.mark.parametrize(
    ("source", "start"),
    [
        (
            b"\n\n# Jos\xe9\n" + EXAMPLE.encode(),
            "Line 3: Python cannot read the file: the file is not",
        ),
        (b"x = 1\nprint 'hello'\n", "Line 2: Python cannot read the file: Missing parentheses"),
        (b"x = 1\x00", "Python cannot read the file: source code"),
    ],
)
def test_a_file_that_python_refuses(source, start, check):
    [failure] = check(source).failures
    assert failure.fault.sentence.startswith(start)
    assert failure.excerpt is None
