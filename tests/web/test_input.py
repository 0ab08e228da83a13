"""Presses go where they are meant, once; and the page keeps up with what happens elsewhere."""

from playwright.sync_api import expect

from tests.processes import server
from tests.web.pages import (
    answered,
    assert_in_view,
    at_rest,
    button,
    cards_in,
    deal,
    hold_back,
    named,
    on_every_screen,
    places_of_buttons,
    play,
    submit,
)


def history(api, game):
    return api.get(f"/games/{game['id']}").json()["history"]


def stop_time(page):
    """So that two presses are always close together, however busy the machine."""
    at_rest(page)
    page.clock.install(time=0)
    page.clock.pause_at(3600)


@on_every_screen
def test_buttons_keep_their_places_and_stay_on_the_screen(visit, screen):
    page = visit(screen=screen, errors_expected=True)  # a hint may be refused for coming too late
    deal(page, "Casino", "8,A,8,9,8,8,2,2,3,10,10,10", surrender="Late")
    places = places_of_buttons(page)
    assert len(places) == 6
    page.get_by_label("Hints").check()
    for move in ["decline-insurance", *["split"] * 3, "hit", "hit", *["stand"] * 4]:
        assert_in_view(page, "#controls button, .card")
        play(page, move)
        assert places_of_buttons(page) == places
    expect(page.locator("#hands .hand")).to_have_count(4)
    expect(button(page, "deal")).to_be_enabled()
    assert places_of_buttons(page) == places


def test_by_keyboard_alone(visit):
    page = visit()
    deal(page, "Lab", "2 A 7 10 9")
    named(page, "Deal with these options").press("Enter")
    expect(button(page, "hit")).to_be_focused()
    for key, following in (("Enter", "ace-1"), ("e", "hit")):
        at_rest(page)
        page.keyboard.press(key)
        expect(button(page, following)).to_be_focused()
    at_rest(page)
    page.locator("#seed").press("s")  # typing is no shortcut
    button(page, "hit").press("H")
    expect(cards_in(page, "#hands")).to_have_count(3)
    answered(page)
    page.keyboard.press("s")
    expect(button(page, "deal")).to_be_focused()
    answered(page)
    page.keyboard.press("n")
    expect(cards_in(page, "#hands")).to_have_count(1)
    expect(page.locator("#score")).to_contain_text("Won 1")


def test_a_second_press_is_a_slip_and_says_so(visit, api):
    page = visit()
    game = deal(page, "Lab", "2 3 4 5 10 10")
    stop_time(page)
    hit = button(page, "hit")
    twice = [
        lambda: hit.click(force=True),
        lambda: page.keyboard.press("h"),
        lambda: page.keyboard.press("Enter"),  # on Stand, and then on New game
    ]
    for press in twice:
        if press is twice[-1]:
            button(page, "stand").focus()
        for _ in range(2):
            press()
            answered(page)
        expect(page.locator("#notice")).to_have_text("Pressed twice, and counted once.")
        page.clock.run_for(3500)
        expect(page.locator("#notice")).to_be_empty()
    assert history(api, game) == ["hit", "hit", "stand"]
    expect(cards_in(page, "#hands")).to_have_count(3)


def test_a_deal_pressed_twice_deals_once(visit):
    page = visit()
    deal(page, "Casino", "A,9,K,8")  # over at once, so New game is open again
    stop_time(page)
    deals = page.locator("#requests code", has_text='"cards"')
    for key, dealt in (("n", 2), ("Enter", 3)):
        if key == "Enter":
            page.locator("#cards").focus()  # the first Enter hands the focus to New game
        for _ in range(2):
            page.keyboard.press(key)
            answered(page)
        expect(page.locator("#notice")).to_contain_text("Pressed twice")
        expect(deals).to_have_count(dealt)
        page.clock.run_for(3500)


def test_space_after_a_click_presses_nothing(visit, api):
    page = visit()
    game = deal(page, "Lab", "2 3 4 5")
    page.keyboard.press("Space")
    play(page, "hit")
    at_rest(page)
    page.keyboard.press("Space")
    play(page, "stand")
    assert history(api, game) == ["hit", "stand"]


def test_keys_go_by_their_place_on_a_layout_without_latin_letters(visit, api):
    page = visit()
    game = deal(page, "Lab", "2 A 4")
    keyboard = page.context.new_cdp_session(page)
    # Russian; French, whose digits need Shift; then Dvorak, whose letters count as written.
    for key, code in (("р", "KeyH"), ("&", "Digit1"), ("o", "KeyS"), ("h", "KeyJ"), ("ы", "KeyS")):
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
        at_rest(page)
    assert history(api, game) == ["hit", "ace-1", "hit", "stand"]


def test_a_slow_link_shows_what_is_under_way_and_drops_no_press_silently(visit):
    page = visit()
    deal(page, "Lab", "2 3 4")
    release = hold_back(page, "**/advice")
    page.get_by_label("Hints").check()
    expect(page.locator("#hint")).to_have_text("Working out the hint…")
    release()
    expect(page.locator("#hint")).to_contain_text("Best: hit.")

    release = hold_back(page, "**/hit")
    button(page, "hit").click()
    expect(page.get_by_text("Waiting for the server…")).to_be_visible()
    for press in (button(page, "stand"), named(page, "Open a table")):
        press.click(force=True)
        expect(page.locator("#notice")).to_contain_text("that press was not sent")
    assert release() == 1
    expect(cards_in(page, "#hands")).to_have_count(2)
    expect(page.get_by_text("Waiting for the server…")).to_be_hidden()


def test_a_move_against_a_game_that_has_moved_on_is_not_played(visit, api):
    page = visit(errors_expected=True)
    game = deal(page, "Lab", "2 3 4")
    release = hold_back(page, "**/stand")
    button(page, "stand").click()
    api.post(f"/games/{game['id']}/hit")
    release()
    expect(cards_in(page, "#hands")).to_have_count(2)
    expect(page.locator("#notice")).to_contain_text("had moved on")
    assert history(api, game) == ["hit"]


def test_a_game_that_ends_elsewhere_stops_asking_for_a_move(visit, api):
    page = visit(errors_expected=True, before=lambda page: page.clock.install())
    game = deal(page, "Lab", "2 10 10")
    for method, action, banner in (("POST", "/stand", "You lose"), ("DELETE", "", "has expired")):
        api.request(method, f"/games/{game['id']}{action}")
        page.clock.run_for(4000)
        expect(page.locator("#banner")).to_contain_text(banner)
        expect(button(page, "hit")).to_be_disabled()
        game = submit(page, button(page, "deal"))


def test_an_error_without_a_detail_still_says_something(visit):
    page = visit(errors_expected=True)
    deal(page, "Lab", "2 3")
    for status, body in ((500, "{}"), (502, "<h1>Bad Gateway</h1>"), (503, '{"detail": ""}')):
        page.route("**/hit", lambda route, _, s=status, b=body: route.fulfill(status=s, body=b))
        play(page, "hit")
        expect(page.get_by_role("alert")).to_contain_text(f"The server answered {status}")


def test_a_lost_server_and_the_game_that_it_forgot_get_plain_messages(visit):
    with server() as service:
        page = visit(url=service.url, errors_expected=True)
        deal(page, "Lab", "2 3")
        service.kill()
        play(page, "hit")
        expect(page.get_by_role("alert")).to_have_text(
            "The server cannot be reached. Try again in a moment."
        )
        service.start()
        page.keyboard.press("s")
        expect(page.locator("#banner")).to_have_text("That game has expired")
        play(page, "deal")
        expect(page.locator("#banner")).to_have_text("Your move")
        expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()
