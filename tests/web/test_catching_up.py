"""Who a player is, and what happened while they were not looking, come from the service."""

import re

import httpx
from playwright.sync_api import expect

from blackjack_service.rules.table.play import IDLE_SECONDS
from tests.web.pages import another_tab, named, open_table, play, player_of, seat_bot, sit

WIN, LOSS = "10 10 10 9 ", "9 10 9 10 "


def play_round(api, player, amount=10):
    api.post(f"{player}/bet", json={"amount": amount})
    api.post(f"{player}/stand")


def test_a_stranger_in_an_idle_seat_is_not_taken_for_the_player(visit, server_with_clock):
    url, clock = server_with_clock
    with httpx.Client(base_url=url, trust_env=False) as api:
        table = open_table(api, LOSS, seats=1)
        page = visit(f"/table?id={table}", url=url, errors_expected=True)
        named(page, "Sit down").click()
        expect(page.locator(".mine")).to_be_visible()
        clock.wait(IDLE_SECONDS + 1)
        play_round(api, seat_bot(api, table), 100)
        expect(page.locator("#last-round td")).to_have_text(["Seat 1", "18", "100", "−100"])
        expect(page.locator("#join-note")).to_contain_text("so a newcomer took the seat")
        expect(page.locator(".mine")).to_have_count(0)
        expect(page.locator("#banner")).to_have_text("The players are betting")


def test_a_newcomer_with_the_last_players_name_is_not_given_their_cards(visit, api):
    table = open_table(api, LOSS)
    first = seat_bot(api, table, "Ann")
    play_round(api, first)
    api.delete(first)
    api.post(f"{seat_bot(api, table, 'Ann')}/sit-out")
    page = visit(f"/table?id={table}")
    expect(page.locator(".seat:not(.empty) .state")).to_have_text("sits out")
    expect(page.locator(".seat .card")).to_have_count(0)


def test_a_player_who_returns_rounds_later_learns_what_became_of_their_bet(
    visit, server_with_clock
):
    url, clock = server_with_clock
    with httpx.Client(base_url=url, trust_env=False) as api:
        table = open_table(api, WIN + LOSS * 3)
        page = sit(visit(f"/table?id={table}", url=url), "Ann")
        for chip, moves in ((100, ("bet", "stand")), (500, ("bet",))):
            named(page, f"Add {chip}").click()
            play(page, *moves)
        later, link = another_tab(page, "about:blank"), page.url
        page.close()
        bot = seat_bot(api, table)  # a second player starts the clock
        clock.wait(600)
        for _ in range(2):
            play_round(api, bot)

    later.goto(link)
    named(later, "Return as Ann").click()
    expect(later.locator("#why")).to_have_text("In your last hand, in round 2, you lost 500 chips.")
    expect(later.locator("#timed-out")).to_contain_text("the clock finished your hand")
    expect(later.locator("figcaption")).to_have_text("600 chips (−400) after 2 rounds")
    expect(later.locator("#review-title")).to_have_text("Review of round 2")
    expect(later.locator("#review td:nth-child(2)")).to_have_text(["Stand by the clock"])


def test_rounds_played_in_another_tab_stay_in_the_plot(visit, api):
    # Each round has a shoe of its own, so the service soon forgets them.
    first = sit(visit(f"/table?id={open_table(api, seed=1, penetration=0)}"), "Ann")
    link, second = first.url, another_tab(first)
    first.goto("about:blank")
    named(second, "Return as Ann").click()
    expect(second.locator(".mine")).to_be_visible()
    player = player_of(second)
    for rounds in range(1, 7):
        with second.expect_response("**/rounds?*"):
            state = api.post(f"{player}/bet", json={"amount": 10}).json()
            while state["table"]["round"]:
                move = "stand" if "stand" in state["actions"] else "decline-insurance"
                state = api.post(f"{player}/{move}").json()
        expect(second.locator("figcaption")).to_contain_text(f"after {rounds} round")
    second.close()
    first.goto(link)
    seven_points = re.compile(r"^(\S+ ){6}\S+$")
    expect(first.locator("#plot polyline")).to_have_attribute("points", seven_points)
    expect(first.locator("figcaption")).to_contain_text("after 6 rounds")


def test_a_latecomer_has_a_whole_turn_to_bet(visit, server_with_clock):
    url, clock = server_with_clock
    with httpx.Client(base_url=url, trust_env=False) as api:
        table = open_table(api)
        early, _ = seat_bot(api, table), seat_bot(api, table)
        api.post(f"{early}/bet", json={"amount": 10})
    clock.wait(596)
    page = sit(visit(f"/table?id={table}", url=url, errors_expected=True), "Ann")
    assert int(page.locator("#seconds").text_content()) > 500
