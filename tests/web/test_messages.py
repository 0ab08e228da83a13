"""A message is true, and goes when its cause does."""

import re

import httpx
from playwright.sync_api import expect

from tests.processes import server
from tests.web.pages import (
    HOST_NAME,
    assert_accessible,
    at_rest,
    button,
    cards_in,
    choose,
    deal,
    named,
    open_table,
    play,
    player_of,
    seat_bot,
    set_options,
    sit,
    submit,
)


def lose_reply(route):
    route.fetch()
    route.abort()


def test_a_move_whose_reply_is_lost_is_made_once_with_no_error(visit, api):
    game = visit(errors_expected=True)
    deal(game, "Lab", "2 3 4")
    table = sit(visit(f"/table?id={open_table(api, '2 3 4', 'lab')}", errors_expected=True), "Ann")
    play(table, "bet")
    for page, place in ((game, "#hands"), (table, ".mine")):
        page.route("**/hit", lose_reply, times=1)
        play(page, "hit")
        expect(cards_in(page, place)).to_have_count(2)
        assert page.locator("#message").text_content() == ""


def test_a_server_that_answers_again_is_no_longer_called_unreachable(visit):
    page = visit(errors_expected=True)
    deal(page, "Casino", "A 9 K 8")  # a finished game, which the page does not poll
    page.context.set_offline(True)
    play(page, "deal")
    expect(page.locator("#message")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#message")).to_be_empty()


def test_an_error_without_a_detail_still_says_something(visit):
    page = visit(errors_expected=True)
    deal(page, "Lab", "2 3")
    for status, body in ((500, "{}"), (502, "<h1>Bad Gateway</h1>"), (503, '{"detail": ""}')):
        page.route("**/hit", lambda route, _, s=status, b=body: route.fulfill(status=s, body=b))
        play(page, "hit")
        expect(page.get_by_role("alert")).to_contain_text(f"The server answered {status}")


def test_after_a_restart_neither_page_blames_expiry_or_the_link(visit):
    with server() as service:
        page = visit(url=service.url, errors_expected=True)
        deal(page, "Lab", "2 3")
        opened = service.post_alone("/tables", timeout=30).json()
        table = visit(f"/table?id={opened['id']}", url=service.url, errors_expected=True)
        expect(table.locator("#banner")).to_have_text("Take a seat")
        service.kill()
        play(page, "hit")
        expect(page.get_by_role("alert")).to_have_text(
            "The server cannot be reached. Try again in a moment."
        )
        service.start()
        for each, thing in ((page, "game"), (table, "table")):
            expect(each.locator("#why")).to_have_text(
                f"The server was restarted, or the {thing} was left too long."
            )
        play(page, "deal")
        expect(page.locator("#banner")).to_have_text("Your move")
        expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()


def test_a_full_table_is_not_called_full_once_a_seat_is_free(visit, api):
    table = open_table(api, seats=1)
    bot = seat_bot(api, table)
    page = visit(f"/table?id={table}", errors_expected=True)
    named(page, "Sit down").click()
    expect(page.locator("#message")).to_contain_text("seat")
    api.delete(bot)
    expect(page.locator("#message")).to_be_empty()
    expect(page.locator("#join-note")).to_contain_text("Sit down with")


def test_options_are_not_called_unusable_once_they_are_changed(visit):
    page = visit(errors_expected=True)
    set_options(page, surrender="Late")
    submit(page)
    expect(page.locator("#message")).to_contain_text("These options cannot be used")
    page.locator("#surrender").select_option(label="Never")
    expect(page.locator("#message")).to_be_empty()


def test_the_chart_follows_a_changed_rule(visit):
    page = visit(errors_expected=True)
    deal(page, "Casino", "2 3", decks="Endless")
    page.get_by_text("Best chart").click()
    expect(page.locator("#chart")).to_contain_text("the house edge is")
    set_options(page, blackjack_pays="2:1")
    expect(page.locator("#chart")).to_contain_text("you are ahead")
    expect(page.locator("#chart-pending")).to_be_visible()
    set_options(page, aces="Always 1")
    expect(page.locator("#chart")).to_contain_text("These rules have no chart")


def test_a_dealer_who_drew_nothing_is_not_said_to_have_0(visit, api):
    table = open_table(api, "10 10 10", "lab")
    page = sit(visit(f"/table?id={table}"), "Ann")
    play(page, "bet", "hit", "hit")
    expect(page.locator("#last-round .aside")).to_have_text("The dealer did not need to draw.")


def test_a_mistyped_address_gets_a_page_in_a_browser_and_json_elsewhere(visit, live):
    for path, status in (("/tabel?id=1", 404), ("/a/b/c/d", 404), ("/tables?id=1", 405)):
        page = visit(path, errors_expected=True)
        expect(page.get_by_text("There is no page at this address")).to_be_visible()
        reply = httpx.get(live.url + path, headers={"Accept": "text/html, */*"}, trust_env=False)
        assert reply.json()["status"] == status
    assert_accessible(page)
    page.get_by_role("link", name="Play a game").click()
    expect(cards_in(page, "#hands")).to_have_count(1)


def test_a_slash_before_the_id_keeps_it(visit, api):
    page = visit(f"/table/?id={open_table(api)}")
    expect(page.locator("#banner")).to_have_text("Take a seat")


def test_only_a_loopback_invitation_says_that_it_works_on_this_computer_alone(visit, api, live):
    path = f"/table?id={open_table(api)}"
    expect(visit(path).locator("#invite")).to_have_text("Works only on this computer")
    page = visit(path, url=f"http://{HOST_NAME}:{live.port}")
    expect(page.locator("#link")).to_contain_text(HOST_NAME)
    expect(page.locator("#invite")).to_have_text("Invite others")


def test_a_link_to_no_table_says_so(visit):
    page = visit("/table?id=nothing", errors_expected=True)
    expect(page.locator("#why")).to_contain_text("Check that you have the whole link")
    page.goto(page.url.partition("?")[0])
    expect(page.locator("#banner")).to_have_text("There is no table at this link")
    page.get_by_role("link", name="Go to the first page").click()
    expect(cards_in(page, "#hands")).to_have_count(1)


def test_split_hands_that_bust_are_not_said_to_lose_to_the_dealer(visit):
    page = visit()
    for moves, why in (
        (("hit", "hit"), "Both of your hands went bust."),
        (("hit", "stand"), "Hand 1 went bust. The dealer has 21."),
    ):
        deal(page, "Casino", "8 6 8 10 7 K 7 5" if "stand" in moves else "8 6 8 10 7 K 7 K")
        play(page, "split", *moves)
        expect(page.locator("#why")).to_have_text(why)


def test_every_form_reads_a_number_as_the_page_writes_it(visit, api):
    page = visit()
    set_options(page)
    page.get_by_label("Most chips to bring").fill("5,000")
    page.get_by_label("Cut card").fill("57%")
    named(page, "Open a table with these options").click()
    page.locator("#buy-in").fill("4 000")
    sit(page, "Ann")
    named(page, "Add chips").click()
    page.locator("#top-up-amount").fill("1,000")
    page.keyboard.press("Enter")
    expect(page.locator(".mine .chips")).to_have_text("5,000 chips")
    assert api.get(f"/tables/{page.url.partition('=')[2]}").json()["penetration"] == 0.57


def test_a_refusal_is_in_the_forms_words(visit, api):
    page = visit(errors_expected=True)
    set_options(page, "2 " * 417)
    page.get_by_label("Most chips to bring").fill("lots")
    page.get_by_label("Cut card").fill("95%")
    named(page, "Open a table with these options").click()
    expect(page.locator("#cards-fault")).to_have_text("There are too many: the most is 416.")
    expect(page.locator("#max_buy_in-fault")).to_have_text(
        '"lots" is not a whole number from 1 to 1,000,000,000.'
    )
    expect(page.locator("#penetration-fault")).to_contain_text("from 0% to 90%")
    page = visit(f"/table?id={open_table(api)}", errors_expected=True)
    page.locator("#buy-in").fill("9000")
    named(page, "Sit down").click()
    expect(page.locator("#message")).to_have_text(re.compile("^9000 is not a number of chips"))


def test_a_full_table_offers_another_like_it(visit, api):
    table = open_table(api, seats=1, min_bet=25, rules={"decks": 2})
    seat_bot(api, table)
    page = visit(f"/table?id={table}", screen="small")
    expect(page.locator("#joining button:not(.quiet):visible")).to_have_text(
        ["Open another table like this"]
    )
    named(page, "Open another table like this").tap()
    expect(page.locator("#join-note")).to_contain_text("Sit down with 25 to")
    expect(page.locator("#shoe-words")).to_have_text("Shoe 1 · 104 unseen")
    assert table not in page.url


def test_what_could_not_be_loaded_comes_by_itself_once_the_server_is_back(visit):
    page = visit(errors_expected=True)
    deal(page, "Lab", "2 3")
    page.context.set_offline(True)
    page.get_by_label("Hints").check()
    page.get_by_text("Best chart").click()
    for place in ("#hint", "#grid"):
        expect(page.locator(place)).to_contain_text("The server cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#hint")).to_contain_text("Best: hit.")
    expect(page.locator("#grid")).to_contain_text("the house edge is")


def test_a_presets_undo_goes_when_the_player_plays_on(visit):
    page = visit()
    deal(page, "Casino", "A,9,K,8")
    submit(page, named(page, "Lab"))
    expect(named(page, "Undo")).to_be_visible()
    at_rest(page)
    submit(page)
    expect(named(page, "Undo")).to_be_hidden()


def test_a_dialog_does_not_outlive_its_table_or_its_seat(visit, api):
    page = sit(visit(f"/table?id={open_table(api, max_buy_in=2000)}", errors_expected=True), "Ann")
    named(page, "Leave").click()
    api.delete(player_of(page))
    expect(page.locator("dialog[open]")).to_have_count(0)

    at_rest(sit(page, "Bob"))
    named(page, "Add chips").click()
    page.route("**/tables/**", lambda r: r.fulfill(status=404, json={"code": "table_not_found"}))
    page.evaluate("dispatchEvent(new Event('offline'))")  # which ends the stream
    expect(page.locator("#banner")).to_have_text("This table is gone")
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_casino_options_on_the_lab_game_bring_a_suggestion_of_the_preset(visit):
    page = visit()
    choose(page, "Lab")
    set_options(page, ties="Dealer wins")
    expect(page.locator("#suggestion")).to_be_empty()
    set_options(page, "8 6 8 10", decks="2", deal="Two cards each")
    expect(page.locator("#suggestion")).to_contain_text("with no double or split")
    named(page, "Start from the Casino preset").click()
    expect(page.locator("#suggestion")).to_be_empty()
    rules = submit(page)["rules"]
    assert (rules["decks"], rules["ties"]) == (2, "dealer")
    expect(button(page, "split")).to_be_enabled()
