"""Sitting down, coming back, and losing a seat."""

import json

from playwright.sync_api import expect

from tests.web.pages import (
    another_tab,
    answered,
    assert_accessible,
    at_rest,
    named,
    open_table,
    play,
    player_of,
    seat_bot,
    sit,
)


def test_every_seat_is_kept_and_named_on_its_button(visit, api, live):
    first_table, second_table = open_table(api, "10 10 10 9"), open_table(api)
    ann = sit(visit(f"/table?id={first_table}"), "Ann")
    play(ann, "bet", "stand")
    expect(ann.locator(".mine .chips")).to_have_text("1,010 chips")
    bob = sit(another_tab(ann), "Bob")
    bob.goto(f"{live.url}/table?id={second_table}")
    sit(bob, "Cy")
    ann.close()

    page = another_tab(bob, live.url)
    expect(page.locator("#your-seats a")).to_have_count(3)
    page.get_by_role("link", name="Ann, with 1,010 chips").click()
    expect(page.locator("#returns button")).to_have_text(["Return as Ann", "Return as Bob"])
    expect(page.locator("#joining button:not(.quiet):visible")).to_have_count(
        2
    )  # a new seat is not gold
    expect(named(page, "Add a player")).to_be_visible()
    assert_accessible(page)
    named(page, "Return as Ann").click()
    expect(page.locator(".mine .plate")).to_have_text("Ann (you)1,010 chips")
    expect(page.locator("#plot")).to_contain_text("(+10) after 1 round")


def test_the_seat_that_the_last_release_saved_can_be_returned_to(visit, api):
    table = open_table(api, "10 10 9 10")
    player = seat_bot(api, table, "Ann").removeprefix("/players/")
    api.post(f"/players/{player}/bet", json={"amount": 10})
    api.post(f"/players/{player}/stand")
    seat = {"id": player, "number": 1, "name": "Ann", "since": 0, "lastBet": 25, "joinKey": "k"}
    saved = {"tableId": table, "seat": seat | {"chipsAfter": [[1, 990]]}, "name": "Ann"}
    page = visit(f"/table?id={table}")
    page.evaluate("(saved) => localStorage.setItem('blackjack-seat', saved)", json.dumps(saved))
    page.reload()
    named(page, "Return as Ann").click()
    expect(page.locator("[name=bet]")).to_contain_text("Bet 25")
    expect(page.locator("#plot")).to_contain_text("990 chips (−10)")


def test_a_join_whose_reply_is_lost_takes_one_seat(visit, api):
    table = open_table(api)
    page = visit(f"/table?id={table}", errors_expected=True)
    page.route("**/players", lambda route: (route.fetch(), route.abort()), times=1)
    sit(page, "Ann")
    assert len(api.get(f"/tables/{table}").json()["players"]) == 1


def test_a_name_may_have_32_characters_and_a_longer_one_is_refused_as_text(visit, api):
    page = visit(f"/table?id={open_table(api)}", errors_expected=True)
    name = "<img src=x onerror=alert(123456)>"
    page.get_by_label("Your name").fill(name)
    named(page, "Sit down").click()
    expect(page.locator("#message")).to_contain_text(f'"{name}" is not text of 1 to 32')
    expect(page.locator("img")).to_have_count(0)
    page.get_by_label("Your name").fill("")
    expect(page.locator("#message")).to_be_empty()
    at_rest(page)
    sit(page, "W" * 32)


def test_sitting_out_and_leaving(visit, api):
    page = sit(visit(f"/table?id={open_table(api)}", errors_expected=True), "Ann")
    named(page, "Sit out").click()
    expect(page.locator("#banner")).to_have_text("You are sitting out")
    expect(page.locator("#timed-out")).to_be_empty()
    answered(page)
    named(page, "Leave").click()
    page.get_by_role("alertdialog").get_by_role("button", name="Leave").click()
    expect(page.locator(".seat:not(.empty)")).to_have_count(0)
    answered(page)
    expect(page.locator("#join-note")).to_contain_text("You are watching")
    expect(page.locator("#returns")).to_be_empty()


def test_a_lost_seat_leaves_its_reason_until_the_player_sits_again(visit, api):
    table = open_table(api)
    page = sit(visit(f"/table?id={table}", errors_expected=True), "Bob")
    api.delete(player_of(page))
    seat_bot(api, table, "Bob")
    for _ in range(2):
        expect(page.locator("#join-note")).to_contain_text("Bob has left this table")
        expect(page.locator(".mine")).to_have_count(0)
        page.reload()

    player = player_of(sit(page, "Cy"))
    later = another_tab(page, "about:blank")
    link = page.url
    page.close()
    api.delete(player)
    later.goto(link)
    expect(later.locator("#join-note")).to_contain_text("Cy has left this table")


def test_a_timeout_leaves_its_reason_and_the_clocks_move_is_no_mistake(visit, api):
    table = open_table(api, "2 6 3 10 2 2", turn_seconds=1)
    page = sit(visit(f"/table?id={table}"), "Ann")
    play(page, "bet", "hit")
    seat_bot(api, table)  # a second player starts the clock
    for _ in range(2):
        expect(page.locator("#timed-out")).to_contain_text("so the clock finished your hand")
        expect(page.locator("#review td:nth-child(2)")).to_have_text(["Hit", "Stand by the clock"])
        expect(page.locator("#review .mistake, #mistakes button")).to_have_count(0)
        page.reload()
    named(page, "Sit out").click(force=True)
    expect(page.locator("#banner")).to_contain_text("You lose")
    expect(page.locator("#timed-out")).to_be_empty()
