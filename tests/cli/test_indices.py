import json

from blackjack_schemas import Indices
from blackjack_schemas.counting import COUNTS
from blackjack_service.formats.plays.reader import read_plays

GAME = ("--preset", "sutton-barto", "--rule", "decks=1", "--count", "zen")


def test_the_file_reads_back_as_the_same_plays_with_no_notes(blackjack, client, live):
    written = blackjack("indices", *GAME, "--url", live.url).out
    listed = blackjack("indices", *GAME, "--url", live.url, "--json").out
    odds = client.odds("sutton-barto", rules={"decks": 1})
    read = read_plays(written.encode(), odds.rules, odds.chart, COUNTS["zen"])
    assert read == (Indices.model_validate_json(listed).plays, [])
    assert "# Count: zen" in written

    top = blackjack("indices", *GAME, "--url", live.url, "--json", "--top", 3).out
    assert json.loads(top)["indices"] == json.loads(listed)["indices"][:3]


def test_a_ramp_ranks_them_and_a_counter_who_has_left_bets_nothing(blackjack, client, live):
    bets = ("--ramp", "0:$10, 4:$50", "--leave-below", "-2")
    written = blackjack("indices", *GAME, *bets, "--url", live.url).out
    ramp = {-3: 0, -2: 10, 4: 50}
    found = client.indices("sutton-barto", rules={"decks": 1}, count="zen", ramp=ramp)
    odds = client.odds("sutton-barto", rules={"decks": 1})
    assert read_plays(written.encode(), odds.rules, odds.chart, COUNTS["zen"]) == (found.plays, [])
    assert f"# {100 * found.indices[0].gain:+.4f}" in written


def test_an_endless_deck_is_refused_in_one_line(blackjack, live):
    code, out, err = blackjack("indices", "--preset", "lab", "--url", live.url)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert "endless deck" in err
