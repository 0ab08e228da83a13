"""Whole files: how they are saved, what they leave unsaid, and what is refused."""

import csv
import json
import re
from pathlib import Path

import pytest

from blackjack_schemas.odds import UP_CARDS
from blackjack_service.formats.text import FormatError

SAMPLE = (Path(__file__).parents[3] / "examples" / "chart.csv").read_text()
ROWS = list(csv.reader(SAMPLE.splitlines()))
HEADER = "hand,2,3,4,5,6,7,8,9,10,A\n"
HANDS = ["H4-16", "H17", "H18+", "S12-16", "S17", "S18+"]
LISTING = "hand,dealer,move\n4-16,any,H\n17+,2-A,S\nsoft 12+,2-A,S\n"


def joined(separator, rows=ROWS, end="\n"):
    return end.join(separator.join(row) for row in rows)


def row(label, move):
    return f"{label}{f',{move}' * 10}\n"


SAVED = {
    "unquoted pairs": joined(","),
    "semicolons and CRLF": joined(";", end="\r\n"),
    "old Mac line ends": joined(";", end="\r"),
    "tabs in UTF-16": joined("\t").encode("utf-16"),
    "UTF-16 with no mark": joined("\t").encode("utf-16-le"),
    "a BOM and upper case": joined(",").upper().encode("utf-8-sig"),
    "Windows dashes": ("Stratégie\n" + joined("\xa0;").replace("-", "–")).encode("cp1252"),
    "Markdown": "| " + joined(" | ", [ROWS[0], ["---"] * 11, *ROWS[1:]], " |\n| ") + " |",
    "lined up with spaces": joined("   ", [["Your hand", *ROWS[0][1:]], *ROWS[1:]]),
    "lined up with tabs": joined("\t").replace("\n9\t", "\n9\t\t"),
    "no corner cell": joined(" ", [ROWS[0][1:], *ROWS[1:]]),
    "a title and blank rows": 'sep=;\n"Dealer hits soft 17\n;;;\n' + joined(";", end="\n\n;;\n"),
    "a title that names a move": "Late surrender\n" + SAMPLE,
    "a key and notes": joined(";", end=";checked\n")
    + "\n\nKey\nH;Hit\nP;Split\nSoft hands are hard.\nIf in doubt; stand",
    "a key beside it": joined(";", end=";;S;Stand\n"),
    "empty columns": joined(";", [["", row[0], "", *row[1:], ""] for row in ROWS]),
    "an index": joined(";", [[str(n or ""), *row] for n, row in enumerate(ROWS)]),
    "columns in another order": joined(";", [row[::-1] for row in ROWS]),
    "the header again": joined(";", [*ROWS[:8], ["Soft", *ROWS[0][1:]], *ROWS[8:]]),
    "the header last": joined(";", [*ROWS[1:], ROWS[0]]),
    "side by side": joined(
        ";", [[*left, "", *right] for left, right in zip(ROWS, [ROWS[0], *ROWS[11:]], strict=False)]
    ),
    "a remark after a row": SAMPLE.replace("P\n", "P,always split\n"),
    "a row in one cell": SAMPLE.replace(row("17+", "S"), "17+,Always stand\n"),
    "colons in hands": re.sub(r'"(\w+),(\w+)"', r"\1:\2", SAMPLE).replace("A7", "A:7"),
    "row numbers under a heading": joined(
        ";", [["hard", *ROWS[0]], *([str(n), *row] for n, row in enumerate(ROWS[1:]))]
    ),
    "letters of its own": SAMPLE.replace("Ds", "B") + "B = double if allowed, otherwise stand",
    **{
        f"a key to {code}": SAMPLE.replace("Ds", code) + f"{code}{means}double, else stand"
        for code, means in {"B-S": ": ", "S+D": " = ", "Db_St": " - ", "Q(S)": "="}.items()
    },
    "a key in two cells": joined(";").replace("Ds", "B-S") + "\nB-S;double/stand",
    "S for split": joined(";").replace(";S", ";St").replace(";P;", ";S;") + "\nSt: stand\nS: split",
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_is_saved_it_is_the_same_chart(read, content):
    assert read(content).chart == read(SAMPLE).chart


def test_a_key_may_define_a_code_with_a_hyphen(read):
    chart = SAMPLE.replace("16,S", "16,U-H") + "legend:\nU-H: surrender if allowed, else hit"
    assert read(chart).chart["hard 16"]["2"] == ["surrender", "hit"]
    assert read(chart).chart["hard 16"]["7"] == ["hit"]


@pytest.mark.parametrize(
    "title",
    [
        *("## 1D H17 (notes)", "## 1D H17 (double any)", "# 21", "H17", "6D S17 DAS"),
        *("H17, DAS, surrender", "S17 (8 decks)", "4-8 decks, H17", "H17 no surrender"),
    ],
)
def test_a_title_that_names_the_rules_is_not_a_hand(read, title):
    grid = [["hand", "2", "3", "4", "5", "6-A"], *([hand, *"HSHSH"] for hand in HANDS)]
    listing = [[hand, "any", "S"] for hand in HANDS]
    for rows in grid, list(zip(*grid, strict=True)), listing:
        for separator in ", ":
            titled = [[title], *rows[:3], [title], *rows[3:]]
            assert read(joined(separator, titled)).chart == read(joined(separator, rows)).chart


def test_the_sample_is_read_as_it_is_written(read):
    chart = read(SAMPLE).chart
    assert chart["hard 14"]["7"] == ["hit"]
    assert chart["hard 9"]["3"] == ["double", "hit"]
    assert chart["soft 18"]["3"] == ["double", "stand"]
    assert chart["pair 9"]["7"] == ["stand"]
    assert read(SAMPLE, double_after_split=False).chart["pair 2"]["2"] == ["hit"]


@pytest.mark.parametrize(
    ("content", "cell", "moves", "note"),
    [
        (SAMPLE.replace("Ds", "D"), "soft 18,3", "double stand", "soft 18 or more stands"),
        (SAMPLE.replace("A8+,S", "A8+,D"), "soft 19,2", "double hit", ""),
        (SAMPLE.replace("17+,S", "17+,R"), "hard 17,2", "surrender stand", "17 or more stands"),
        (SAMPLE.replace('8",P', '8",R'), "pair 8,2", "surrender split", "8,8 splits"),
        (SAMPLE.replace("16,S", "16,R"), "hard 16,2", "surrender hit", ""),
        (SAMPLE.replace("17+", "17"), "hard 20,A", "stand", "no row for hard 18-20"),
        (SAMPLE.replace("5-8", "8"), "hard 5,6", "hit", "no row for hard 4-7 or soft 12"),
        (SAMPLE + "surrender 16" + ",N" * 9 + ",Y", "hard 16,A", "surrender hit", ""),
        (SAMPLE + "Surrender\nhand,9,10,A\n17,,,R", "hard 17,A", "surrender stand", ""),
        (SAMPLE + "Doubling\n" + row("A8", "Y"), "soft 19,5", "double stand", ""),
        (SAMPLE + "Insurance,yes", "insurance,A", "insure", ""),
        (SAMPLE + "Surrender 16 against a ten", "hard 16,10", "hit", "line 22 are in no table"),
        (SAMPLE.replace("Ds", "B") + "B = double/stand", "soft 18,4", "double stand", "key"),
        (LISTING + "Pairs\n16,any,P\n2,any,P", "pair 8,5", "split", "by their totals"),
        (LISTING + "88,2-9,P\n88,10-A,", "pair 8,A", "", "is not split"),
        (LISTING + "88,any,S", "pair 8,A", "stand", "S is stand for pairs too"),
        (SAMPLE + "Soft\n" + row("AA", "D"), "soft 12,6", "double hit", ""),
        (LISTING + "Soft\nAA,any,D", "pair A,6", "double hit", ""),
        ("4+,any,False,S\n12+,any,True,H", "soft 20,2", "hit", "true marks a soft hand"),
        (LISTING.replace("soft 12+,", "Soft\n2-9,"), "soft 18,2", "stand", "7 is A,7"),
    ],
    ids=lambda value: value[-24:],
)
def test_an_assumption_is_made_and_noted(read, content, cell, moves, note):
    chart, notes = read(content)
    hand, column = cell.split(",")
    assert chart[hand][column] == moves.split()
    assert note in " ".join(notes)


@pytest.mark.parametrize(
    ("header", "hard", "soft", "sixes", "aces"),
    [
        ("total,is_soft,is_pair", "0,0", "1,0", "12,0,1", "12,1,1"),
        ("total,soft,pair", "no,no", "yes,no", "6,no,yes", "11,yes,yes"),
        ("total,soft,pair", "F,F", "T,F", "12,F,T", "2,T,T"),
        ("total,hard,pair", "true,false", "false,false", "12,true,true", "12,false,true"),
        ("total,hard,soft,pair", "1,0,0", "0,1,0", "12,0,0,1", "2,0,0,1"),
    ],
)
def test_flags_say_what_kind_a_hand_is(read, header, hard, soft, sixes, aces):
    rows = [f"4+,{hard},any,S", f"12+,{soft},any,H", f"{sixes},any,D", f"{aces},any,P"]
    if aces.startswith("2,0"):  # only another total shows that these pairs go by their totals
        rows.append("16,0,0,1,any,P")
    chart = read("\n".join([f"{header},up,action", *rows])).chart
    moves = [chart[hand]["5"][0] for hand in ("hard 12", "soft 12", "pair 6", "pair A")]
    assert moves == ["stand", "hit", "double", "split"]


def test_a_column_named_hard_marks_the_other_rows_as_soft(read):
    chart = read("hard," + HEADER + row("TRUE,4+", "S") + row("FALSE,12+", "H")).chart
    assert (chart["hard 18"]["2"], chart["soft 18"]["2"]) == (["stand"], ["hit"])


@pytest.mark.parametrize("preset", ["lab", "casino"])
def test_the_json_of_the_odds_is_a_chart(read, client, preset):
    odds = client.odds(preset)
    assert read(odds.model_dump_json(indent=2).encode("utf-16"), preset) == (odds.chart, [])
    assert read(json.dumps(odds.chart), preset) == (odds.chart, [])


def test_a_chart_that_says_everything_gets_no_note(read):
    assert read(LISTING + "H = hit, S = stand", "sutton-barto").notes == []


@pytest.mark.parametrize(
    "text",
    [
        "hand,none\nhard 11,hit\nace on 2,ace-1\nace on 7,ace-11",
        "11 H\nace on 2 1\nace on 7 11",
        "11: H\nace on 2: 1\nace on 7: 11",
        ",hand,move,\n0,11,H,\n1,ace on 2,1,\n2,ace on 7,11,",
        "move;hand\nH;11\n1;ace on 2\n11;ace on 7",
    ],
)
def test_a_one_card_chart_needs_no_header(read, text):
    chart = read(text, "lab").chart
    moves = [chart[hand]["none"] for hand in ("hard 11", "ace on 2", "ace on 7")]
    assert moves == [["hit"], ["ace-1"], ["ace-11"]]


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (HEADER + "16,S,S,S,S,S,H,H,H,X,H", 'line 2, hand "16", dealer 10: "x" is not a move'),
        (HEADER + "16,X" + ",S" * 10, '"16,x" is not a hand'),
        (HEADER + "A7,S,,S,S,S,H,H,H,H,H", 'hand "a7", dealer 3: the cell is empty'),
        (SAMPLE.replace('9",P', '9",'), 'hand "9,9", dealer 2: the cell is empty'),
        (SAMPLE + "surrender 16" + ",N" * 9, "dealer A: the cell is empty"),
        ("dealer,12,13,14,15,16\n2,S,S,S,S,S,Double", "line 2: a move stands under no hand"),
        (HEADER + "16,S,S", "dealer 4: the cell is empty"),
        (joined(" ") + "\nSurrender\n16      R R R", "too few moves"),
        (HEADER + "16" + ",S" * 11, "more moves than columns"),
        (HEADER + row("8-May", "H"), '"8-may" is not a hand'),
        (SAMPLE + "charlie,,,,S,S", '"charlie" is not a hand'),
        (SAMPLE + row("5,5", "D").replace(",", ";"), "line 22 holds moves"),
        (HEADER + row("17+", "S") + row("17", "H"), "line 2 gives `hard 17` another move"),
        ("hand,9,10,J,A\n16,H,H,S,H", "dealer J: the move differs from that against 10"),
        (SAMPLE + "S = stand\nS* = surrender, else stand", 'gives "s" two meanings'),
        ("6 decks,16,2,S\n6 decks,A7,2,S\n6 decks,88,2,X", '"x" is not a move'),
        (HEADER + row("17", "P"), "hard 17 is never a pair"),
        (HEADER + row("4+", "S"), "no rows for soft hands"),
        (HEADER.replace("7", "siete") + row("4+", "S"), '"siete" is not a dealer'),
        (LISTING.replace("any,H", "any,hti"), 'line 2, hand "4-16", dealer ANY: "hti" is not'),
        ("hand,dealer,ev\n11,10,0.2", "no column of moves"),
        (LISTING + "88,12,P", '"12" is not a dealer'),
        (LISTING + "88,2,X", '"x" is not a move'),
        (LISTING + "charlie,2,S", '"charlie" is not a hand'),
        ("hand,2,3,4,5,6,6\n" + row("16", "S"), "two columns"),
        (HEADER, "no line has a hand"),
        (row("16", "S"), "no row lists the dealer's cards"),
        (" \n,,,\n", "the file is empty"),
        (b"PK\x03\x04...", "workbook (xlsx"),
        ('{"hard": {"16": {"10": "H"}}}', "this is JSON"),
        ('[\n {"hand": 16, "dealer": 10, "move": "H"}\n]', "this is JSON"),
        ("[" * 5000 + "1", "this is JSON"),
        ('{"chart_ev": 0, "chart": {"hard 16": {"2": ["fold"]}}}', "row `hard 16`, column `2`"),
        ("hard:\n  16:\n    2: S\n    10: H\n", "this is YAML"),
        ("- hand: 16\n  dealer: 10\n  move: H\n", "this is YAML"),
        ("hard:\n  16: [S, S, S, S, S, H, H, H, H, H]\n", "this is YAML"),
        ("H," * 60_000, "far more than any chart"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_what_is_unclear_is_named(read, content, says):
    with pytest.raises(FormatError, match=re.escape(says)):
        read(content)


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE,
        "".join(f"{n},{card},H\n" for n in (4, 5, 6) for card in UP_CARDS),
        '{"chart": {"hard 16": {"10": ["hit"]}}}',
    ],
    ids=["grid", "listing", "JSON"],
)
def test_a_chart_by_the_dealers_card_does_not_pass_for_a_one_card_chart(read, content):
    with pytest.raises(FormatError, match="--preset casino"):
        read(content, "lab")
