"""What `blackjack check` gives a teacher for a gradebook, and each student as feedback."""

import csv
import json
from pathlib import Path

import pytest

from tests.classroom.files import tar, write, zip_
from tests.classroom.programs import EXAMPLE, changed

CAPITAL_Y = changed({'.strip().lower() == "y"': ' == "Y"'})


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_canvas_download_gives_rows_that_join_to_a_gradebook(blackjack):
    files = {
        "ana_101_9001_lab06.tar.gz": tar({"lab/lab06.py": EXAMPLE, "lab/LAB06.TXT": "design"}),
        "de_la_cruz_LATE_102_9002_lab06-1.py": CAPITAL_Y,
        "ed_103_9003_lab06.tar.gz": tar({"lab06.txt": "design", "lab06.scr": "runs"}),
        "flo/src/lab06.py": "print 'hello'",
        "flo/lab06.scr": "runs",
    }
    write("submissions.zip", zip_(files))
    rows = json.loads(blackjack("check", "submissions.zip", "--json", "--csv", "m.csv").out)
    fields = ("student", "student_id", "late", "status", "functions", "missing")
    assert [[row[field] for field in fields] for row in rows["programs"]] == [
        ["ana", "101", False, "pass", 6, ["lab06.scr"]],
        ["de_la_cruz", "102", True, "fail", 6, None],
        ["ed", "103", False, "not run", None, []],
        [None, None, None, "fail", None, ["lab06.txt"]],
    ]
    written = list(csv.DictReader(Path("m.csv").read_text().splitlines()))
    for cells, row in zip(written, rows["programs"], strict=True):
        assert cells["student_id"] == (row["student_id"] or "")
        assert {rule: cells[f"rule_{rule}"] for rule in row["rules"]} == row["rules"]
    assert [(cells["rule_asks"], cells["rule_bonus"]) for cells in written[:2]] == [
        ("ok", "ok"),
        ("broken", "not checked"),
    ]


def test_each_row_gets_feedback_about_itself_alone(blackjack):
    write("class/ana/lab06.py", CAPITAL_Y)
    write("class/ben/lab06.py", "import random\nrandom.choice('ab')")
    write("class/cy.pdf", "%PDF-1.7")
    for _ in range(2):  # earlier feedback is replaced, and gets no row
        assert "0 of 3 passed" in blackjack("check", "class", "--feedback", "class/out").out
    texts = {path.name: path.read_text() for path in Path("class/out").iterdir()}
    ana, ben, cy = (texts.pop(f"{n}.txt") for n in ("ana_lab06.py", "ben_lab06.py", "cy.pdf"))
    assert texts == {}
    for words in ("does not take the answer y", "broken       asks:", "lab06.txt and lab06.scr"):
        assert words in ana
    assert ["random.choice" in text for text in (ana, ben, cy)] == [False, True, False]
    assert ["defines none" in text for text in (ana, ben)] == [False, True]
    assert "It is a PDF" in cy


def test_rows_whose_names_differ_only_in_punctuation_or_case_get_a_file_each(blackjack):
    for name in ("a b.py", "a_b.py", "A/b.py"):
        write(f"class/{name}", "x = 1")
    blackjack("check", "class", "--feedback", "out")
    assert len({path.name.lower() for path in Path("out").iterdir()}) == 3


def test_feedback_that_a_teacher_has_added_to_is_not_replaced(blackjack):
    write("ana.py", "x = 1")
    blackjack("check", "ana.py", "--feedback", "out")
    edited = Path("out/ana.py.txt").read_text() + "See me."
    write("out/ana.py.txt", edited)
    code, _, err = blackjack("check", "ana.py", "--feedback", "out")
    assert (code, Path("out/ana.py.txt").read_text()) == (2, edited)
    assert "will not replace out/ana.py.txt" in err
