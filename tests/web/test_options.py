"""What the header, the felt and the form show is what gets dealt."""

import pytest
from playwright.sync_api import expect

from blackjack_schemas import Rules
from tests.web.pages import (
    answered,
    assert_accessible,
    button,
    cards_in,
    choose,
    deal,
    named,
    open_options,
    play,
    set_options,
    submit,
)


def note(page, option):
    return page.locator(f"#{option}-note")


def test_the_form_has_every_option_and_none_of_the_apis_words(visit):
    page = visit()
    open_options(page)
    menus = page.locator("#rules select").evaluate_all("all => all.map((each) => each.id)")
    assert menus == list(Rules.model_fields)
    shown = page.locator("#options").text_content()
    assert [word for word in ("null", "`", "_", "undefined", "natural") if word in shown] == []


def test_an_idle_option_is_dimmed_with_its_reason_and_offers_what_it_lacks(visit):
    page = visit()
    set_options(page, "A,9,K,8", blackjack_pays="6:5")
    dimmed = page.locator("[data-obstacle=idle] select")
    assert dimmed.evaluate_all("all => all.map((each) => each.id)") == [
        *("blackjack_pays", "peek", "double_after_split", "resplit_aces", "hit_split_aces")
    ]
    expect(note(page, "blackjack_pays")).to_contain_text("No effect while Blackjacks is “Nobody's”")
    expect(page.locator("#in-force")).to_contain_text("Blackjack pays: 6:5 (no effect)")
    note(page, "blackjack_pays").get_by_role("button").click()
    expect(dimmed).to_have_count(3)
    submit(page)
    play(page, "stand")
    expect(page.locator("#banner")).to_have_text("You win 1.2 bets")


def test_the_form_marks_just_what_the_service_refuses_and_its_offers_cure_it(visit, http):
    page = visit()
    open_options(page)
    for preset in ("Lab", "Casino"):
        if preset != "Lab":
            choose(page, preset)
        setups = page.evaluate("""() => [...document.querySelectorAll("#rules option")]
            .map((value) => {
                document.querySelector("[aria-label='Clear the changed rules']")?.click();
                value.selected = true;
                value.parentElement.dispatchEvent(new Event("change"));
                value.closest(".field").querySelector("button")?.click();
                if (!value.selected || value.closest("[data-obstacle=clash]")) throw value.text;
                const menus = [...document.querySelectorAll("#rules select")];
                return {
                    rules: Object.fromEntries(menus.map((m) => [m.id, JSON.parse(m.value)])),
                    marked: Boolean(document.querySelector("[data-obstacle=clash]")),
                };
            })""")
        for setup in setups:
            reply = http.post("/games", json={"rules": setup["rules"]})
            assert reply.is_success != setup["marked"]


def test_each_clash_is_told_at_its_own_field(visit):
    page = visit(errors_expected=True, screen="phone")
    set_options(page, double="On any two cards", max_hands="Up to 2 hands", surrender="Late")
    assert submit(page)["code"] == "rules_clash"
    expect(page.get_by_role("alert")).to_contain_text("See what is marked under Options")
    for option in ("double", "max_hands", "surrender"):
        expect(note(page, option)).to_contain_text("cannot be played while Deal is “One card”")
    expect(page.locator("#double")).to_be_focused()
    expect(page.locator("#double")).to_be_in_viewport()
    assert_accessible(page)
    named(page, "Set Deal to “Two cards each” and Aces to “11 while it fits”").first.click()
    assert submit(page)["rules"]["surrender"] == "late"


def test_a_bad_card_is_told_at_its_field_and_counted_from_one(visit):
    page = visit(errors_expected=True)
    fault = page.locator("#cards-fault")
    deal(page, "Lab", "2, 3, Z")
    expect(fault).to_contain_text('Card 3: "Z" is not a card')
    expect(page.locator("#cards")).to_be_focused()
    set_options(page, "A,A,A,A,A", decks="1")
    expect(fault).to_be_empty()
    submit(page)
    expect(fault).to_have_text("Card 5: the shoe has no more of A.")
    for typed in ('"A" "9"', '["A", 9]', "“A”; “9”"):
        set_options(page, typed)
        assert submit(page)["hands"][0]["cards"][0]["rank"] == "A"


def test_new_game_deals_what_the_form_shows(visit):
    page = visit()
    deal(page, "Casino", "A,9,K,8")
    set_options(page, decks="2")
    expect(page.locator("#pending")).to_have_text("Your changes apply from the next game.")
    expect(page.locator("#brief")).to_contain_text("6-deck")
    assert submit(page, button(page, "deal"))["rules"]["decks"] == 2
    expect(page.locator("#brief")).to_contain_text("2-deck")
    expect(page.locator("#pending")).to_be_empty()


def test_what_stays_in_force_is_shown_after_a_reload_and_can_be_cleared_and_brought_back(visit):
    page = visit()
    deal(page, "Casino", "A,9,K,8", "42", decks="2")
    page.reload()
    tags = page.locator("#in-force span")
    expect(tags).to_have_text(["Decks: 2", "Seed: 42", "Cards: A, 9, K, 8"])
    named(page, "Clear the seed").click()
    expect(tags).to_have_count(2)
    assert submit(page, button(page, "deal"))["fairness"]["seed"] != "42"

    game = submit(page, named(page, "Casino"))
    assert (game["rules"]["decks"], game["fairness"]["source"]) == (6, "server")
    expect(tags).to_have_count(0)
    open_options(page)
    expect(page.locator("#cards")).to_have_value("")
    expect(page.locator("#decks")).to_have_value("6")

    named(page, "Undo").click()
    expect(tags).to_have_text(["Decks: 2", "Cards: A, 9, K, 8"])
    expect(page.locator("#cards")).to_have_value("A, 9, K, 8")
    expect(named(page, "Undo")).to_be_hidden()


def test_a_live_hand_is_not_discarded_without_asking(visit):
    page = visit()
    deal(page, "Lab", "2 3")
    play(page, "hit")
    for name in ("Casino", "Lab", "Deal with these options"):
        named(page, name).click()
        named(page, "Keep playing").click()
        expect(named(page, "Lab")).to_have_attribute("aria-pressed", "true")
        expect(page.locator("#hands .caption")).to_have_text("You 5")
    named(page, "Casino").click()
    assert submit(page, named(page, "Discard it"))["rules"]["decks"] == 6


def test_a_failed_deal_leaves_the_preset_as_it_was(visit):
    page = visit(errors_expected=True)
    deal(page, "Lab", "10 10 10")
    play(page, "stand")
    page.context.set_offline(True)
    named(page, "Casino").click()
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    expect(page.locator("#presets [aria-pressed=true]")).to_have_text("Lab")
    assert submit(page, button(page, "deal"))["rules"]["deal"] == "one_card"


@pytest.mark.parametrize("path", ["presets", "openapi.json"])
def test_options_that_fail_to_load_can_be_tried_again_and_keep_their_rules(visit, path):
    page = visit(errors_expected=True)
    deal(page, "Casino", "A,9,K,8", decks="2")
    page.route(f"**/{path}", lambda route: route.fulfill(status=503))
    page.reload()
    expect(button(page, "deal")).to_be_enabled()
    page.get_by_text("Options", exact=True).click()
    expect(page.locator("#rules")).to_contain_text("The options did not load")
    assert submit(page)["rules"]["decks"] == 2

    page.unroute(f"**/{path}")
    named(page, "Try again").click()
    expect(page.locator("#decks")).to_have_value("2")
    play(page, "deal")
    answered(page)
    expect(page.locator("#presets [aria-pressed=true]")).to_have_text("Casino")
    expect(cards_in(page, "#hands")).to_have_count(2)


def test_an_option_that_the_page_has_never_heard_of_needs_no_edit(visit, api):
    document = api.get("/openapi.json").json()
    document["components"]["schemas"]["Rules"]["properties"]["triple_sevens"] = {
        "title": "Three sevens",
        "x-choices": [{"label": "Nothing"}, {"value": 3, "label": "3:1", "meaning": "Pays 3:1."}],
    }
    page = visit(errors_expected=True)
    page.route("**/openapi.json", lambda route: route.fulfill(json=document))
    presets = {name: r | {"triple_sevens": None} for name, r in api.get("/presets").json().items()}
    page.route("**/presets", lambda route: route.fulfill(json=presets))
    page.reload()
    open_options(page)
    menu = page.get_by_label("Three sevens")
    expect(menu.locator(":checked")).to_have_text("Nothing")
    menu.select_option(label="3:1")
    expect(note(page, "triple_sevens")).to_have_text("Pays 3:1.")
    expect(page.locator("#in-force span")).to_have_text("Three sevens: 3:1")
    menu.select_option(label="Nothing")
    with page.expect_request("**/games") as sent:
        named(page, "Deal with these options").click()
    assert sent.value.post_data_json == {"preset": "lab"}


def test_the_form_says_how_long_fixed_cards_last_at_a_table(visit):
    page = visit()
    set_options(page, "2 3")
    expect(note(page, "cards")).to_contain_text("for the first round only")
    set_options(page, "2 3", decks="2")
    expect(note(page, "cards")).to_contain_text("for the first shoe only")
