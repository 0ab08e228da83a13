"""What matters fits each screen, and what lies below it is signposted."""

from playwright.sync_api import expect

from tests.web.pages import (
    answer_quiz,
    assert_accessible,
    assert_in_view,
    button,
    deal,
    hold_back,
    named,
    on_every_screen,
    open_table,
    places_of_buttons,
    play,
    seat_bot,
    sit,
)


def assert_readable(page, place, least_height):
    heights = page.locator(f"{place} .card").evaluate_all("all => all.map((c) => c.offsetHeight)")
    assert min(heights) >= least_height
    clipped = "all => all.filter((each) => each.scrollWidth > each.clientWidth + 1).length"
    assert page.locator(f"{place} .caption, #banner").evaluate_all(clipped) == 0
    if (hands := page.locator(f"{place} .hand").count()) > 1:
        expect(page.locator(f"{place} .owner:visible")).to_have_count(hands)
    assert page.locator("#dealer .badge").first.bounding_box()["height"] < 26


@on_every_screen
def test_four_hands_stay_readable_and_the_buttons_keep_their_places(visit, screen):
    page = visit(screen=screen, errors_expected=True)  # a hint may be refused for coming too late
    deal(page, "Casino", "8,A,8,9,8,8,2,2,3,10,10,10,10", surrender="Late")
    places = places_of_buttons(page)
    assert len(places) == 6
    page.get_by_label("Hints").check()
    for move in ["insure", *["split"] * 3, "hit", "hit", "stand", "double", "stand", "stand"]:
        assert_in_view(page, "header > *, #controls button, .card")
        assert_readable(page, "#hands", 36)
        play(page, move)
        assert places_of_buttons(page) == places
    expect(page.locator("#hands .hand")).to_have_count(4)
    expect(button(page, "deal")).to_be_enabled()
    assert_readable(page, "#hands", 36)
    assert places_of_buttons(page) == places


@on_every_screen
def test_seven_players_fit_with_your_box_and_buttons_in_view(visit, api, screen):
    cards = "8 10 A 8 5 9 3  6  8 7 K 8 6 9 4  10  8 8 3 10 2 K 9  8 8 3 2 4 7 5 6 K 2"
    table = open_table(api, cards, rules={"surrender": "late"})
    bots = [seat_bot(api, table, name) for name in ("Ann", "W" * 32, None)]
    page = sit(visit(f"/table?id={table}", screen=screen), "Dee")
    bots += [seat_bot(api, table, name) for name in ("Eve", "Fay", "Gus")]
    for bot in bots:
        api.post(f"{bot}/bet", json={"amount": 25})
    expect(page.locator(".stake")).to_have_count(6)
    places = places_of_buttons(page)
    assert_in_view(page, "header > *, .seat, #controls button, #clock, #stack")
    play(page, "bet")
    for move in ["split"] * 3 + ["hit"] + ["stand"] * 3:
        api.post(f"{bots[0]}/{move}")
    api.post(f"{bots[1]}/stand")
    play(page, "split", "split", "split", "hit")
    expect(page.locator(".mine .hand")).to_have_count(4)
    assert_in_view(page, ".seat, .card, #controls button, #clock, #stack")
    assert_readable(page, ".mine", 26)
    assert places_of_buttons(page) == places
    assert_accessible(page)

    play(page, *["stand"] * 4)
    for bot in bots[3:]:
        api.post(f"{bot}/stand")
    expect(page.locator(".mine .state .badge")).to_be_visible()
    assert_readable(page, ".mine", 26)


def test_on_a_laptop_the_felt_leads_to_the_review_the_options_and_the_chart(visit):
    page = visit(screen="laptop")
    deal(page, "Casino", "10 K 2 10")
    play(page, "stand")
    for name, shown in (
        ("1 mistake: see the review", page.get_by_text("The dealer showed a king (10).")),
        ("Options ↓", page.locator("#decks")),
        ("Chart ↓", page.locator("#grid .legend")),
    ):
        page.evaluate("scrollTo(0, 0)")
        expect(named(page, name)).to_be_in_viewport(ratio=1)
        named(page, name).click()
        expect(shown).to_be_visible()
        expect(page.locator("#review" if "review" in name else ":focus")).to_be_in_viewport()
    play(page, "deal")
    expect(page.locator("#mistakes")).to_be_empty()


def test_on_a_small_phone_your_cards_are_the_largest_and_each_total_is_by_its_own(visit, api):
    table = open_table(api, "8 10 9 8 5 9 3  6  8 7 K 8 6 9 4  10")
    page = sit(visit(f"/table?id={table}", screen="small", errors_expected=True), "Dee")
    page.get_by_label("Show it").check()
    for bot in [seat_bot(api, table) for _ in range(6)]:
        api.post(f"{bot}/bet", json={"amount": 25})
    play(page, "bet")
    page.context.set_offline(True)  # for a second note
    expect(page.locator(".notes p:visible")).to_have_count(2)
    own, *others = (
        page.locator(f"{place} .card").first.bounding_box()["height"]
        for place in (".mine", ".seat:not(.mine)", "#dealer")
    )
    assert own >= max(48, *others)
    for seat in page.locator(".seat").all():
        total, card = (seat.locator(part).first.bounding_box() for part in (".badge", ".card"))
        assert 0 <= card["x"] - total["x"] - total["width"] < 6


def test_no_header_overflows_at_any_width(visit, api):
    game, table = visit(), sit(visit(f"/table?id={open_table(api)}"), "Ann")
    expect(named(game, "Casino")).to_be_visible()
    drill = visit("/drill")
    expect(named(drill, "Casino")).to_be_visible()
    for page in (game, table, drill):
        for width in (320, 375, 600, 705, 720, 768, 897, 1025, 1153):
            page.set_viewport_size({"width": width, "height": 800})
            assert_in_view(page, "header > *, header button")
            assert page.locator("header").evaluate("(h) => h.scrollHeight <= h.clientHeight"), width


def test_two_verdicts_leave_the_result_in_view(visit, api):
    page = sit(visit(f"/table?id={open_table(api, '2 6 3 4 7')}"), "Ann")
    page.get_by_label("Ask me").check()
    play(page, "bet", "stand")
    named(page, "Ask now").click()
    answer_quiz(page, 1, 5)
    for width, height in ((768, 1024), (375, 553), (667, 331)):
        page.set_viewport_size({"width": width, "height": height})
        banner, marking, chips = (
            page.locator(part).bounding_box() for part in ("#banner", "#marking", "#betting")
        )
        assert banner["height"] > 16
        assert banner["y"] + banner["height"] <= marking["y"] + 1
        assert marking["y"] + marking["height"] <= chips["y"] + 1
        assert_in_view(page, "#banner, #marking span, #moves button")


def test_the_first_press_of_chart_ends_with_the_chart_in_view(visit):
    page = visit(screen="laptop")
    deal(page, "Casino", "10 K 2 10")
    named(page, "Options ↓").click()
    page.get_by_text("Options", exact=True).click()  # closed again, so the page is short
    release = hold_back(page, "**/odds")
    named(page, "Chart ↓").click()
    release()
    expect(page.locator("#grid tbody tr").nth(8)).to_be_in_viewport()
