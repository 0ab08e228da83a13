"""A player's own buy-in, and rebuys."""

import json

import pytest

from tests.play.tables.seats import expect, of_boxes, of_players, refusal

LOSS = "10 10 6 10"


def test_each_player_brings_their_own_chips(open_table):
    table = open_table(buy_in=200, max_buy_in=5000)
    for buy_in in (None, 10, "5000", 350.0):
        table.join(buy_in=buy_in)
    state = table.state
    assert of_players(state, "chips") == of_players(state, "bought_in") == [200, 10, 5000, 350]
    assert of_players(state, "max_rebuy") == [4800, 4990, 0, 4650]


@pytest.mark.parametrize("chips", [22.5, "22.5", " 22.50 ", 22.4 + 0.1 + 1e-12])
def test_a_buy_in_and_a_rebuy_may_have_tenths_but_a_bet_may_not(open_table, chips):
    north = open_table(buy_in=50).join(buy_in=chips)
    assert north.chips == 22.5
    assert "not a whole number" in expect(422, north.post("bet", {"amount": chips}))["detail"]
    assert of_players(north.rebuy(chips)["table"], "bought_in") == [45]
    assert of_players(north.rebuy(0.1)["table"], "max_rebuy") == [4]
    assert north.rebuy(4.9)["chips"] == 50


@pytest.mark.parametrize("max_buy_in", [None, 200])
def test_max_buy_in_is_the_buy_in_by_default(open_table, max_buy_in):
    assert open_table(buy_in=200, max_buy_in=max_buy_in).state["max_buy_in"] == 200


def test_max_buy_in_is_never_below_the_buy_in(house):
    refused = house.post("/tables", json={"max_buy_in": 999})
    assert refusal(refused) == (422, "invalid_request")
    assert "`buy_in` is 1000, which is over `max_buy_in`, 999" in refused.json()["detail"]


@pytest.mark.parametrize("buy_in", [9, 2001, 0, -10, 10.55, "ten", True, [10], 10**30])
def test_a_wrong_buy_in_is_told_the_range_and_takes_no_seat(open_table, buy_in):
    table = open_table(max_buy_in=2000)
    refused = table.try_to_join(buy_in=buy_in)
    assert "from 10 to 2000" in expect(422, refused)["detail"]
    assert refused.json()["errors"][0]["field"] == ["buy_in"]
    assert table.state["players"] == []


def test_a_broke_player_rebuys_and_plays_on_from_the_same_shoe(open_table):
    table = open_table(f"{LOSS} 10 10 10 9", buy_in=100)
    north = table.join()
    table.play_round(north, amount=100)
    broke = north.state
    assert (broke["actions"], of_players(broke["table"], "max_rebuy")) == ([], [100])

    rebought = north.rebuy(60)
    assert (rebought["id"], rebought["version"]) == (broke["id"], broke["version"] + 1)
    assert (rebought["chips"], rebought["actions"]) == (60, ["bet", "sit-out"])
    assert rebought["table"]["shoe"] == broke["table"]["shoe"]
    settled = table.play_round(north, amount=20)
    assert of_boxes(settled["last_round"], "chips_before") == [60]
    assert (of_players(settled, "chips"), of_players(settled, "bought_in")) == ([80], [160])


@pytest.mark.parametrize("amount", [0, -1, 601, 600.1, 0.05, "all", True, None, 10**30])
def test_a_wrong_rebuy_is_told_the_range(open_table, amount):
    north = open_table().join(buy_in=400)
    before, refused = north.state, north.post("rebuy", {"amount": amount})
    assert "from 0.1 to 600" in expect(422, refused)["detail"]
    assert north.state == before


def test_winnings_count_towards_max_buy_in(open_table):
    north = open_table("A 9 K 9 A 9 K 9", buy_in=100, max_buy_in=130).join()
    assert of_players(north.bet(15)["table"], "max_rebuy") == [7]  # with 122.5 chips
    assert of_players(north.bet(15)["table"], "max_rebuy") == [0]  # with 145
    assert "`max_rebuy` is 0" in expect(422, north.post("rebuy", {"amount": 1}))["detail"]


def test_a_rebuy_is_closed_with_a_bet_waiting_or_a_box_in_play(open_table):
    table = open_table("10 " * 6, max_buy_in=2000)
    north, east = table.seat(2)

    def why_not():
        refused = north.post("rebuy", {"amount": 10})
        assert refusal(refused) == (409, "move_not_open")
        assert of_players(table.state, "max_rebuy")[0] == 0
        return refused.json()["detail"]

    north.bet()
    assert "a bet waiting" in why_not()
    east.bet()
    north.do("stand")
    assert "a box in play" in why_not()


def test_a_retried_rebuy_is_added_once(open_table):
    north = open_table().join(buy_in=100)
    first, again = (north.post("rebuy", {"amount": 900}, version=0) for _ in range(2))
    assert (again.json(), again.headers["idempotent-replayed"]) == (first.json(), "true")
    assert refusal(north.post("rebuy", {"amount": 5}, version=0)) == (412, "stale_version")
    assert north.chips == 1000


def test_a_rebuy_neither_ends_sitting_out_nor_restarts_the_clock(open_table, clock):
    table = open_table(max_buy_in=2000)
    north, east, south = table.seat(3)
    south.do("sit-out")
    north.bet()
    clock.wait(20)
    east.rebuy(10)
    state = south.rebuy(10)["table"]
    assert (state["seconds_left"], of_players(state, "sitting_out")) == (10, [False, False, True])


def test_a_player_who_has_just_rebought_is_not_idle(open_table, clock):
    table = open_table(seats=1, max_buy_in=2000)
    north = table.join()
    clock.wait(601)
    north.rebuy(10)
    assert refusal(table.try_to_join()) == (409, "table_full")


def test_a_shoe_verifies_though_a_rebuy_paid_for_a_double(open_table, blackjack):
    table = open_table(f"{LOSS} 5 10 6 10 9", buy_in=100)
    north = table.join()
    table.play_round(north, amount=100)
    north.rebuy(100)
    north.bet(50)
    north.do("double")
    north.leave()
    run = blackjack("verify", "-", typed=json.dumps(table.shoe(1)).encode())
    assert (run.code, "rounds 1 to 2" in run.out) == (0, True)


def test_the_moves_that_need_more_chips_are_listed_for_the_player_on_turn(open_table):
    table = open_table("8 8 6 8 8 10")
    north, east = table.join(buy_in=15), table.join()
    north.bet()
    assert of_players(east.bet()["table"], "unaffordable") == [["double", "split"], []]
    assert of_players(north.do("stand")["table"], "unaffordable") == [[], []]
