import pytest

from tests.play.tables.seats import of_boxes, of_players, refusal

TENS = "10 " * 24


def test_it_runs_only_while_two_are_seated_and_starts_afresh(open_table, clock):
    table = open_table(TENS)
    (north,) = table.deal(10)
    clock.wait(500)
    assert (table.state["turn"], table.state["seconds_left"]) == (1, None)
    east = table.join()
    clock.wait(2.5)
    south = table.join()
    assert table.state["seconds_left"] == 27.5
    east.leave()
    south.leave()
    clock.wait(500)
    assert north.state["actions"][:2] == ["hit", "stand"]


def test_each_decision_gets_the_whole_time_and_no_more(open_table, clock):
    table = open_table("2 10 10 2 10 10 2", turn_seconds=10)
    north, _ = table.deal(10, 10)
    clock.wait(9)
    assert north.do("hit")["table"]["seconds_left"] == 10
    clock.wait(4)
    table.join().bet()
    assert refusal(north.post("split")) == (409, "move_not_open")
    assert table.state["seconds_left"] == 6


def test_one_idle_player_holds_up_the_deal_only_once(open_table, clock):
    table = open_table(TENS)
    north, east, idle = table.seat(3)
    clock.wait(100)
    assert table.state["seconds_left"] is None
    north.bet()
    clock.wait(20)
    assert east.bet()["table"]["seconds_left"] == 10
    clock.wait(10)
    assert of_boxes(table.state["round"], "seat") == [1, 2]
    assert (idle.state["version"], idle.chips) == (1, 1000)
    assert of_players(table.state, "sitting_out") == [False, False, True]
    north.do("stand")
    east.do("stand")
    assert table.play_round(north, east)["last_round"]["number"] == 2


def test_betting_time_counts_from_the_settlement_if_that_is_later(open_table, clock):
    table = open_table(TENS)
    (north,) = table.deal(10)
    table.join().bet()
    clock.wait(20)
    assert north.do("stand")["table"]["seconds_left"] == 30


def test_betting_time_counts_from_the_first_bet_that_still_waits(open_table, clock):
    table = open_table()
    north, east, _ = table.seat(3)
    north.bet()
    clock.wait(20)
    east.bet()
    north.leave()
    assert table.state["seconds_left"] == 30


@pytest.mark.parametrize("late", ["joins", "rebuys"])
def test_a_latecomer_gets_a_whole_turn_to_bet(open_table, clock, late):
    table = open_table(TENS)
    broke = table.join(buy_in=10)
    broke.bet()
    broke.do("hit")
    north, _ = table.seat(2)
    north.bet()
    clock.wait(26)
    table.join() if late == "joins" else broke.rebuy(50)
    assert table.state["seconds_left"] == 30
    clock.wait(30)
    assert of_players(table.state, "timed_out")[-1 if late == "joins" else 0] is True
    assert (table.state["turn"], table.state["seconds_left"]) == (2, 30)


def test_latecomers_cannot_hold_up_the_deal_and_none_is_timed_out_early(open_table, clock):
    table = open_table(TENS)
    north, _ = table.seat(2)
    north.bet()
    for _ in range(2):
        clock.wait(28)
        last = table.join()
    assert table.state["seconds_left"] == 4
    clock.wait(4)
    assert of_players(table.state, "timed_out") == [False, True, True, False]
    north.do("stand")
    assert north.bet()["table"]["round"] is None
    assert of_boxes(last.bet()["table"]["round"], "seat") == [1, 4]


def test_a_box_and_its_review_say_which_moves_the_clock_made(open_table, clock):
    table = open_table("10 8 10 10 8 10 2 3")
    north, east = table.deal(10, 100)
    north.do("stand")
    east.do("split")
    clock.wait(30)
    assert of_boxes(table.state["last_round"], "clock_moves") == [0, 2]
    assert of_boxes(table.shoe(1)["rounds"][0], "clock_moves") == [0, 2]
    review = east.http.get(f"{east.path}/review").json()
    made = [(decision["pair"], decision["by_clock"]) for decision in review["decisions"]]
    assert (review["round"], made) == (1, [("8", False), (None, True), (None, True)])


def test_who_times_out_holds_up_a_round_only_once(open_table, clock):
    table = open_table("10 10 A 6 10 9")
    north, east = table.deal(10, 10)
    clock.wait(30)
    assert (table.state["status"], table.state["turn"]) == ("offering_insurance", 2)
    playing = east.do("decline-insurance")["table"]
    assert playing["turn"] == 2
    assert playing["round"]["boxes"][0]["history"] == ["decline-insurance", "stand"]
    assert north.state["version"] == 4  # the bet; then sitting out and two moves, by the clock


def test_timing_out_is_no_escape_from_a_bad_hand(open_table, clock):
    table = open_table("10 8 10 10 8 10 2 3")
    north, east = table.deal(10, 100)
    north.do("stand")
    east.do("split")
    clock.wait(30)
    assert refusal(east.post("hit")) == (409, "not_your_turn")
    assert of_boxes(table.state["last_round"], "history")[1] == ["split", "stand", "stand"]
    assert (east.chips, east.state["actions"]) == (800, ["bet", "sit-out"])


@pytest.mark.parametrize(("first", "counted"), [(10, "ace-11"), (2, "ace-1")])
def test_the_clock_counts_an_ace_11_if_it_fits(open_table, clock, first, counted):
    table = open_table(f"{first} 9 {'' if first == 10 else 9} A", "lab")
    north, _ = table.deal(10, 10)
    north.do("hit" if first == 10 else "hit hit")
    clock.wait(30)
    assert table.state["round"]["boxes"][0]["history"][-2:] == [counted, "stand"]


def test_a_seat_held_by_a_box_that_was_left_keeps_the_clock_going(open_table, clock):
    table = open_table(TENS, seats=2)
    _, east = table.deal(10, 10)
    east.leave()
    clock.wait(30)
    assert table.join().seat == 2


def test_the_outcome_does_not_depend_on_when_anybody_looks(open_table, clock):
    tables = watched, unwatched = open_table(TENS, seed=1), open_table(TENS, seed=1)
    for table in tables:
        table.deal(10, 10, 10)
        table.join().bet()
        table.join()
    turns = []
    for _ in range(20):
        clock.wait(7)
        turns.append(watched.state["turn"])
    assert turns == [1] * 4 + [2] * 4 + [3] * 4 + [None] * 5 + [4] * 3
    assert unwatched.state == watched.state | {"id": unwatched.id}
    assert unwatched.state["seconds_left"] == 10
    assert unwatched.shoe(1) == watched.shoe(1)


def test_a_timeout_that_was_seen_holds_where_the_clock_is_behind(open_table, clock):
    table = open_table(TENS)
    north, _ = table.deal(10, 10)
    clock.wait(30)
    assert table.state["turn"] == 2
    clock.wait(-5)
    assert refusal(north.post("hit")) == (409, "not_your_turn")
    assert table.state["seconds_left"] == 30


def test_a_timeout_shows_until_the_player_acts(open_table, clock):
    table = open_table("10 " * 8)
    north, east, south = table.seat(3)
    south.do("sit-out")
    north.bet()
    assert of_players(table.state, "timed_out") == [False, False, False]
    clock.wait(30)
    assert of_players(table.state, "timed_out") == [False, True, False]
    clock.wait(30)
    assert of_players(table.state, "timed_out") == [True, True, False]
    assert of_players(east.do("sit-out")["table"], "timed_out") == [True, False, False]
