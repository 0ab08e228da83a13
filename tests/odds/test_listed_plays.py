"""Each listed play is right as a person reads it: its first open move is what advice would say."""

from dataclasses import replace

import pytest

from blackjack_schemas.counting import COUNTS
from blackjack_service.formats.plays.reader import read_plays
from blackjack_service.formats.plays.writer import write_plays
from blackjack_service.rules.options import PRESETS
from tests.odds.play_losses import loss, own_counts

EIGHT_DECKS = {"decks": 8, "dealer_hits_soft_17": True, "surrender": "late", "resplit_aces": True}
EARLY_SURRENDER = {"surrender": "early", "peek": False, "max_hands": 1, "double": "9-11"}
LATE_WITH_NO_SPLITS = {"decks": 4, "surrender": "late", "max_hands": 1}


@pytest.fixture(scope="module")
def eight_decks(client):
    return client.indices("casino", rules=EIGHT_DECKS, penetration=0.8).plays


def wrong_plays(plays, options, count):
    """A row's hands differ a little, so at its index a play may cost one of them a little."""
    rules, tags = replace(PRESETS["casino"], **options), list(COUNTS[count].values())
    return [
        (play, at)
        for place, play in enumerate(plays)
        if (counts := own_counts(play, plays[:place]))
        for at in {counts[0], counts[-1]}
        if loss(rules, tags, play, at) > 0.01
    ]


def test_every_play_agrees_with_advice_at_both_ends_of_its_counts(eight_decks):
    assert len(eight_decks) > 100
    assert wrong_plays(eight_decks, EIGHT_DECKS, "hi-lo") == []


@pytest.mark.parametrize(
    ("options", "count"), [(EARLY_SURRENDER, "zen"), (LATE_WITH_NO_SPLITS, "hi-opt-1")]
)
def test_so_do_those_of_other_rules_and_counts(client, options, count):
    plays = client.indices("casino", rules=options, count=count).plays
    assert len(plays) > 30
    assert wrong_plays(plays, options, count) == []


def test_a_play_names_the_moves_that_come_before_its_own(eight_decks):
    def cell(row, column):
        return [(p.moves, p.from_) for p in eight_decks if (p.row, p.column) == (row, column)]

    assert cell("pair 8", "10") == [(["surrender"], 2)]
    assert cell("hard 15", "9") == [(["surrender"], 2), (["surrender", "stand"], 8)]


def test_a_line_says_where_another_takes_over_and_the_file_reads_back(client, eight_decks):
    odds, tags = client.odds("casino", rules=EIGHT_DECKS), COUNTS["hi-lo"]
    text = write_plays(eight_decks, odds.rules, tags, odds.chart)
    (line,) = [line for line in text.splitlines() if line.startswith("16 v 10, surrender/hit")]
    assert " ".join(line.split()) == "16 v 10, surrender/hit, below 0 # but hit below -3"
    assert read_plays(text.encode(), odds.rules, odds.chart, tags) == (eight_decks, [])
