"""Columns beside a chart's moves: those that are read, ignored or refused."""

import re

import pytest

from blackjack_schemas.charts import chart_move, rows_for
from blackjack_service.formats.text import FormatError

EVERY_MOVE = ("hit", "stand", "double", "split", "surrender")
# Each line's total, the dealer's cards, whether it is hard, its move, and then whether to split,
# to double and to surrender. An empty answer does not apply.
LINES = """\
4,4,+,hit,+,-,-
5-9,any,+,hit,,-,-
10,any,+,hit,-,+,-
11-15,any,+,hit,,-,-
16,2-9,+,stand,+,-,-
16,10-A,+,hit,-,-,+
17+,any,+,stand,-,-,-
12,any,-,hit,+,-,-
13-17,any,-,hit,,-,-
18+,any,-,hit,,+,-
"""
LISTING = "hand,dealer,move,{}\n4-16,any,H,{}\n17+,2-6,S,{}\n17+,7-A,S,{}\nsoft 12+,any,S,{}\n"
GRID = "hand,2,3,4,5,6-A,{}\n4-16,H,H,H,H,H,{}\n17+,S,S,S,S,S,{}\nA,2+,S,S,S,S,S,{}\n"


def played(chart, total, dealer, *, soft=False, pair=None, moves=EVERY_MOVE):
    return chart_move(chart, rows_for(total, soft, pair, moves), dealer, moves)


@pytest.mark.parametrize(
    ("names", "yes", "no"),
    [
        ("should_split,should_double,should_surrender", "TRUE", "FALSE"),
        ("split,double,surrender", "1", "0"),
        ("Split?,Double down?,Surrender?", "Y", "N"),
        ("shouldSplit,do_double,surrender (y/n)", "yes", "no"),
    ],
)
def test_a_column_may_say_whether_to_make_a_move(read, names, yes, no):
    lines = re.sub(r"(?<=,)[+-](?=,|\n)", lambda mark: yes if mark[0] == "+" else no, LINES)
    chart, notes = read(f"total,dealer,hard,move,{names}\n{lines}")
    assert played(chart, 4, "4", pair=2) == "split"
    assert played(chart, 16, "9", pair=8) == "split"
    assert played(chart, 16, "9") == "stand"
    assert played(chart, 16, "10", pair=8) == played(chart, 16, "10") == "surrender"
    assert played(chart, 10, "6", pair=5) == "double"
    assert played(chart, 12, "6", soft=True, pair=1) == "split"
    assert played(chart, 12, "6", pair=6) == "hit"
    assert chart["soft 18"]["6"] == ["double", "hit"]
    assert chart["hard 18"]["6"] == ["stand"]
    assert not any("stands when" in note for note in notes)


@pytest.mark.parametrize("name", ["split", "split?", "should_split"])
def test_a_column_may_mark_only_the_splits(read, name):
    chart = read(LISTING.format(name, "", "1", "", "")).chart
    assert [played(chart, 18, dealer, pair=9) for dealer in "67"] == ["split", "stand"]


def test_a_pair_that_is_listed_answers_for_itself(read):
    rows = "4+,any,S,N\nsoft 12+,any,S,N\n8,8,any,H,Y\n4,4,any,H,Y/N\n9,9,any,H,N"
    content = f"hand,dealer,basic,split\n{rows}"
    cells = [read(content).chart[f"pair {card}"]["5"] for card in "8497"]
    assert cells == [["split", "hit"], ["split", "hit"], ["hit"], []]
    assert read(content, double_after_split=False).chart["pair 4"]["5"] == ["hit"]


@pytest.mark.parametrize("name", ["split", "can_split"])
def test_beside_moves_that_split_it_says_only_that_the_hand_is_a_pair(read, name):
    rows = "4+,any,H,0\nsoft 12+,any,H,0\n16,any,P,1\n20,any,S,1"
    chart, notes = read(f"hand,dealer,move,{name}\n{rows}")
    assert any("only that the move is open" in note for note in notes) == (name == "split")
    assert (chart["pair 8"]["5"], chart["pair 10"]["5"]) == (["split"], ["stand"])


def test_a_flag_that_a_hand_can_double_leaves_it_soft(read):
    rows = "4+,any,0,0,S\n12+,any,1,0,H\n18,any,1,1,D"
    chart = read(f"total,dealer,soft,can_double,move\n{rows}").chart
    assert (chart["soft 18"]["5"], chart["hard 18"]["5"]) == (["double", "hit"], ["stand"])


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("17,2,S,yes", "hard 17 is never a pair"),
        ("88,2,S,maybe", '"maybe" does not say whether to split'),
        ("88,2,P,no", "the move is split, but the line also says not to split"),
        ("20,2,S,yes", "gives `pair 10` another move"),
    ],
)
def test_an_unclear_answer_is_refused(read, line, says):
    with pytest.raises(FormatError, match=says):
        read(LISTING.format("should_split", *["no"] * 4) + line)


@pytest.mark.parametrize(
    ("name", "cells"),
    [
        ("insure", "TRUE FALSE FALSE FALSE"),
        ("das", "1 0 #REF! 1"),
        ("checked", "yes yes no no"),
        ("one deck", "H S H S"),
        ("fallback", "hit double stand stand"),
    ],
)
@pytest.mark.parametrize("layout", [LISTING, GRID], ids=["listing", "grid"])
def test_an_unused_column_of_choices_is_refused_by_name(read, layout, name, cells):
    with pytest.raises(FormatError, match=f'column "{name}"'):
        read(layout.format(name, *cells.split()))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (GRID.format("should_split", "TRUE", "FALSE", "FALSE"), 'column "should split"'),
        ("sure,hand,2,3,4,5,6-A\nyes,4+,S,S,S,S,H\nno,A2+,S,S,S,S,H", 'column "sure"'),
        ("4+,any,False,S,True\n12+,any,True,H,False", "column 5 holds"),
        (
            "up,12,14,16,20,A7\n2-6,S,S,S,S,S\n7-A,H,H,H,S,S\nshould_split,0,1,1,0,0",
            'row "should split"',
        ),
        (
            "up,12,14,16,20,A7\n2-6,S,S,S,S,S\n7-A,H,H,H,S,S\nsplit,true,true,true,false,false",
            'row "split"',
        ),
    ],
    ids=["after a grid", "before a grid", "with no header", "transposed", "as a heading"],
)
def test_no_layout_ignores_choices(read, content, says):
    with pytest.raises(FormatError, match=says):
        read(content)


@pytest.mark.parametrize(
    ("name", "cells"),
    [("in words", "hit stand stand stand"), ("split", "-0.5 0 1 0.2"), ("note", "hit new  old")],
)
def test_any_other_column_is_ignored(read, name, cells):
    plain = LISTING.format(*[""] * 5)
    assert read(LISTING.format(name, *cells.split(" "))) == read(plain)


@pytest.mark.parametrize("soft", ["12+", "A2+"])
def test_initials_after_the_move_may_give_the_kind(read, soft):
    chart = read(f"hand,dealer,move,group\n12+,any,S,H\n{soft},any,H,S").chart
    assert (chart["hard 18"]["5"], chart["soft 18"]["5"]) == (["stand"], ["hit"])
