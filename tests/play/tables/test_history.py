"""Who played each box, and what a player who has been away can catch up on."""

from tests.play.tables.seats import expect, of_boxes, of_players, refusal

TENS = "10 " * 24


def rounds_of(guest, **query):
    return expect(200, guest.http.get(f"{guest.path}/rounds", params=query))["rounds"]


def test_a_newcomer_with_the_same_seat_and_name_is_another_player(open_table):
    table = open_table(TENS)
    first = table.join("Ann")
    table.play_round(first)
    first.leave()
    second = table.join("Ann")
    assert (second.seat, second.state["number"]) == (1, 2)
    assert (of_boxes(table.state["last_round"], "player"), rounds_of(second)) == ([1], [])
    assert of_players(table.state, "rounds_played") == [0]


def test_a_seat_that_has_ended_says_how(open_table, clock):
    table = open_table(seats=1)
    idle = table.join()
    clock.wait(601)
    newcomer = table.join()
    newcomer.leave()
    paths = idle.path, f"{newcomer.path}/rounds", f"/players/{table.id}.nobody"
    ended = [table.http.get(path).json().get("seat_ended") for path in paths]
    assert ended == ["displaced", "left", None]


def test_a_players_rounds_are_listed_across_shoes_with_what_they_had_bought(open_table):
    table = open_table(seed=1, rules={"decks": 1}, penetration=0.3, max_buy_in=2000)
    north, east = table.seat(2)
    table.play_round(north, east)
    east.do("sit-out")
    table.play_round(north)
    east.rebuy(100)
    for _ in range(4):
        north.do("sit-out")
        table.play_round(east)
    played = rounds_of(east)
    assert [round_["number"] for round_ in played] == [1, 3, 4, 5, 6]
    assert played[0]["shoe"] < played[-1]["shoe"]
    assert [round_["boxes"][-1]["bought_in"] for round_ in played] == [1000, *[1100] * 4]
    assert rounds_of(east, after=4) == played[3:]
    assert of_players(table.state, "rounds_played") == [2, 5]
    assert refusal(east.http.get(f"{east.path}/rounds?after=-1")) == (422, "invalid_request")


def test_the_latest_round_outlasts_the_record_of_its_shoe(open_table):
    table = open_table(seed=1, penetration=0)
    north, east = table.seat(2)
    first = table.play_round(north, east)["last_round"]
    east.do("sit-out")
    for _ in range(9):
        table.play_round(north)
    assert rounds_of(east) == [first]
    assert [round_["number"] for round_ in rounds_of(north)] == [1, 8, 9, 10]


def test_a_settled_round_says_what_had_been_seen_before_the_shuffle(open_table):
    table = open_table("10 5 10 6 10", rules={"decks": 1}, penetration=0)
    (north,) = table.deal(10)
    assert table.state["round"]["shoe_after"] is None
    state = north.do("stand")["table"]
    after = state["last_round"]["shoe_after"]
    assert {value: n for value, n in after["seen"].items() if n} == {"5": 1, "6": 1, "10": 3}
    assert (after["unseen"], after["ran_out"], state["shoe"]["unseen"]) == (47, False, 52)
