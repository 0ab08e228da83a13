import json
import math
import re
from contextlib import nullcontext
from pathlib import Path

import pytest

from blackjack_client import Client, SimulationInterrupted
from blackjack_schemas.betting import price_totals
from blackjack_schemas.runs import Totals
from blackjack_service.cli import connection
from blackjack_service.cli.files import load_chart

EXAMPLES = Path(__file__).parents[2] / "examples"
ONE_DECK = ("simulate", "--rule", "decks=1", "--seed", "s")
INSURE = {"row": "insurance", "column": "A", "from": 3, "moves": ["insure"]}


@pytest.fixture
def shared_service(monkeypatch, client):
    """The session's app, whose processes have started and whose charts are solved."""
    monkeypatch.setattr(connection, "Client", lambda _: nullcontext(client))


def test_the_command_gives_the_same_figures_with_a_server_and_without(blackjack, client, live):
    arguments = (
        *(*ONE_DECK, "--json", "--shoes", "5,000", "--penetration", "65%", "--count", "5=1, A=-1"),
        *("--chart", EXAMPLES / "chart.csv", "--plays", "-", "--ramp", "0:$10,+2:40"),
        *("--bankroll", "$10,000"),
    )
    alone = blackjack(*arguments, typed=b"Insurance, 3+")
    assert alone.out == blackjack(*arguments, "--url", live.url, typed=b"Insurance, 3+").out

    chart = load_chart(client, str(EXAMPLES / "chart.csv"), "casino", {"decks": 1})
    options = {"count": {"5": 1, "A": -1}, "ramp": {0: 10, 2: 40}, "bankroll": 10_000, "seed": "s"}
    expected = client.create_simulation(
        5000, "casino", rules={"decks": 1}, penetration=0.65, chart=chart, plays=[INSURE], **options
    )
    assert json.loads(alone.out) == expected.model_dump(mode="json")


@pytest.mark.usefixtures("shared_service")
def test_the_report(blackjack, client):
    run = blackjack(*ONE_DECK, "-n", 20_000, "--ramp", "0:10,2:100", "--bankroll", 2000)
    result = client.create_simulation(
        20_000, "casino", rules={"decks": 1}, seed="s", ramp={0: 10, 2: 100}, bankroll=2000
    )
    betting = result.betting
    assert f"{100 * betting.win_rate:+.3f} ± {100 * betting.stderr:.3f}" in run.out
    for figure in (f"{betting.n0:,.0f}", f"{betting.score:.2f}", f"{betting.risk_of_ruin:.2%}"):
        assert figure in run.out
    assert "too short" not in run.out

    bars = [line for line in run.out.splitlines() if "|" in line]
    assert sum(float(line.split("%")[0].split()[-1]) for line in bars) == pytest.approx(100, abs=1)
    assert (bars[0][-2:], bars[-1][-1:]) == ("█|", "█")


@pytest.mark.usefixtures("shared_service")
@pytest.mark.parametrize("arguments", [("-n", 300), ("-n", 20), ("-n", 1, "--penetration", 0)])
def test_a_short_run_says_so(blackjack, arguments):
    run = blackjack(*ONE_DECK, *arguments)
    assert run.code == 0
    assert "too short to tell a win from a loss" in run.out


@pytest.mark.usefixtures("shared_service")
def test_the_report_of_a_best_ramp(blackjack, client):
    table = ("--others", 2, "--hands", 2, "--deck-step", 13, "--rounding", "Nearest")
    bets = ("--spread", "$10-$60", "--step", 5, "--watch", "--risk", "5%", "--rounds-per-hour", 60)
    run = blackjack(*ONE_DECK, "-n", 5000, *table, *bets)
    options = {"others": 2, "hands": 2, "deck_step": 13, "rounding": "nearest", "risk": 0.05}
    spread = {"min": 10, "max": 60, "step": 5, "watch": True}
    result = client.create_simulation(
        5000, "casino", rules={"decks": 1}, seed="s", spread=spread, **options
    )
    betting = result.adjusted.betting
    assert f"{100 * betting.win_rate:+.3f} ± {100 * betting.stderr:.3f}" in run.out
    assert f"Win an hour:  {60 * betting.win_rate:+.2f}, at 60 rounds an hour" in run.out
    assert f"{math.ceil(betting.bankroll_needed):,}, for a risk of ruin of 5%" in run.out
    assert f"Played:       {betting.played:.1%}" in run.out
    assert f"{result.adjusted.mean:+.3%} ± {result.adjusted.stderr:.3%}" in run.out
    band = price_totals(
        Totals([e for e in result.by_count if e.count in (0, 1)], result.adjusted.sums)
    )
    assert re.search(rf" 0 to \+1 .* \{band.win_rate:+.3%} ± {band.stderr:.3%}", run.out)

    ramp = re.search("Best ramp: +(.*)", run.out)[1]
    again = blackjack(*ONE_DECK, "-n", 5000, *table, "--luck-adjusted", "--ramp", ramp, "--json")
    assert json.loads(again.out)["adjusted"]["betting"]["win_rate"] == betting.win_rate


@pytest.mark.usefixtures("shared_service")
def test_the_report_of_a_trip(blackjack, client):
    bets = ("--spread", "15-300", "--step", 25, "--bankroll", "$8,000", "--leave-below", "−2")
    trip = ("--walk", 4, "--hours", 40, "--loss", "$4,000", "--rounds-per-hour", 80)
    run = blackjack(*ONE_DECK, "-n", 3000, *bets, *trip)
    options = {"spread": {"min": 15, "max": 300, "step": 25}, "bankroll": 8000, "walk": 4}
    options |= {"leave_below": -2, "trip": {"rounds": 3200, "loss": 4000}}
    result = client.create_simulation(3000, "casino", rules={"decks": 1}, seed="s", **options)
    betting, trip = result.adjusted.betting, result.adjusted.betting.trip
    for words in (
        "It wins most of those with a risk of ruin of at most 5%",
        f"{betting.risk_of_ruin:.2%} of ever losing 8,000, in endless play",
        f"Walking:      {1 - betting.played:.1%} of the time",
        "40 hours, or 3,200 rounds",
        f"Expected win: {trip.mean:+,.0f}",
        f"Ends behind:  {trip.ends_behind:.0%}",
        f"{trip.reaches_loss:.0%} of trips are at some time down by 4,000 or more",
    ):
        assert words in run.out

    drawn = re.search(r"^( +(\S+) )(█+0█+) (\S+)\n( +)\^ expected", run.out, re.M)
    assert (drawn[2], drawn[4]) == (f"{trip.low:+,.0f}", f"{trip.high:+,.0f}")
    columns = drawn[3].index("0"), len(drawn[5]) - len(drawn[1])
    amounts = [trip.low + (trip.high - trip.low) * at / (len(drawn[3]) - 1) for at in columns]
    assert amounts == pytest.approx([0, trip.mean], abs=(trip.high - trip.low) / 90)


@pytest.mark.usefixtures("shared_service")
@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((0,), "any true count under 0, even -0.1"),
        ((-1, "--rounding", "nearest"), "any true count under -1.5, even -1.6"),
        ((0, "--rounding", "Truncate"), "a true count of -1 or under, but not -0.9"),
        ((-2, "--count", "KO"), "any running count under -2"),
    ],
)
def test_leaving_is_said_in_words(blackjack, arguments, words):
    assert f"leaves at {words}\n" in blackjack(*ONE_DECK, "-n", 20, "--leave-below", *arguments).out


@pytest.mark.usefixtures("shared_service")
def test_a_bankroll_that_is_too_small_gets_the_safest_ramp_and_a_warning(blackjack):
    run = blackjack(*ONE_DECK, "-n", 3000, "--spread", "10-80", "--bankroll", 300, "--risk", "10%")
    assert "It is the safest" in run.out
    assert "No ramp within this spread has a risk of ruin of 10% or less" in run.out


@pytest.mark.usefixtures("shared_service")
def test_a_trip_that_is_too_short_does_not_lose_the_run(blackjack):
    arguments = (*ONE_DECK, "-n", 300, "--ramp", "0:10,2:40")
    run = blackjack(*arguments, "--hours", 3)
    assert (run.code, run.out) == (2, blackjack(*arguments).out)
    assert "300 rounds are too few to work out" in run.err


@pytest.mark.usefixtures("shared_service")
def test_a_game_that_no_ramp_can_beat_is_reported(blackjack):
    table = ("--rule", "blackjack_pays=6:5", "--penetration", 0)
    run = blackjack(*ONE_DECK, "-n", 2000, *table, "--spread", "10-120", "--risk", "5%")
    assert "No ramp within this spread can beat this game" in run.out
    assert "Bankroll:     none is enough" in run.out
    assert "Best ramp" not in run.out


@pytest.mark.usefixtures("shared_service")
def test_the_best_plays_are_the_indices_of_the_same_count(blackjack, client):
    game = ("--preset", "sutton-barto", "--rule", "decks=1", "--count", "zen", "--deck-step", 13)
    plays = ("--plays", "best", "--ramp", "3:0,4:10")  # which must not drop any index
    run = blackjack("simulate", *game, "--seed", "s", "-n", 500, "--json", *plays)
    options = {"preset": "sutton-barto", "rules": {"decks": 1}, "count": "zen", "deck_step": 13}
    plays, options = client.indices(**options).plays, options | {"ramp": {3: 0, 4: 10}}
    best = client.create_simulation(500, plays=plays, seed="s", **options)
    assert json.loads(run.out) == best.model_dump(mode="json")
    assert best != client.create_simulation(500, seed="s", **options)


@pytest.mark.usefixtures("shared_service")
def test_a_plays_files_notes_are_printed(blackjack):
    arguments = ("-n", 1, "--rule", "surrender=late", "--plays", "-")
    run = blackjack(*ONE_DECK, *arguments, typed=b"16 v 10, stand, 0+\n12 v 3, stand, 2+")
    assert (run.code, run.err.count("\n")) == (0, 1)
    assert "`Rs`" in run.err


@pytest.mark.usefixtures("shared_service")
def test_ctrl_c_prints_what_it_has(blackjack, monkeypatch):
    def interrupted(client, _, preset, on_progress, **options):
        raise SimulationInterrupted(client.create_simulation(300, preset, **options))

    whole = blackjack(*ONE_DECK, "-n", 300)
    monkeypatch.setattr(Client, "simulate", interrupted)
    assert blackjack(*ONE_DECK, "-n", "1e6") == (
        130,
        whole.out,
        "Stopped after 300 of 1,000,000 shoes.\n",
    )


@pytest.mark.usefixtures("shared_service")
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--shoes", "many"), "--shoes 'many' is not a number"),
        (("--shoes", "0"), "above 0"),
        (("--ramp", "10,40,100"), "is not like 0:10,2:40,4:100"),
        (("--ramp", "0:1,000"), "is not like"),
        (("--ramp", "0:10,0:20"), "twice"),
        (("--penetration", "75"), "from 0 to 0.9"),
        (("--count", "2=0.5,5=1.5"), "double all the tags"),
        (("--spread", "120-10"), "is above `max`"),
        (("--spread", "0-120"), "add --watch"),
        (("--spread", "10-120", "--ramp", "0:10"), "either `ramp`"),
        (("--plays", "best", "--chart", "mine.csv"), "leave out --chart"),
        (("--plays", "best", "--hands", "4"), "from 1 to 3"),
        (("--watch",), "need a --spread"),
        (("--risk", "5"), "like 5%"),
        (("--hours", "0"), "above 0"),
        (("--hours", "40", "--loss", "-500"), "above 0"),
        (("--loss", "500"), "needs the trip's --hours"),
        (("--leave-below", "-0.5"), "not a whole count"),
        (("--leave-below", "1"), "a new shoe's count is 0"),
        (("--walk", "3"), "needs --leave-below"),
        (("--others", "6", "--hands", "2"), "a table has 7"),
        (("--rounds-per-hour", "0"), "above 0"),
        (("--count", "uston"), "not one of hi-lo"),
        (("--plays", "missing.txt"), "cannot read missing.txt"),
        (("--plays", EXAMPLES / "chart.csv"), "chart.csv: "),
        (("--rule", "decks=endless"), "finite shoe"),
    ],
)
def test_bad_input_gets_one_line(blackjack, arguments, cause):
    run = blackjack(*ONE_DECK, *arguments)
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert cause in run.err
