"""However a seat ends, its chips can be collected, and always as the same number."""

import pytest

from tests.play.tables.seats import Guest, expect, of_players, refusal

BOTH_WIN = "10 10 10 10 10 8"


def test_it_ends_the_seat_and_answers_the_same_again(open_table):
    table = open_table("A 9 K 9")
    north = table.join()
    north.bet(15)
    assert north.cash_out() == north.cash_out() == (1022.5, True)
    assert table.state["players"] == []


def test_if_match_counts_only_while_the_seat_lasts(open_table):
    north = open_table().join()
    north.do("sit-out")
    assert refusal(north.post("cash-out", version=0)) == (412, "stale_version")
    assert north.cash_out(version=1) == north.cash_out(version=99) == (1000, True)


def test_a_waiting_bet_is_taken_back(open_table):
    north, _ = open_table().seat(2)
    north.bet(100)
    assert north.cash_out() == (1000, True)


@pytest.mark.parametrize("leave", [Guest.leave, Guest.cash_out])
def test_a_stake_in_play_is_left_out_until_it_is_settled(open_table, leave):
    table = open_table(BOTH_WIN)
    north, east = table.deal(100, 10)
    leave(north)
    assert north.cash_out() == (900, False)
    east.do("stand")
    newcomer = table.join(buy_in=50)
    assert newcomer.seat == north.seat
    assert (north.cash_out(), newcomer.cash_out()) == ((1100, True), (50, True))


def test_the_clock_settles_the_box_of_a_player_who_only_asks_again(open_table, clock):
    north, _ = open_table(BOTH_WIN).deal(100, 10)
    assert north.cash_out() == (900, False)
    clock.wait(31)
    assert north.cash_out() == (1100, True)


def test_alone_a_hand_in_play_stands_and_is_paid_at_once(open_table):
    (north,) = open_table("10 10 10 8").deal(100)
    assert north.cash_out() == (1100, True)


def test_a_player_whose_idle_seat_was_taken_is_told_so_and_keeps_the_chips(open_table, clock):
    table = open_table("A 9 K 9", seats=1)
    north = table.join()
    north.bet(100)
    clock.wait(601)
    table.join()
    for refused in north.post("bet", {"amount": 10}), north.http.get(north.path):
        assert refusal(refused) == (404, "player_not_found")
        assert "newcomer took your seat" in refused.json()["detail"]
        assert "/cash-out" in refused.json()["detail"]
    assert north.cash_out() == (1150, True)
    assert of_players(table.state, "chips") == [1000]


def test_a_player_who_left_is_told_so_and_a_stranger_is_told_nothing(open_table, house):
    table = open_table()
    north = table.join()
    north.leave()
    assert "You left the table" in expect(404, house.delete(north.path))["detail"]
    for stranger in f"{table.id}.guess", f"{table.id}.", table.id, "nothing":
        assert "cash-out" not in expect(404, house.post(f"/players/{stranger}/cash-out"))["detail"]


def test_a_table_forgets_collected_chips_first_and_a_displaced_players_last(open_table, clock):
    table = open_table(seats=1)
    displaced = table.join()
    clock.wait(601)
    guests = []
    for number in range(101):
        guests.append(table.join())
        (guests[-1].cash_out if number == 50 else guests[-1].leave)()
    forgotten = [n for n, guest in enumerate(guests) if guest.post("cash-out").status_code == 404]
    assert (forgotten, displaced.cash_out()) == ([0, 50], (1000, True))


def test_a_retry_is_answered_at_a_table_whose_other_departures_are_all_uncollected(open_table):
    table = open_table()
    first = table.join(buy_in=321)
    first.leave()
    for _ in range(99):
        table.join().leave()
    assert first.cash_out() == (321, True)
    for _ in range(7):
        table.join().leave()
    assert first.cash_out() == (321, True)
