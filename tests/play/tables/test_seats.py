"""Opening, joining and leaving."""

import pytest

from tests.play.tables.seats import expect, of_boxes, of_players, ranks, refusal


def test_a_table_with_no_body_has_the_lab_rules_and_the_usual_terms(house):
    opened = house.post("/tables")
    table = expect(201, opened)
    usual = {"seats": 7, "buy_in": 1000, "min_bet": 10, "max_bet": 500, "penetration": 0.75}
    empty = {"status": "betting", "players": [], "round": None, "last_round": None, "turn": None}
    assert table.items() >= (usual | empty | {"turn_seconds": 30, "seconds_left": None}).items()
    assert table["rules"] == house.get("/presets").json()["lab"]
    assert (opened.headers["etag"], opened.headers["cache-control"]) == ('"0"', "no-store")
    assert house.get(opened.headers["location"]).json() == table
    assert house.delete(opened.headers["location"]).status_code == 405


def test_options_as_people_write_them(open_table):
    table = open_table(
        **{"Seats": "3", "buy-in": 200.0, "min_bet": None, "penetration": "0.5"}
    ).state
    assert [table[o] for o in ("seats", "buy_in", "min_bet", "penetration")] == [3, 200, 10, 0.5]


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"seats": 0}, "from 1 to 7"),
        ({"seats": 8}, "from 1 to 7"),
        ({"buy_in": 10**9 + 1}, "`buy_in`"),
        ({"min_bet": 0}, "`min_bet`"),
        ({"max_bet": 10.5}, "`max_bet`"),
        ({"min_bet": 501}, "over `max_bet`, 500"),
        ({"buy_in": 9}, "over `buy_in`, 9"),
        ({"penetration": 0.91}, "from 0 to 0.9"),
        ({"turn_seconds": 0}, "from 1 to 600"),
        ({"turn_seconds": 601}, "from 1 to 600"),
        ({"rules": {"peek": True}}, "rules_clash"),
        ({"rules": {"decks": 1}, "cards": ["A"] * 5}, "card 5 is one A too many"),
    ],
)
def test_wrong_options_are_named(house, options, says):
    refused = house.post("/tables", json=options)
    assert (refused.status_code, says in refused.text) == (422, True)


def test_a_newcomer_takes_the_lowest_free_seat_with_the_buy_in(open_table, house):
    table = open_table(seats=3, buy_in=250)
    north, east, _ = table.seat(3)
    assert refusal(table.try_to_join()) == (409, "table_full")
    east.leave()
    north.leave()
    joined = table.try_to_join("late")
    player = expect(201, joined)
    assert list(player) == ["id", "seat", "version", "chips", "actions", "number", "table"]
    assert (player["seat"], player["version"], player["chips"]) == (1, 0, 250)
    assert of_players(player["table"], "name") == ["late", None]
    assert house.get(joined.headers["location"]).json() == player


@pytest.mark.parametrize(
    ("name", "shown"),
    [("x" * 32, "x" * 32), (" Zoë ", "Zoë"), ("<b>♠</b>", "<b>♠</b>"), (7, "7"), ("👩‍💻", "👩‍💻")],
)
def test_names_stay_text_and_need_not_be_unique(open_table, name, shown):
    table = open_table()
    table.join(name)
    assert of_players(table.join(name).state["table"], "name") == [shown, shown]


@pytest.mark.parametrize("name", ["", " ", "x" * 33, "\u200d", [], True])
def test_a_name_is_a_short_text(open_table, name):
    refused = open_table().try_to_join(name)
    assert (refused.status_code, "text of 1 to 32" in refused.text) == (422, True)


@pytest.mark.parametrize("name", ["a\nb", "\x1b[2J", "a\u202eb"])
def test_a_name_has_no_invisible_character(open_table, name):
    refused = open_table().try_to_join(name)
    assert (refused.status_code, "an invisible character" in refused.text) == (422, True)


def test_only_a_players_own_id_opens_the_seat(open_table, house):
    table, other = open_table(), open_table()
    token = table.join().id.partition(".")[2]
    for wrong in (table.id, f"{table.id}.", f"{table.id}.é", f"{other.id}.{token}", token):
        assert refusal(house.post(f"/players/{wrong}/sit-out")) == (404, "player_not_found")
    for path in ("", "/shoes/1", "/events"):
        assert refusal(house.get(f"/tables/{token}{path}")) == (404, "table_not_found")
    assert refusal(house.post(f"/tables/{token}/players")) == (404, "table_not_found")


def test_leaving_takes_back_a_waiting_bet_and_ends_the_id(open_table, house):
    table = open_table()
    north, _ = table.seat(2)
    north.bet()
    north.leave()
    assert (of_players(table.state, "seat"), table.state["seconds_left"]) == ([2], None)
    assert refusal(house.get(north.path)) == (404, "player_not_found")
    assert refusal(house.delete(north.path)) == (404, "player_not_found")


def test_the_cards_come_once_the_last_to_be_waited_for_leaves(open_table):
    north, east = open_table("10 10 10 10").seat(2)
    north.bet()
    east.leave()
    assert north.state["table"]["turn"] == 1


def test_leaving_is_no_escape_from_a_bad_hand(open_table, house):
    table = open_table("10 10 10 10 6 9", seats=2)
    north, east = table.deal(10, 500)
    east.leave()
    assert refusal(house.get(east.path)) == (404, "player_not_found")
    assert of_players(table.state, "left") == [False, True]
    assert refusal(table.try_to_join()) == (409, "table_full")

    settled = north.do("stand")["table"]
    assert of_boxes(settled["last_round"], "history") == [["stand"], ["stand"]]
    assert of_boxes(settled["last_round"], "net_chips") == [10, -500]
    assert of_players(settled, "seat") == [1]


def test_leaving_on_turn_stands_every_hand(open_table):
    table = open_table("8 10 8 10 2 3")
    (north,) = table.deal(10)
    north.do("split")
    north.leave()
    (box,) = table.state["last_round"]["boxes"]
    assert ([ranks(hand) for hand in box["hands"]], box["net_chips"]) == (["8 2", "8 3"], -20)
    assert table.state["players"] == []


def test_at_a_full_table_the_longest_idle_gives_way_after_ten_minutes(open_table, clock, house):
    table = open_table("10 10 10 10", seats=2)
    north = table.join("north")
    clock.wait(5)
    east = table.join("east")
    east.do("sit-out")
    clock.wait(5)
    table.play_round(north)
    clock.wait(595)
    east.do("sit-out")
    assert refusal(table.try_to_join()) == (409, "table_full")
    clock.wait(100)
    assert table.join("late").seat == 2
    assert refusal(house.get(east.path)) == (404, "player_not_found")
    assert of_players(table.state, "name") == ["north", "late"]


def test_nobody_with_a_box_gives_way(open_table, clock):
    table = open_table("10 10 10 10", seats=1)
    table.deal(10)
    clock.wait(601)
    assert refusal(table.try_to_join()) == (409, "table_full")
