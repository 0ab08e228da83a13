import pytest

from blackjack_schemas import add_by_count, best_ramp, price
from blackjack_service.bulk.engine.counts import Counting
from blackjack_service.bulk.simulations import simulation
from tests.deals import rules_of
from tests.odds.charts import reckless

ONE_DECK = {"preset": "casino", "rules": {"decks": 1}, "seed": "s"}


def play(row, column, moves, **test):
    return {"row": row, "column": column, "moves": moves, **(test or {"from": -40})}


def test_the_count_systems(http):
    counts = http.get("/counts").json()
    assert list(counts) == ["hi-lo", "ko", "hi-opt-1", "hi-opt-2", "omega-2", "zen", "halves"]
    assert list(counts["zen"]) == ["A", *map(str, range(2, 11))]
    assert list(counts["zen"].values()) == [-1, 1, 1, 2, 2, 2, 1, 0, 0, -2]
    deck_sums = {name: 4 * (sum(tags.values()) + 3 * tags["10"]) for name, tags in counts.items()}
    assert deck_sums == dict.fromkeys(counts, 0) | {"ko": 4}


def test_runs_over_adjoining_shoes_add_up_exactly(client):
    options = ONE_DECK | {"rules": {"decks": 1, "blackjack_pays": "6:5"}, "chart": reckless()}
    parts = [client.create_simulation(n, first_shoe=at, **options) for at, n in ((1, 1), (2, 299))]
    whole = client.create_simulation(300, **options)
    assert add_by_count(*(part.by_count for part in parts)) == whole.by_count


def test_the_size_of_a_batch_changes_nothing(monkeypatch):
    counting = Counting(0.5, (-1, 1, 1, 1, 1, 1, 0, 0, 0, -1))
    setup = simulation.SimulationSetup(
        rules_of("casino"), counting, reckless(), (), "s", range(7, 4207), luck_adjusted=True
    )
    at_once = simulation.simulate(setup)
    monkeypatch.setattr(simulation, "_SHOES_AT_ONCE", 1301)
    in_batches = simulation.simulate(setup)
    assert (in_batches.by_count == at_once.by_count).all()
    assert (in_batches.adjusted == at_once.adjusted).all()


def test_the_seed_that_the_server_drew_gives_the_same_again(http):
    body = {"preset": "casino", "rules": {"decks": 1}, "shoes": 50}
    first, other = (http.post("/simulations", json=body).json() for _ in range(2))
    assert http.post("/simulations", json=body | {"seed": first["seed"]}).json() == first
    assert other["by_count"] != first["by_count"]


def test_a_ramp_changes_only_the_betting(client):
    flat = client.create_simulation(200, **ONE_DECK)
    ramped = client.create_simulation(200, ramp={"1": 0, "+2": "50"}, bankroll=500, **ONE_DECK)
    assert (flat.by_count, flat.mean) == (ramped.by_count, ramped.mean)
    assert (flat.betting.win_rate, flat.betting.stderr) == (flat.mean, flat.stderr)
    staked = sum(entry.net for entry in flat.by_count if entry.count >= 2)
    assert ramped.betting.win_rate == pytest.approx(50 * staked / flat.games)


def test_a_spread_gives_a_ramp_that_is_priced_like_any_other(client):
    stakes = {"bankroll": 5000, "risk": 0.05, **ONE_DECK}
    best = client.create_simulation(3000, spread={"min": 10, "max": 40, "watch": True}, **stakes)
    assert (best.beatable, min(best.ramp.values()), max(best.ramp.values())) == (True, 0, 40)
    assert 0.2 < best.betting.played < 0.8
    again = client.create_simulation(3000, ramp=best.ramp, luck_adjusted=True, **stakes)
    assert again == best.model_copy(update={"beatable": None, "within_risk": None})


def test_a_ramp_uses_as_much_of_the_risk_as_the_bankroll_allows(client):
    spread = {"min": 15, "max": 300, "step": 25, "watch": True}
    run = client.create_simulation(3000, spread=spread, bankroll=8000, **ONE_DECK)
    betting = run.adjusted.betting
    assert (run.within_risk, betting.bankroll_needed) == (True, None)
    assert 0.04 < betting.risk_of_ruin <= 0.05
    assert run.ramp == best_ramp(run, spread, 8000)
    assert set(run.ramp.values()) <= {0, 15, *range(25, 301, 25)}
    assert price(run, best_ramp(run, spread, 8000, 0.2)).win_rate > betting.win_rate


def test_if_no_ramp_is_safe_enough_the_reply_says_so(client):
    options = ONE_DECK | {"spread": {"min": 10, "max": 80}}
    run = client.create_simulation(3000, bankroll=300, **options)
    assert (run.beatable, run.within_risk) == (True, False)
    assert run.adjusted.betting.risk_of_ruin > 0.05
    assert client.create_simulation(3000, **options).within_risk is None


def test_walking_lowers_the_betting_and_nothing_else(client):
    options = ONE_DECK | {"leave_below": 0, "luck_adjusted": True, "trip": {"rounds": 4000}}
    quick, slow = (client.create_simulation(500, walk=walk, **options) for walk in (0, 10))
    assert (quick.walked, slow.walked % 10, slow.by_count[0].count) == (0, 0, 0)
    assert (slow.games, slow.mean, slow.adjusted.mean) == (
        quick.games,
        quick.mean,
        quick.adjusted.mean,
    )
    share = slow.games / (slow.games + slow.walked)
    for figures, without in ((slow, quick), (slow.adjusted, quick.adjusted)):
        assert figures.betting.played == pytest.approx(share)
        assert figures.betting.win_rate == pytest.approx(share * without.betting.win_rate)
        assert figures.betting.trip.mean == pytest.approx(4000 * figures.betting.win_rate)
    assert price(slow.model_dump_json(), trip={"rounds": 4000}) == slow.adjusted.betting
    assert price(slow.by_count, trip={"rounds": 4000}) == quick.betting


@pytest.mark.parametrize("watch", [False, True])
def test_a_game_that_no_ramp_can_beat(client, watch):
    spread = {"min": 10, "max": 500, "watch": watch}
    options = ONE_DECK | {"rules": {"decks": 1, "blackjack_pays": "6:5"}, "penetration": 0}
    stakes = {"bankroll": 1000, "risk": 0.05, "trip": {"rounds": 4000}}
    run = client.create_simulation(2000, spread=spread, **stakes, **options)
    assert (run.beatable, run.within_risk, run.ramp) == (False, None, {0: 10})
    trip = run.adjusted.betting.trip
    assert (trip.mean < 0, trip.ends_behind > 0.5, 0 < trip.reaches_loss < 1) == (True,) * 3
    assert (run.adjusted.betting.score, run.adjusted.betting.bankroll_needed) == (None, None)


@pytest.mark.parametrize(
    ("plays", "cells"),
    [
        ([play("hard 10", "6", ["stand"])], {"hard 10": ["stand"], "pair 5": ["stand"]}),
        ([play("hard 16", "6", ["hit"])], {"hard 16": ["hit"]}),
        ([play("pair 10", "6", ["split"])], {"pair 10": ["split"]}),
        ([play("hard 13", "6", ["split"]), play("hard 13", "6", ["hit"])], {"hard 13": ["hit"]}),
        ([play("hard 13", "6", ["hit"]), play("hard 13", "6", ["stand"])], {"hard 13": ["hit"]}),
        ([play("hard 13", "6", ["hit"], below=-40)], {}),
    ],
    ids=["unsplit pair", "split pair", "pair", "closed move", "first", "never"],
)
def test_a_play_replaces_a_cell(client, plays, cells):
    chart = client.odds("casino", rules={"decks": 1}).chart
    chart["pair 8"]["6"] = ["split"]
    changed = chart | {row: chart[row] | {"6": moves} for row, moves in cells.items()}
    by_plays = client.create_simulation(1000, chart=chart, plays=plays, **ONE_DECK)
    assert by_plays == client.create_simulation(1000, chart=changed, **ONE_DECK)


def test_a_chart_must_cover_what_it_and_its_plays_can_reach(http):
    always_stand = {f"hard {total}": {"none": ["stand"]} for total in range(1, 11)}
    body = {"rules": {"decks": 1, "aces": "low"}, "shoes": 1, "chart": always_stand}
    assert http.post("/simulations", json=body).status_code == 200
    body["plays"] = [play("hard 2", "none", ["hit"], **{"from": 40})]
    problem = http.post("/simulations", json=body).json()
    assert problem["code"] == "chart_incomplete"
    assert "`hard 11`" in problem["detail"]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rules": {"decks": None}}, "endless deck"),
        ({"shoes": 100_001}, "`shoes`"),
        ({"first_shoe": 0}, "`first_shoe`"),
        ({"penetration": 75}, "from 0 to 0.9"),
        ({"penetration": True}, "from 0 to 0.9"),
        ({"count": "red-7"}, "not one of hi-lo"),
        ({"count": {"5": 5}}, "whole number from -4 to 4"),
        ({"count": {"2": 0.5, "5": 1.5}}, "double all the tags"),
        ({"count": {"9": "-0.5"}}, "double all the tags"),
        ({"spread": {"min": 120, "max": 10}}, "`min` (120) is above `max` (10)"),
        ({"spread": {"min": 0, "max": 10}}, "`spread.min`: 0 is not an amount above 0"),
        ({"spread": {"min": 10}}, "`spread.max`: it is required"),
        ({"spread": {"min": 1e-300, "max": 1e12}}, "use a larger `step`"),
        ({"spread": "10-120"}, "not a JSON object"),
        ({"spread": {"min": 1, "max": 2}, "ramp": {"0": 1}}, "either `ramp`"),
        ({"spread": {"min": 1, "max": 2}, "rules": {"decks": None}}, "endless deck"),
        ({"risk": 5}, "above 0 and below 1"),
        ({"risk": 0}, "above 0 and below 1"),
        ({"trip": {"rounds": 0}}, "`trip.rounds`: 0 is not a whole number from 1"),
        ({"trip": {"loss": 500}}, "`trip.rounds`: it is required"),
        ({"trip": {"rounds": 4000, "loss": -500}}, "`trip.loss`: -500 is not an amount above 0"),
        ({"trip": {"rounds": 50}, "shoes": 9}, "a trip needs at least 200"),
        ({"trip": {"rounds": 500, "loss": 2}, "shoes": 9}, "`loss` must be at least 4"),
        ({"leave_below": 1}, "`leave_below`: a new shoe's count is 0"),
        ({"leave_below": -19, "count": "ko", "rules": {}}, "a new shoe's count is -20"),
        ({"leave_below": -0.5}, "not a whole number"),
        ({"walk": -1}, "from 0 to 1000"),
        ({"others": 5, "hands": 3}, "need 8 boxes, and a table has 7"),
        ({"others": 7}, "from 0 to 6"),
        ({"hands": 4}, "from 1 to 3"),
        ({"deck_step": 0.5}, "not one of 1, 13, 26, 52"),
        ({"rounding": "up"}, "not one of floor, truncate, nearest"),
        ({"luck_adjusted": "maybe"}, "not true or false"),
        ({"count": {"10": -1, "K": -2}}, "two different tags"),
        ({"count": {"joker": 1}}, "not a card"),
        ({"ramp": {"0": 0, "3": 0}}, "a bet above 0"),
        ({"ramp": {"0": -5}}, "not a bet"),
        ({"ramp": {"0": "nan"}}, "not a bet"),
        ({"ramp": {"2": 1, "+2": 5}}, "given twice"),
        ({"ramp": {"41": 1}}, "from -40 to 40"),
        ({"bankroll": 0}, "above 0"),
        ({"plays": [play("hard 30", "10", ["hit"])]}, '`plays[0].row`: "hard 30" is not a row'),
        ({"plays": [play("ace on 7", "10", ["ace-1"])]}, "`plays[0].row`: these rules have no"),
        ({"plays": [play("hard 16", "12", ["hit"])]}, "`plays[0].column`"),
        ({"plays": [play("hard 16", "none", ["hit"])]}, "`plays[0].column`"),
        ({"plays": [play("insurance", "10", ["insure"])]}, "no column `10` here: use A"),
        ({"plays": [play("hard 16", "10", [])]}, "needs a move"),
        ({"plays": [play("hard 16", "10", ["hit"], below=None)]}, "`from` or `below`"),
        ({"plays": [play("hard 16", "10", ["hit"], below=1, **{"from": 0})]}, "`from` or `below`"),
    ],
)
def test_a_refusal_names_its_cause(http, body, cause):
    reply = http.post("/simulations", json=ONE_DECK | body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_a_request_is_read_as_people_write_it(http):
    clean = {"count": "hi-opt-2", "plays": [play("hard 16", "10", ["surrender", "stand"], below=2)]}
    typed = {"Count": "Hi-Opt II", "plays": [play("Hard 16", 10, "Surrender/stand", below="+2")]}
    replies = [http.post("/simulations", json=ONE_DECK | {"shoes": 99} | b) for b in (clean, typed)]
    assert replies[0].json() == replies[1].json()
    assert replies[0].json()["shoes"] == 99
