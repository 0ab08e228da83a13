"""`odds`, `grade` and `bot`, and charts as people keep them."""

import csv
import json
import re
from pathlib import Path

import pytest

from blackjack_service.cli.charts.file import ChartFileError, read_chart

SAMPLE = Path(__file__).parents[2] / "examples" / "chart.csv"
ROWS = list(csv.reader(SAMPLE.read_text().splitlines()))
HEADER = "hand,2,3,4,5,6,7,8,9,10,A\n"


@pytest.fixture(scope="module")
def read(client):
    presets = client.presets()

    def read(content, preset="casino", **options):
        raw = content if isinstance(content, bytes) else content.encode()
        return read_chart(raw, presets[preset].model_copy(update=options))

    return read


def joined(separator, rows=ROWS, end="\n"):
    return end.join(separator.join(row) for row in rows)


SAVED = {
    "unquoted pairs": joined(","),
    "semicolons and CRLF": joined(";", end="\r\n"),
    "old Mac line ends": joined(";", end="\r"),
    "tabs in UTF-16": joined("\t").encode("utf-16"),
    "UTF-16 with no mark": joined("\t").encode("utf-16-le"),
    "a BOM and upper case": joined(",").upper().encode("utf-8-sig"),
    "Windows dashes": ("Stratégie\n" + joined(";").replace("-", "–")).encode("cp1252"),
    "Markdown": "| " + joined(" | ", [ROWS[0], ["---"] * 11, *ROWS[1:]], " |\n| ") + " |",
    "lined up with spaces": joined("   ", [["Your hand", *ROWS[0][1:]], *ROWS[1:]]),
    "no corner cell": joined(" ", [ROWS[0][1:], *ROWS[1:]]),
    "a title and blank rows": 'sep=;\n"Dealer hits soft 17\n;;;\n' + joined(";", end="\n\n;;\n"),
    "a key and notes": joined(";", end=";checked\n")
    + "\n\nKey\nH;Hit\nP;Split\nSoft hands are hard.",
    "empty columns": joined(";", [["", row[0], "", *row[1:], ""] for row in ROWS]),
    "an index": joined(";", [[str(n or ""), *row] for n, row in enumerate(ROWS)]),
    "columns in another order": joined(";", [row[::-1] for row in ROWS]),
    "the header again": joined(";", [*ROWS[:8], ["Soft", *ROWS[0][1:]], *ROWS[8:]]),
    "other names for cards": joined(";").replace(";10;A\n", ";T;Ace\n", 1),
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_is_saved_it_is_the_same_chart(read, content):
    assert read(content) == read(SAMPLE.read_bytes())


@pytest.mark.parametrize(
    ("labels", "rows"),
    [
        ("hard 16|16|H16|16.0|16 hard", "hard 16"),
        ("soft 18|A7|A,7|a-7|7,A|Ace 7|S18", "soft 18"),
        ("A10|A,T|soft 21", "soft 21"),
        ("8,8|88|8-8|8/8|pair 8|8s|pair of 8s|P8", "pair 8"),
        ("10,10|TT|T,T|K,Q", "pair 10"),
        ("11|hard 11", "hard 11"),
        ("19+|19-21|19 or more|>=19|19 to 21|hard 19+", "hard 19,hard 20,hard 21"),
        ("2 or less|≤2", "hard 1,hard 2"),
        ("5-8|5–8|hard 5 - 8", "hard 5,hard 6,hard 7,hard 8"),
        ("A9+|soft 20+|A9-A10|A,9-A,10|soft 20-21", "soft 20,soft 21"),
        ("3,3-4,4|33-44", "pair 3,pair 4"),
    ],
)
def test_hands(read, labels, rows):
    for label in labels.split("|"):
        assert list(read(HEADER + label + ",S" * 10)) == rows.split(","), label


def test_a_heading_says_what_bare_numbers_are(read):
    moves = ",S" * 10 + "\n"
    chart = read(f"{HEADER}18{moves}Soft totals\n18{moves}Pairs{HEADER[4:]}9{moves}A{moves}")
    assert list(chart) == ["hard 18", "soft 18", "pair 9", "pair A", "soft 12"]


@pytest.mark.parametrize(
    ("cells", "moves", "without_das"),
    [
        ("H|hit|Hit.", "hit", None),
        ("S|stand|stick", "stand", None),
        ("D|Dh|D/H|double|double/hit|Double or hit|double down", "double hit", None),
        ("Ds|double/stand", "double stand", None),
        ("P|SP|split|Y", "split", None),
        ("Ph", "split hit", "hit"),
        ("split/hit", "split hit", None),
        ("R|Rh|SUR|surrender", "surrender hit", None),
        ("Rs", "surrender stand", None),
        ("Rp", "surrender split", None),
        ("Y/N", "split", ""),
    ],
)
def test_cells(read, cells, moves, without_das):
    for cell in cells.split("|"):
        text = HEADER + "88" + f",{cell}" * 10
        assert read(text)["pair 8"]["A"] == moves.split(), cell
        expected = moves if without_das is None else without_das
        assert read(text, double_after_split=False)["pair 8"]["A"] == expected.split(), cell


@pytest.mark.parametrize(
    "text",
    [
        "hand,none\nhard 11,hit\nace on 2,ace-1\nace on 7,ace-11",
        "11 H\nace on 2 1\nace on 7 11",
        ",hand,move,\n0,11,H,\n1,ace on 2,1,\n2,ace on 7,11,",
        "move;hand\nH;11\n1;ace on 2\n11;ace on 7",
    ],
)
def test_a_one_card_chart_needs_no_header(read, text):
    moves = {row: cells["none"] for row, cells in read(text, "lab").items()}
    assert moves == {"hard 11": ["hit"], "ace on 2": ["ace-1"], "ace on 7": ["ace-11"]}


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (HEADER + "16,S,S,S,S,S,H,H,H,X,H", 'line 2, row "16", column 10: "x" is not a move'),
        (HEADER + "A7,S,,S,S,S,H,H,H,H,H", 'row "a7", column 3: the cell is empty'),
        (HEADER + "16,S,S", "column 4: the cell is empty"),
        (HEADER + "16" + ",S" * 11, "more moves than columns"),
        (HEADER + "8-May" + ",H" * 10, '"8-may" is not a hand'),
        (HEADER + "17+" + ",S" * 10 + "\n17" + ",H" * 10, "an earlier line gives `hard 17`"),
        ("hand,2,3,4,5,6,6\n", "two columns"),
        (HEADER, "no row starts with a hand"),
        ("", "no row lists the dealer's cards"),
        (b"PK\x03\x04...", "workbook"),
    ],
)
def test_what_is_unclear_is_named(read, content, says):
    with pytest.raises(ChartFileError, match=re.escape(says)):
        read(content)


@pytest.mark.parametrize(
    "table",
    [
        "--preset lab",
        "--preset sutton-barto",
        "--preset casino --rule decks=null --rule surrender=late --rule double_after_split=false",
    ],
)
def test_the_written_best_chart_grades_as_the_best(blackjack, live, tmp_path, table):
    arguments, file = [*table.split(), "--url", live.url], tmp_path / "best.csv"
    assert blackjack("odds", *arguments, "--csv", file).code == 0
    grade = json.loads(blackjack("grade", file, *arguments, "--json").out)
    assert (grade["ev"], grade["mistakes"]) == (pytest.approx(grade["best_ev"], abs=1e-13), [])


def test_the_chart_is_coloured_in_a_terminal(blackjack, monkeypatch):
    monkeypatch.setenv("TTY_COMPATIBLE", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = blackjack("odds", "--preset", "sutton-barto").out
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
        (
            ["bot", "--chart", SAMPLE, "--preset", "casino", "--rule", "decks=null", "-n", "0"],
            "`games`",
        ),
        (["odds", "--csv", "no/such/folder.csv"], "cannot write"),
    ],
)
def test_a_mistake_gets_one_line(blackjack, arguments, says):
    run = blackjack(*arguments)
    assert (run.code, run.err.count("\n"), says in run.err) == (2, 1, True)
