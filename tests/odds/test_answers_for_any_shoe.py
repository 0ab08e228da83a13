"""`removed`, `/advice` and `/effects` over HTTP. Figures are from Eric Farmer's analyser."""

from statistics import correlation

import pytest

from blackjack_schemas.counting import COUNTS, VALUES

DEPLETED = dict(zip(VALUES, (4, 10, 10, 12, 14, 12, 6, 6, 5, 15), strict=True))
NO_SPLITS = {"insurance": False, "max_hands": 1}
ONE_DECK = {"decks": 1, "aces": "low"}
SIXTEEN = {"preset": "casino", "hand": [10, 6], "dealer": 10}


def test_odds_and_grades_are_for_the_shoe_that_is_left(client):
    odds = client.odds("casino", rules=NO_SPLITS, removed=DEPLETED)
    assert (odds.ev, odds.exact) == (pytest.approx(0.034189151813, abs=1e-9), True)
    grade = client.grade(odds.chart, "casino", rules=NO_SPLITS, removed=DEPLETED)
    assert (grade.ev, grade.best_ev, grade.mistakes) == (pytest.approx(odds.chart_ev), odds.ev, [])


def test_advice_is_for_the_shoe_that_is_left(client):
    advice = client.advise([10, 6], 10, "casino", removed=DEPLETED)
    figures = {"hit": -0.6651851696, "stand": -0.6074790626, "double": -1.3303703392}
    assert advice.ev == pytest.approx(figures, abs=1e-9)
    assert (advice.best, advice.exact, advice.insurance_ev) == ("stand", True, None)


@pytest.mark.parametrize(
    "written",
    [
        {"removed": {"5": 2, "10": 1}},
        {"removed": {"5": "2", "K": 1, "a": 0}},
        {"removed": "5, 5, queen of hearts"},
        {"removed": ["5h", "five", "T"], "hand": "K♠ 6", "dealer": ["j"], "hands": "1"},
    ],
)
def test_cards_may_be_listed_or_counted(http, written):
    listed = http.post("/advice", json=SIXTEEN | {"removed": [5, 5, 10]}).json()
    assert http.post("/advice", json=SIXTEEN | written).json() == listed
    assert listed != http.post("/advice", json=SIXTEEN).json()


@pytest.mark.parametrize(
    ("preset", "cards", "moves", "described"),
    [
        ("casino", [8, 10, 8, 7], [], {"hand": [8, 8], "dealer": 10}),
        ("casino", [4, 1, 5, 7, 7], ["decline-insurance", "hit"], {"hand": [4, 5, 7], "dealer": 1}),
        ("european", [5, 10, 6, 7], [], {"hand": [5, 6], "dealer": 10}),
        ("lab", [7, 1], ["hit"], {"hand": [7, "A"]}),
        ("lab", [1, 4], ["ace-11", "hit"], {"hand": ["A", 4], "ace_values": [11]}),
    ],
)
def test_a_described_hand_gets_the_advice_of_its_game(client, preset, cards, moves, described):
    game = client.create_game(preset, cards=cards)
    for move in moves:
        game = client.move(game, move)
    advice = client.advise(preset=preset, **described)
    assert advice.model_dump(exclude={"insurance_ev"}) == client.advice(game).model_dump()


def test_after_a_split_the_ev_covers_this_hand_alone(client):
    advice = client.advise([8, 3], 6, "casino", hands=2, removed=[8])
    unsplit = client.advise([8, 3], 6, "casino", removed=[8])
    assert advice.ev == pytest.approx(unsplit.ev, abs=1e-12)
    no_doubling = {"double_after_split": False}
    assert client.advise([8, 3], 6, "casino", rules=no_doubling, hands=2).best == "hit"


def test_a_natural_has_no_move_but_its_insurance_is_priced(client):
    advice = client.advise(["A", "K"], "A", "casino", rules={"decks": 1})
    assert (advice.best, advice.ev, advice.bust_if_hit) == (None, {}, None)
    assert advice.insurance_ev == pytest.approx(1.5 * 15 / 49 - 0.5)


def test_an_effect_is_the_odds_with_one_more_card_gone(client):
    found = client.effects(rules=ONE_DECK, removed={"5": 4}, count="zen")
    assert found.ev == pytest.approx(client.odds(rules=ONE_DECK, removed={"5": 4}).ev)
    without_a_ten = client.odds(rules=ONE_DECK, removed={"5": 4, "10": 1}).ev
    assert found.effects["10"] == pytest.approx(without_a_ten - found.ev, abs=1e-12)
    assert (list(found.effects), found.effects["5"]) == (list(VALUES), None)

    ranks = [value for value in (*VALUES, "10", "10", "10") if value != "5"]
    pearsons = correlation([COUNTS["zen"][v] for v in ranks], [found.effects[v] for v in ranks])
    assert found.betting_correlation == pytest.approx(pearsons)


def test_effects_can_be_asked_for_a_value_at_a_time(client):
    found = client.effects("casino", rules=NO_SPLITS, values=["K"], count="hi-lo")
    assert found.ev == pytest.approx(-0.009714135752, abs=1e-9)
    assert found.effects == {"10": pytest.approx(-0.0007735623, abs=1e-9)}
    assert found.betting_correlation is None


def test_a_shoe_from_which_nothing_is_gone_may_be_endless(client):
    assert client.odds(removed=dict.fromkeys(VALUES, 0)) == client.odds()


ONLY_TENS = dict.fromkeys(VALUES[1:-1], 24) | {"A": 23}


@pytest.mark.parametrize(
    ("path", "body", "code", "says"),
    [
        ("/odds", {"removed": [5]}, "impossible_shoe", "endless deck"),
        ("/effects", {}, "impossible_shoe", "endless deck"),
        (
            "/grades",
            {"rules": ONE_DECK, "removed": [5] * 5, "chart": {}},
            "impossible_shoe",
            "only 4",
        ),
        (
            "/odds",
            {"rules": ONE_DECK, "removed": dict.fromkeys(VALUES, 4)},
            "impossible_shoe",
            "not 12",
        ),
        ("/odds", {"removed": {"11": 1}}, "invalid_request", "use A, or 2 to 10"),
        ("/odds", {"removed": {"5": -1}}, "invalid_request", "not a number of cards"),
        ("/odds", {"removed": 5}, "invalid_request", "neither cards"),
        ("/odds", {"removed": ["joker"]}, "invalid_request", "not a card"),
        ("/effects", {"count": "red-7"}, "invalid_request", "hi-lo"),
        ("/advice", {"hand": []}, "no_move", "at least one card"),
        ("/advice", {}, "invalid_request", "`hand`"),
        (
            "/advice",
            SIXTEEN | {"removed": {"6": 24}},
            "impossible_shoe",
            "counting the cards shown",
        ),
        (
            "/advice",
            SIXTEEN | {"hand": [10, 10], "dealer": "A", "removed": ONLY_TENS},
            "impossible_shoe",
            "natural",
        ),
        ("/advice", SIXTEEN | {"dealer": None}, "invalid_request", "`dealer`"),
        ("/advice", SIXTEEN | {"preset": "lab"}, "invalid_request", "leave it out"),
        ("/advice", SIXTEEN | {"hand": [10, 6, 9]}, "no_move", "bust at 25"),
        ("/advice", SIXTEEN | {"hand": [10, "A"]}, "no_move", "21 stands by itself"),
        ("/advice", SIXTEEN | {"hands": 5}, "invalid_request", "`hands`"),
        ("/advice", {"hand": ["A", 4]}, "invalid_request", "`ace_values`"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(http, path, body, code, says):
    reply = http.post(path, json=body)
    assert (reply.status_code, reply.json()["code"]) == (422, code)
    assert says in reply.json()["detail"]
