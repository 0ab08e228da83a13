"""Plays as counters write them, and the lines that are refused."""

import pytest

from blackjack_service.formats.text import FormatError

HEADINGS = "Hand,Dealer,Move,Index\n"
STAND = {"row": "hard 16", "column": "10", "from": 0, "moves": ["stand"]}
INSURE = {"row": "insurance", "column": "A", "from": 3, "moves": ["insure"]}
SPLIT = {"row": "pair 10", "column": "5", "from": 5, "moves": ["split"]}
HIT = {"row": "hard 13", "column": "2", "below": -1, "moves": ["hit"]}
DOUBLE = {"row": "soft 19", "column": "6", "from": 1, "moves": ["double"]}


@pytest.mark.parametrize(
    ("line", "play"),
    [
        ("16 v 10, stand, 0+", STAND),
        ("16vT S 0", STAND),
        ("Hard 16 vs. K: Stand at TC >= 0  # the big one", STAND),
        ("16;10;stand;0 or more", STAND),
        ("16\t10\t> -1\tStand", STAND),
        ('"16 against 10","stand","+0"', STAND),
        ("| 16 v 10 | stand | ≥0 |", STAND),
        ("Insurance, 3+", INSURE),
        ("insurance v A, take, +3", INSURE),
        ("Take insurance at 3 and up", INSURE),
        ("insurance,A,Y,3+", INSURE),
        ("10,10,5,split,5+", SPLIT),
        ("T,T v 5, P, 5+", SPLIT),
        ("pair of tens vs 5, split, from 5", SPLIT),
        ("13 v 2, hit, below \N{MINUS SIGN}1", HIT),
        ("13,2,H,<-1", HIT),
        ("13 v 2, hit, -2-", HIT),
        ("13 v 2 hit -2 or less", HIT),
        ("A,8 v 6, double, 1+", DOUBLE),
        ("A,8,6,D,1+", DOUBLE),
        ("10,10,double,4+", {"row": "hard 10", "column": "10", "from": 4, "moves": ["double"]}),
        ("16 v 10, Stand at/above 0", STAND),
        ("16 v 10, Stand at or above +0, +0", STAND),
        ("16 v 10, 0, stand at least 0", STAND),
        ("13 v 2, Hit below -1, -1", HIT),
        ("13 v 2, Hit at/below -2, -2", HIT),
        ("13 v 2, hit instead of surrender, <-1", HIT),
        ("Insurance, Take at/above +3, +3", INSURE),
        *((f"{mark} 10,10 v 5, split, 5+", SPLIT) for mark in ("-", "*", "•", "4.", "4)", "(4)")),
        ("16 v 10, Rs, 0+", STAND | {"moves": ["surrender", "stand"]}),
    ],
)
def test_a_play_as_counters_write_it(read, line, play):
    assert read(line) == [play]


def test_a_line_may_name_several_cells(read):
    assert read("10,10 v 5-6, split, 5+") == [SPLIT, SPLIT | {"column": "6"}]


def test_a_one_card_deal_has_no_dealers_card(read):
    assert read("16, stand, 0+", "lab") == [STAND | {"column": "none"}]


@pytest.mark.parametrize(
    "text",
    [
        "Illustrious 18\r\n\r\n16 v 10, stand, 0+\r\n13 v 2, hit, <-1\r\nFrom my notes, 2024\r\n",
        "Hand,Dealer,Move,Index\n16,10,Stand,0+\n13,2,Hit,<-1\n,,,\n",
        "#;Index;Play;Your hand;Up card;Note\n1;0;Stand;16;10;big\n2;<-1;Hit;13;2;\n",
        "Hand,Dealer,Move,Threshold\n16,10,stand,0\n13,2,hit,<-1\nSource: my notes,2024\n",
        "Hand (total),Dealer [up card],Move,Index (true count)\n16,10,stand,0\n13,2,hit,<-1\n",
        "Hand,Dealer,Move,TC (at or above),Notes\n16,10,stand,0,\n"
        "Hand,Dealer,Move,TC (below)\n13,2,hit,-1\n",
        "Hand,Dealer,Deviation,Hi-Lo index\n16,10,Stand at/above 0,0\n13,2,Hit below -1,-1\n",
        "Hand,Dealer,Basic strategy,Deviation,Index\n16,10,Hit,Stand,0\n13,2,Stand,Hit,-1\n",
        "Hand,Dealer,Index,Action (basic),Action\n16,10,0,H,S\n13,2,-1,S,H\n",
        "Index plays, dealer stands, Hi-Lo count\n16 v 10, stand, 0+\n13 v 2, hit, <-1\n",
        "Basic strategy deviation indices\n16v10 stand 0+\n13v2 hit <-1\n",
        "Player hand (total),Dealer showing,Best action,TC threshold\n16,10,S,0\n13,2,H,<-1",
        "My list\n1,16,10,stand,0+\n2,13,2,hit,<-1\n",
        "1 16 v 10 stand 0+\n2 13 v 2 hit below -1\n",
        "row,column,from,below,moves\nhard 16,10,0,,stand\nhard 13,2,,-1,hit\n",
        "| Play | TC | Action |\n|--|--|--|\n| 16 v 10 | 0 | Stand |\n| 13 v 2 | <-1 | Hit |\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_titles_headers_and_other_columns(read, text, encoding):
    assert read(text, encoding=encoding) == [STAND, HIT]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("13 v 2, hit, -1", "write `-1+` or `below -1`"),
        ("16 v 10, stnd, 0+", "`stnd,0+` is not a move and an index"),
        ("16 v 10, stand", "`stand` is not a move and an index"),
        ("16 v 10, stand, 1.5+", "not a move and an index"),
        ("16 v 10, stand, 50+", "from -40 to 40"),
        ("16 v 12, stand, 0+", "does not begin with a hand and the dealer's card"),
        ("5, 12 v 3, stand, 2+", "does not begin with a hand"),
        ("16 v 10 is a stand when the shoe is rich", "not a move and an index"),
        ("sixteen or so, against a picture, stand, 0", "does not begin with a hand"),
        ("16 v 10, stand from 0, 3", "not a move and an index"),
        ("16,10,stand,ask at the next lesson", "not a move and an index"),
        ("#N/A,10,stand,0", "does not begin with a hand"),
        ("16 v 10, \x1b]0;title\x07, 0+", "`16 v 10, ]0;title , 0+`"),
        ("insurence 3+", "does not begin with a hand"),
    ],
)
def test_an_unclear_line_is_named(read, line, cause):
    with pytest.raises(FormatError, match="line 2") as raised:
        read(f"Insurance, 3+\n{line}\n")
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("row", "index"),
    [
        ("12,4,stand,hit,0", {"below": 0}),
        ("15,10,surrender,hit,0", {"below": 0}),
        ("16,10,hit,stand,-1", {"from": -1}),
        ("A7,2,stand,double,-1", {"from": -1}),
        ("A8,6,double,stand,0", {"below": 0}),
        ("99,2,split,stand,-2", {"below": -2}),
        ("TT,6,stand,split,4", {"from": 4}),
        ("insurance,A,no,yes,3", {"from": 3}),
        ("12,4,stand,hit,2+", {"from": 2}),
    ],
)
def test_the_basic_move_settles_which_way_a_bare_index_goes(read, row, index):
    (play,) = read(f"Hand,Dealer,Basic,Move,Index\n{row}")
    assert {test: play[test] for test in ("from", "below") if test in play} == index


def test_a_lines_number_is_not_taken_for_a_card(read):
    lines = [*(f"{n},16 v 10,stand,0+" for n in range(1, 10)), "10,10 v 10,double,4+"]
    assert read("\n".join(lines))[-1]["row"] == "hard 10"


@pytest.mark.parametrize(
    "row",
    [
        *(f"{error},10,stand,0" for error in ("#N/A", '"#N/A"', "#REF!", "#VALUE!", "####")),
        *(f"16,10,stand,{index}" for index in ("#N/A", "n/a", "see the notes below it", "")),
        "#N/A,10,#N/A,0",
    ],
)
def test_a_damaged_row_is_not_dropped_in_silence(read, row):
    with pytest.raises(FormatError, match="line 3"):
        read(f"{HEADINGS}12,3,stand,2\n{row}\n")


def test_a_play_that_is_commented_out_is_left_out(read):
    assert read("#13 v 2, hit, <-1\n### Hard\n16 v 10, stand, 0+ #1") == [STAND]


@pytest.mark.parametrize(
    ("headings", "says"),
    [
        ("Hand,Dealer,Move,Schwelle", "line 1: the heading `schwelle` is not understood"),
        ("Hand,Dealer,Zug,Index", "line 1: the heading `zug` is not understood"),
        ("Hand,Dealer,Move,TC (S17),TC (H17)", r"line 1: `tc \(s17\)` and `tc \(h17\)` both give"),
    ],
)
def test_a_heading_is_blamed_rather_than_its_row(read, headings, says):
    with pytest.raises(FormatError, match=says):
        read(f"{headings}\n16,10,stand,0" + ",1" * (headings.count(",") - 3))


@pytest.mark.parametrize("title", ["H17", "6D S17 DAS", "4-8 decks, H17", "H17, DAS, surrender"])
def test_a_title_that_names_the_rules_is_not_a_play(read, title):
    assert read(f"{title}\n{HEADINGS}{title}\n16,10,stand,0") == [STAND]
    assert read(f"{title}\n1,16,10,stand,0") == [STAND]
    with pytest.raises(FormatError, match="line 2"):
        read(f"16 v 10, stand, 0+\n{title}: 11 v A, double, 1+")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Hand,Dealer,Index\n16,10,0", "line 1: the table has no column of moves"),
        ("Hand,Dealer,Index\nInsurance,A,3\n12,3,2+", "line 1: the table has no column of moves"),
        ("#,Hand,Up card,Basic,TC\n1,16,10,hit,0", "no column of moves"),
        ("Play,Index\n16 v 10,0", "it has no move"),
        ("Play,Dealer,Index\n16,10,0", "no column of moves"),
        ("Hand,2,3,4,5,6\n12,3,2,0,-2,-1", "line 1: .* no column of moves"),
        ("16 v 10, 0+", "it has no move"),
        ("Hand,Dealer,Move\n16,10,stand", "line 1: the table has no column of indices"),
        ("Hand,Dealer,Move\n16,10,stand from 0\n12,3,stnd from 2", "line 3"),
    ],
)
def test_a_table_is_told_which_column_it_lacks(read, text, says):
    with pytest.raises(FormatError, match=says):
        read(text)


@pytest.mark.parametrize(
    ("heading", "cells"),
    [("Surrender?", "Y N"), ("Use", "true false"), ("Use", "1 0"), ("Otherwise", "hit stand")],
)
def test_an_unused_column_of_choices_is_refused_by_name(read, heading, cells):
    first, second = cells.split()
    table = f"Hand,Dealer,Move,Index,{heading}\n16,10,S,0,{first}\n13,2,H,<-1,{second}\n"
    for text in table, f"{table}{HEADINGS}12,3,stand,2":
        with pytest.raises(FormatError, match=f"line 1: the column `{heading.lower()[:3]}"):
            read(text)


def test_a_column_may_repeat_the_moves(read):
    assert read("Hand,Dealer,Move,Index,Code\n16,10,stand,0,S\n13,2,hit,<-1,H") == [STAND, HIT]
