"""Buy-ins, rebuys, and moves that a player lacks the chips for."""

from playwright.sync_api import expect

from tests.web.pages import (
    assert_accessible,
    at_rest,
    button,
    named,
    open_table,
    play,
    player_of,
    seat_bot,
    sit,
)


def test_a_player_brings_chips_and_tops_up_within_the_tables_range(visit, api):
    page = visit(f"/table?id={open_table(api, max_buy_in=2000)}", errors_expected=True)
    expect(page.locator("#join-note")).to_contain_text("10 to 2,000 free chips")
    page.locator("#buy-in").fill("5000")
    named(page, "Sit down").click()
    expect(page.locator("#message")).to_contain_text("10 to 2000")
    page.locator("#buy-in").fill("1,500")
    at_rest(page)
    sit(page, "Ann")
    expect(page.locator(".mine .chips")).to_have_text("1,500 chips")

    named(page, "Add chips").click()
    expect(page.get_by_label("Chips to add, up to 500")).to_have_value("500")
    assert_accessible(page)
    named(page, "Add").click()
    expect(page.locator(".mine .chips")).to_have_text("2,000 chips")
    named(page, "Add chips").click(force=True)
    expect(page.locator("#notice")).to_contain_text("allows a top-up to 2,000 chips")


def test_a_broke_player_can_rebuy_while_others_play(visit, api):
    table = open_table(api, "10 10 9 10  10 10 9 10", buy_in=10)
    page = sit(visit(f"/table?id={table}", screen="small"), "Ann")
    play(page, "bet", "stand")
    expect(page.locator("#why")).to_have_text(
        "The dealer's 20 beats your 19. You need a rebuy to bet again."
    )
    api.post(f"{seat_bot(api, table, 'Bot')}/bet", json={"amount": 10})
    expect(page.locator("#banner")).to_have_text("Bot is playing")
    named(page, "Rebuy 10").dblclick()
    expect(page.locator(".mine .chips")).to_have_text("10 chips")
    expect(button(page, "bet")).to_be_enabled()
    assert api.get(player_of(page)).json()["table"]["players"][0]["bought_in"] == 20


def test_the_plot_does_not_take_a_rebuy_for_winnings(visit, api):
    page = sit(visit(f"/table?id={open_table(api, '10 10 9 10  10 9 10 9', buy_in=10)}"), "Ann")
    play(page, "bet", "stand")
    named(page, "Rebuy 10").click()
    play(page, "bet", "stand")
    expect(page.locator("figcaption")).to_have_text("20 chips (0 on 20 bought) after 2 rounds")


def test_a_move_that_takes_more_chips_says_so(visit, api):
    page = sit(visit(f"/table?id={open_table(api, '8 A 8 6', buy_in=10)}"), "Ann")
    play(page, "bet")
    expect(page.locator("#why")).to_have_text("Insure takes more chips than you have.")
    expect(button(page, "insure")).to_be_visible()
    expect(button(page, "insure")).to_be_disabled()
    play(page, "decline-insurance")
    expect(page.locator("#why")).to_have_text("Double and Split take more chips than you have.")
    page.keyboard.press("p")
    expect(page.locator("#notice")).to_have_text("“Split” takes more chips than you have.")


def test_the_stake_counts_every_hand_and_a_hint_says_that_it_does_too(visit, api):
    table = open_table(api, "8 6 8 10  8 8 3 10 2")
    page = sit(visit(f"/table?id={table}", errors_expected=True), "Ann")
    play(page, "bet", "split", "split", "split", "double")
    expect(page.locator(".mine .stake")).to_have_text("bet 50")
    page.get_by_label("Hints").check()
    expect(page.locator("#hint")).to_contain_text("for all 4 hands together")


def test_chips_tapped_while_others_play_are_kept_as_the_dealer_draws(visit, api):
    table = open_table(api, "10 2 10 3 4 5 K")
    bot = seat_bot(api, table)
    api.post(f"{bot}/bet", json={"amount": 10})
    page = sit(visit(f"/table?id={table}", reduced_motion="no-preference"), "Ann")
    for chip in (100, 100):
        named(page, f"Add {chip}").click()
    api.post(f"{bot}/stand")
    expect(page.locator("#banner")).to_have_text("The dealer's turn")
    named(page, "Add 50").click()
    expect(page.locator("#last-round")).to_be_visible()
    expect(button(page, "bet")).to_contain_text("Bet 250")


def test_the_plot_ends_at_the_chips_that_a_rebuy_brought(visit, api):
    page = sit(visit(f"/table?id={open_table(api, '10 10 9 10', buy_in=10)}"), "Ann")
    play(page, "bet", "stand")
    named(page, "Rebuy 10").click()
    expect(page.locator("figcaption")).to_have_text("10 chips (−10 on 20 bought) after 1 round")
