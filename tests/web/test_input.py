"""Presses go where they are meant, once; and the page keeps up with what happens elsewhere."""

from playwright.sync_api import Locator, expect

from tests.web.pages import (
    SCREENS,
    another_tab,
    answered,
    at_rest,
    button,
    cards_in,
    centre_of,
    deal,
    hold_back,
    named,
    open_table,
    play,
    player_of,
    seat_bot,
    sit,
    stop_time,
    submit,
)


def history(api, game):
    return api.get(f"/games/{game['id']}").json()["history"]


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


def test_a_double_press_counts_once_and_says_so(visit, api):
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
    at_rest(page)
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
    for method, action, banner in (("POST", "/stand", "You lose"), ("DELETE", "", "is gone")):
        api.request(method, f"/games/{game['id']}{action}")
        page.clock.run_for(4000)
        expect(page.locator("#banner")).to_contain_text(banner)
        expect(button(page, "hit")).to_be_disabled()
        game = submit(page, button(page, "deal"))


def test_a_double_click_with_a_long_gap_draws_one_card(visit, api):
    page = visit()
    game = deal(page, "Lab", "2 3 4 5")
    stop_time(page)
    for _ in range(2):
        page.mouse.click(*centre_of(button(page, "hit")))
        answered(page)
        page.clock.run_for(500)
    assert history(api, game) == ["hit"]


def double_tap(page, first, second):
    """Tap `first`, and then `second`, which the page is made to put in the same place."""
    stop_time(page)
    x, y = centre_of(first)
    page.touchscreen.tap(x, y)
    expect(second).to_be_enabled()
    second_x, second_y = centre_of(second)
    second.evaluate("(each, by) => each.style.translate = by", f"{x - second_x}px {y - second_y}px")
    page.clock.run_for(300)
    page.touchscreen.tap(x, y)
    expect(page.locator("#notice")).to_contain_text("began before the button was there")
    page.clock.resume()
    return x, y


def test_a_double_tap_does_not_land_on_what_its_first_half_brings_up(visit, api):
    table = open_table(api, "10 6 10 10", buy_in=1000)
    page = visit(f"/table?id={table}", screen="small")
    page.get_by_label("Your name").fill("Ann")
    place = double_tap(page, named(page, "Sit down"), named(page, "Add 500"))
    expect(button(page, "bet")).to_contain_text("Bet 10")
    at_rest(page)
    page.touchscreen.tap(*place)  # a new press
    expect(button(page, "bet")).to_contain_text("Bet 500")
    named(page, "Clear").tap()
    play(page, "bet")

    page = another_tab(page)
    expect(named(page, "Return as Ann")).to_be_visible()
    double_tap(page, named(page, "Return as Ann"), button(page, "double"))
    assert api.get(f"/tables/{table}").json()["round"]["boxes"][0]["history"] == []


def test_a_press_that_began_before_the_players_turn_makes_no_move(visit, api):
    table = open_table(api, "10 5 6 10 5 10")
    bot = seat_bot(api, table)
    page = sit(visit(f"/table?id={table}"), "Ann")
    api.post(f"{bot}/bet", json={"amount": 10})
    play(page, "bet")
    page.mouse.move(*centre_of(button(page, "hit")))
    page.mouse.down()
    api.post(f"{bot}/stand")
    expect(button(page, "hit")).to_be_enabled()
    page.mouse.up()
    expect(page.locator("#notice")).to_contain_text("began before the button was there")
    assert api.get(f"/tables/{table}").json()["round"]["boxes"][1]["history"] == []


def test_a_menu_that_was_reached_by_keyboard_keeps_its_keys(visit, api):
    page = visit(viewport={"width": 1280, "height": 1600})  # the hand is in sight too
    game = deal(page, "Casino", "6 9 5 8")
    menu = page.locator("#ties")
    menu.press("Tab")
    page.keyboard.press("Shift+Tab")
    page.keyboard.press("d")
    expect(menu.locator(":checked")).to_contain_text("Dealer wins")
    assert history(api, game) == []


def test_no_key_plays_a_hand_that_is_out_of_sight(visit, api):
    page = visit(screen="laptop")
    game = deal(page, "Casino", "6 9 5 8")
    for key in ("d", "Enter", "Space"):
        at_rest(page)
        button(page, "hit").focus()
        page.evaluate("scrollTo(0, 500)")
        page.keyboard.press(key)
        expect(page.locator("#hands")).to_be_in_viewport(ratio=1)
        expect(page.locator("#notice")).to_contain_text("out of sight")
    assert history(api, game) == []
    page.keyboard.press("d")
    expect(page.locator("#banner")).not_to_have_text("Your move")
    assert history(api, game) == ["double"]


def test_no_move_appears_where_return_was(visit, api):
    table = open_table(api, "6 A 5 8")
    first = sit(visit(f"/table?id={table}"), "Ann")
    play(first, "bet")
    for screen in SCREENS.values():
        page = another_tab(first)
        page.set_viewport_size(screen["viewport"])
        top = named(page, "Return as Ann").bounding_box()["y"]
        named(page, "Return as Ann").click()
        expect(button(page, "insure")).to_be_visible()
        moves = page.locator(":is(#moves, #answers) button:visible").all()
        assert max(box["y"] + box["height"] for box in map(Locator.bounding_box, moves)) <= top
        page.close()


def test_the_requests_panel_hides_the_key_to_the_seat_and_copies_it(visit, api):
    table = open_table(api, "6 9 5 8")
    page = sit(visit(f"/table?id={table}", permissions=["clipboard-read"]), "Ann")
    play(page, "bet")
    page.get_by_text("Requests", exact=True).click()
    player = player_of(page)
    assert player.rpartition(".")[2] not in page.content()
    expect(page.locator("#requests code").first).to_contain_text("/players/PLAYER_ID/bet")
    expect(page.locator("#requests")).to_contain_text("Idempotency-Key: JOIN_KEY")
    named(page, "Copy").first.click()
    assert f"{player}/bet" in page.evaluate("navigator.clipboard.readText()")


def test_a_key_after_a_choice_by_pointer_goes_to_the_game(visit, api):
    page = sit(visit(f"/table?id={open_table(api, '2 6 3 10 4')}"), "Ann")
    play(page, "bet")
    menu = page.get_by_label("System")
    menu.focus()
    menu.dispatch_event("pointerdown")
    menu.select_option(label="Zen")
    expect(menu).not_to_be_focused()
    page.keyboard.press("h")
    expect(cards_in(page, ".mine")).to_have_count(3)
    expect(menu).to_have_value("zen")
