import hashlib

import pytest


def deal(http, cards, **body):
    return http.post("/games", json={"cards": cards, **body}).json()


def move(http, game, action, **options):
    return http.post(f"/games/{game['id']}/{action}", **options)


def test_a_whole_game(http):
    dealt = http.post("/games", json={"cards": ["7c", "8♥", 10, 4, 10], "seed": 42})
    game = dealt.json()
    assert dealt.status_code == 201
    assert dealt.headers["location"] == f"/games/{game['id']}"
    assert (dealt.headers["etag"], dealt.headers["cache-control"]) == ('"0"', "no-store")
    assert (game["fairness"]["seed"], game["fairness"]["cards"]) == (None, None)

    move(http, game, "hit")
    stood = move(http, game, "stand")
    assert stood.headers["etag"] == '"2"'
    assert stood.json() == {
        "id": game["id"],
        "version": 2,
        "status": "finished",
        "actions": [],
        "hands": [
            {
                "cards": [
                    {"rank": "7", "suit": "clubs", "value": 7},
                    {"rank": "8", "suit": "hearts", "value": 8},
                ],
                "total": 15,
                "soft": False,
                "stake": 1,
                "outcome": "win",
                "net": 1,
                "reason": "dealer_bust",
            }
        ],
        "active_hand": None,
        "dealer": {
            "cards": [
                {"rank": "10", "suit": "hearts", "value": 10},
                {"rank": "4", "suit": "spades", "value": 4},
                {"rank": "10", "suit": "clubs", "value": 10},
            ],
            "total": 24,
            "soft": False,
            "hidden": 0,
        },
        "insurance": None,
        "result": {"outcome": "win", "net": 1},
        "history": ["hit", "stand"],
        "rules": http.get("/presets").json()["lab"],
        "fairness": {
            "scheme": 1,
            "source": "script",
            "commitment": hashlib.sha256(b"42").hexdigest(),
            "seed": "42",
            "cards": ["7c", "8h", "10", "4", "10"],
        },
    }
    assert http.get(dealt.headers["location"]).json() == stood.json()
    assert http.delete(dealt.headers["location"]).status_code == 204
    assert http.get(dealt.headers["location"]).json()["code"] == "game_not_found"
    assert http.delete(dealt.headers["location"]).status_code == 404


def test_an_ace_waits_with_no_value(http):
    game = move(http, deal(http, [5, "A"]), "hit").json()
    (hand,) = game["hands"]
    assert (game["status"], game["actions"]) == ("choosing_ace", ["choose-ace"])
    assert ([card["value"] for card in hand["cards"]], hand["total"]) == ([5, None], 5)
    game = move(http, game, "choose-ace", json={"value": 11}).json()
    assert (game["hands"][0]["total"], game["hands"][0]["soft"]) == (16, False)
    assert game["history"] == ["hit", "ace-11"]


@pytest.mark.parametrize(
    ("cards", "preset", "action", "code", "actions", "says"),
    [
        (["A"], "lab", "hit", "move_not_open", ["choose-ace"], "An ace awaits"),
        (
            [9, 1, 9, 5],
            "casino",
            "split",
            "move_not_open",
            ["insure", "decline-insurance"],
            "Insurance awaits",
        ),
        ([7], "lab", "double", "move_not_open", ["hit", "stand"], "You can hit or stand"),
        ([1, 5, 10, 5], "casino", "hit", "game_finished", [], "finished"),
    ],
)
def test_a_closed_move_says_which_choice_is_pending(
    http, cards, preset, action, code, actions, says
):
    refusal = move(http, deal(http, cards, preset=preset), action)
    assert (refusal.status_code, refusal.json()["code"]) == (409, code)
    assert refusal.json()["actions"] == actions
    assert says in refusal.json()["detail"]


def test_a_bust_shows_at_once_but_the_hole_card_only_at_the_end(http):
    game = deal(http, [8, 9, 8, 10, 6, 10, 1], preset="casino")
    move(http, game, "split")
    game = move(http, game, "hit").json()
    assert [(hand["outcome"], hand["net"]) for hand in game["hands"]] == [
        ("bust", -1),
        (None, None),
    ]
    assert (game["active_hand"], game["dealer"]["total"], game["dealer"]["hidden"]) == (1, 9, 1)
    dealer = move(http, game, "stand").json()["dealer"]
    assert (dealer["total"], dealer["hidden"]) == (19, 0)


@pytest.mark.parametrize(("peek", "net"), [(True, -0.5), (False, None)])
def test_insurance_is_settled_when_the_player_can_know(http, peek, net):
    game = deal(http, [9, 1, 9, 5], preset="casino", rules={"peek": peek})
    assert move(http, game, "insure").json()["insurance"] == {"stake": 0.5, "net": net}


def test_money_has_no_float_dust(http):
    game = deal(http, [1, 1, 13, 7], preset="casino", rules={"blackjack_pays": "6:5"})
    text = move(http, game, "insure").text
    assert '"stake":1,"outcome":"blackjack","net":1.2,' in text
    assert '"result":{"outcome":"win","net":0.7}' in text


@pytest.mark.parametrize(
    ("preset", "rules", "other"),
    [
        ("lab", {"deal": "standard"}, "aces"),
        ("sutton-barto", {"aces": "low"}, "deal"),
        ("lab", {"naturals": "player"}, "deal"),
        ("lab", {"double": "any"}, "deal"),
        ("lab", {"max_hands": 2}, "deal"),
        ("lab", {"surrender": "late"}, "deal"),
        ("sutton-barto", {"peek": True}, "naturals"),
        ("sutton-barto", {"insurance": True}, "naturals"),
        ("casino", {"naturals": "player"}, "peek"),
        ("casino", {"deal": "one_card"}, "max_hands"),
    ],
)
@pytest.mark.parametrize("path", ["/games", "/odds", "/matches"])
def test_a_clash_names_both_options(http, path, preset, rules, other):
    refusal = http.post(path, json={"preset": preset, "rules": rules})
    assert (refusal.status_code, refusal.json()["code"]) == (422, "rules_clash")
    assert all(f"`{option}" in refusal.json()["detail"] for option in (*rules, other))
    pairs = [{clash["option"], clash["needs"]} for clash in refusal.json()["clashes"]]
    assert {*rules, other} in pairs


def test_an_option_with_nothing_to_act_on_is_accepted(http):
    rules = {"double_after_split": True, "resplit_aces": True, "blackjack_pays": "2:1"}
    assert rules.items() <= deal(http, [], rules=rules)["rules"].items()


def test_a_script_that_the_shoe_cannot_supply_is_refused(http):
    problem = deal(http, ["A"] * 5, rules={"decks": 1})
    assert (problem["status"], problem["code"]) == (422, "script_exceeds_shoe")
    assert "card 5" in problem["detail"]
    assert problem["errors"][0]["field"] == ["cards", 4]


def test_an_unknown_action_lists_the_real_ones(http):
    problem = move(http, deal(http, [7]), "twist").json()
    assert (problem["status"], problem["code"]) == (404, "no_such_action")
    assert "POST /hit, /stand, /choose-ace, /double" in problem["detail"]


def test_every_route_says_when_its_id_is_missing(http):
    routes = [line.split()[:2] for line in http.get("/help/routes").text.splitlines()]
    with_id = [(method, path) for method, path in routes if "{id}" in path]
    assert ["DELETE", "/players/{id}"] in routes
    for method, path in with_id:
        problem = http.request(method, path.format(id="", number=1)).json()
        assert (problem["status"], problem["code"]) == (404, "no_such_route")
        assert problem["detail"].startswith(f"The id is missing from {path}.")


@pytest.mark.parametrize(
    ("method", "path", "says"),
    [
        ("POST", "/Games//HIT/", "The id is missing from /games/{id}/hit"),
        ("GET", "/games//hit", "The id is missing from /games/{id}/hit"),
        ("POST", "/games/hit", "The id is missing from /games/{id}/hit"),
        ("GET", "/tables/x/shoes/", "The number is missing"),
        ("POST", "/games//twist", 'There is no action "twist"'),
    ],
)
def test_a_path_with_a_gap_is_told_what_it_lacks(http, method, path, says):
    assert says in http.request(method, path).json()["detail"]


def test_a_trailing_slash_is_no_missing_id_when_dealing(http):
    assert http.post("/games/").status_code == 201


def test_posting_to_a_game_itself_points_to_its_actions(http):
    assert "POST /hit, /stand" in http.post(f"/games/{deal(http, [7])['id']}").json()["detail"]


def test_the_move_that_advice_names_can_be_posted(http):
    game = deal(http, ["A"])
    best = http.get(f"/games/{game['id']}/advice").json()["best"]
    assert move(http, game, best).json()["history"] == [best] == ["ace-11"]


@pytest.mark.parametrize("action", ["HIT", "hit/", "Hit//"])
def test_a_path_as_people_type_it_works(http, action):
    assert move(http, deal(http, [2, 3]), action).json()["history"] == ["hit"]


@pytest.mark.parametrize(
    ("method", "path", "status", "allow"),
    [
        ("PUT", "/games/x", 405, "DELETE, GET, HEAD"),
        ("POST", "/matches/x", 405, "DELETE, GET, HEAD"),
        ("GET", "/games", 405, "POST"),
        ("GET", "/games/x/hit", 405, "POST"),
        ("POST", "/static/main.js", 405, "GET, HEAD"),
        ("GET", "/nowhere", 404, None),
        ("GET", "/static/nothing.js", 404, None),
        ("GET", "/static/%00", 404, None),
        ("POST", "/games?preset=casino", 422, None),
        ("POST", "/games/x/choose-ace?value=11", 422, None),
    ],
)
def test_every_stray_request_gets_a_problem(http, method, path, status, allow):
    refusal = http.request(method, path)
    assert (refusal.status_code, refusal.headers.get("allow")) == (status, allow)
    assert refusal.headers["content-type"] == "application/problem+json"
    assert refusal.json()["status"] == status


@pytest.mark.parametrize(
    ("path", "status", "allow"),
    [
        ("/tabel", 404, None),
        ("/games/x/twist", 404, None),
        ("/static/x.js", 404, None),
        ("/games", 405, "POST"),
    ],
)
def test_a_wrong_address_gets_a_page_in_a_browser_and_a_problem_elsewhere(
    http, path, status, allow
):
    browser = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"
    for accept, media_type in (browser, "text/html"), ("*/*", "application/problem+json"):
        reply = http.get(path, headers={"Accept": accept})
        assert (reply.status_code, reply.headers.get("allow")) == (status, allow)
        assert reply.headers["content-type"].startswith(media_type)
