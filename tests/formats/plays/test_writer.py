"""What is written is read back exactly, and with no notes."""

import dataclasses
from random import Random

import pytest

from blackjack_schemas import Play, Rules
from blackjack_schemas.counting import read_count
from blackjack_schemas.odds import ROWS
from blackjack_service.formats.plays.header import header_notes, write_header
from blackjack_service.formats.plays.reader import read_plays
from blackjack_service.formats.plays.writer import write_plays
from blackjack_service.rules.options import PRESETS


def play(row, column, moves, **index):
    return Play.model_validate({"row": row, "column": column, "moves": moves, **index})


@pytest.mark.parametrize(("preset", "columns"), [("casino", ["2", "10", "A"]), ("lab", ["none"])])
def test_every_row_is_read_back(preset, columns):
    rules = Rules(**dataclasses.asdict(PRESETS[preset]))
    plays = [play("insurance", "A", "decline-insurance", below=3)]
    for n, row in enumerate(ROWS[:-1]):
        moves = ["ace-1", "ace-11"] if "ace" in row else ["hit", "double/stand", "surrender/split"]
        index = {"below" if n % 2 else "from": n % 21 - 10}
        plays += [play(row, column, moves[n % len(moves)], **index) for column in columns]
    text = write_plays(plays, rules, "hi-lo", {})
    assert read_plays(text.encode(), rules).plays == plays


@pytest.mark.parametrize("seed", range(10))
def test_any_list_is_read_back_in_its_own_order(late, seed):
    chance = Random(seed)
    rows = ("hard 14", "hard 16", "pair 7", "pair 8")
    moves = ("hit", "stand", "split", "surrender", "surrender/stand", "double/surrender/hit")
    plays = [
        play(chance.choice(rows), "10", chance.choice(moves), **{test: chance.randint(-4, 4)})
        for test in chance.choices(("from", "below"), k=12)
    ]
    text = write_plays(plays, late.rules, "hi-lo", late.chart)
    assert read_plays(text.encode(), late.rules).plays == plays


@pytest.mark.parametrize("count", ["zen", {"5": 1, "A": -1}])
def test_a_written_file_gets_notes_only_where_it_does_not_belong(late, count):
    plays = [
        play("insurance", "A", "insure", **{"from": 3}),
        play("hard 16", "9", "stand", **{"from": 9}),
        play("soft 19", "6", "double/stand", **{"from": 1}),
    ]
    text = write_plays(plays, late.rules, count, late.chart, title="Mine", remarks=["+0.1%"] * 3)
    assert text.startswith("# Mine\n# Rules: casino, surrender=late\n# Count: ")
    assert "\nA,8 v 6, double/stand, 1+ " in text

    content, tags = text.encode(), read_count(count)
    assert read_plays(content, late.rules, late.chart, tags) == (plays, [])
    two_decks = late.rules.model_copy(update={"decks": 2})
    rules_note, count_note = read_plays(content, two_decks, count=read_count("ko")).notes
    assert "decks=6, not decks=2" in rules_note
    assert "not ko" in count_note


def test_a_written_header_is_not_called_other_rules():
    rules = Rules(**dataclasses.asdict(PRESETS["casino"]) | {"ties": "dealer_unless_21"})
    header = "\n".join(write_header(rules, "hi-lo"))
    assert list(header_notes(header, rules, None)) == []
    assert list(header_notes(header, rules.model_copy(update={"ties": "push"}), None))
