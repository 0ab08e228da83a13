"""The drill of the chart, and the progress that it keeps."""

import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

import blackjack_service
from tests.processes import server, wait_until
from tests.web.drilling import answer, asking, open_drill, wrong_answers
from tests.web.pages import (
    another_tab,
    assert_accessible,
    assert_in_view,
    at_rest,
    button,
    cards_in,
    choose,
    named,
    on_every_screen,
    open_options,
)

ONE_DECK = {"decks": 1, "surrender": "late"}


def chart_of(api, preset="lab", **rules):
    return api.post("/odds", json={"preset": preset, "rules": rules}).json()["chart"]


def answers_saved(page):
    return page.evaluate("""Object.entries(localStorage)
        .filter(([key]) => /^blackjack-drill-progress \\S*$/.test(key))
        .flatMap(([, text]) => Object.values(JSON.parse(text)))
        .reduce((sum, { asked }) => sum + asked, 0)""")


def test_one_tap_leads_to_a_drill_of_the_rules_in_force_which_keys_can_play(visit, api):
    page = visit(screen="small")
    expect(cards_in(page, "#hands")).to_have_count(1)  # the lab game comes first
    choose(page, "European")
    page.get_by_role("link", name="Drill").tap()
    expect(named(asking(page), "European")).to_have_attribute("aria-pressed", "true")
    key = page.locator("#controls [aria-disabled=false]").first.get_attribute("aria-keyshortcuts")
    page.keyboard.press(key)
    expect(page.locator("#score")).to_contain_text("of 1 right")
    bookmarked = another_tab(page)
    expect(named(bookmarked, "European")).to_have_attribute("aria-pressed", "true")


@pytest.mark.parametrize(
    ("preset", "rules", "options"),
    [
        ("Lab", {}, {}),
        ("Casino", {}, {}),
        ("European", {}, {}),
        ("Casino", ONE_DECK, {"decks": "1", "surrender": "Late"}),
    ],
    ids=["lab", "casino", "european", "one deck"],
)
def test_who_follows_the_chart_is_never_wrong_and_meets_every_cell(
    visit, api, preset, rules, options
):
    page, chart = open_drill(visit, preset, options), chart_of(api, preset, **rules)
    cells = api.post("/cells", json={"preset": preset, "rules": rules}).json()["cells"]
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    log = answer(page, 2 * len(cells) + 60, chart)
    assert wrong_answers(log) == []
    assert {each["cell"] for each in log} == {f"{c['row']} v {c['column']}" for c in cells}
    expect(page.locator("#coverage")).to_contain_text(f"all {len(cells)} cells")
    expect(page.locator("#cost")).to_have_text("Your latest answers have no mistake.")
    assert [url for url in asked if not re.search("static|openapi", url)] == []


def test_a_cell_that_is_always_missed_comes_up_most_and_costs_what_its_grade_says(visit, api):
    page, chart = open_drill(visit, "Casino"), chart_of(api, "casino")
    log = answer(page, 800, chart, mistakes={"soft 18 v 9": "stand"})
    (missed, times), (_, next_most) = Counter(each["cell"] for each in log).most_common(2)
    assert (missed, times > 2 * next_most) == ("soft 18 v 9", True)

    chart["soft 18"]["9"] = ["stand"]
    (mistake,) = api.post("/grades", json={"preset": "casino", "chart": chart}).json()["mistakes"]
    each_time = mistake["cost"] / mistake["frequency"]
    assert {(each["verdict"], each["banner"]) for each in wrong_answers(log)} == {
        (
            f"✗ Standing on soft 18 against a 9 costs {each_time:.3f} of a bet.",
            "The right move: Hit",
        )
    }
    expect(page.locator("#cost")).to_have_text(
        f"Your mistakes cost {100 * mistake['cost']:.2g}% of each bet. "
        "The worst is standing on soft 18 against a 9."
    )
    expect(page.locator("#own-grid .missed")).to_have_text("S")
    assert_accessible(page)


def test_of_two_mistakes_the_costlier_is_asked_more_until_it_is_mended(visit, api):
    page, chart = open_drill(visit), chart_of(api)
    mistakes = {f"hard {total} v none": "hit" for total in (15, 16, 17, 18, 20)}
    asked = Counter(each["cell"] for each in answer(page, 500, chart, mistakes=mistakes))
    assert asked["hard 20 v none"] > 2 * asked["hard 15 v none"]
    answer(page, 100, chart)
    expect(page.locator("#cost")).to_have_text("Your latest answers have no mistake.")


def test_where_two_moves_are_worth_the_same_both_are_right(visit, api):
    def make_hitting_free(route):
        reply = route.fetch().json()
        for form in (form for cell in reply["cells"] for form in cell["forms"]):
            form["costs"] |= {"hit": 0} if "hit" in form["moves"] else {}
        route.fulfill(json=reply)

    page = open_drill(visit, before=lambda page: page.route("**/cells", make_hitting_free))
    log = answer(page, 120, chart_of(api), mistakes={"hard 18 v none": "hit"})
    assert wrong_answers(log) == []
    assert "✓ Right: hitting hard 18 is at least as good as the chart's stand." in str(log)


def test_two_tabs_add_to_one_progress_which_each_set_of_rules_has(visit, api):
    first, chart = open_drill(visit), chart_of(api)
    second = asking(another_tab(first))
    for page, before in ((first, 0), (second, 5), (first, 10)):
        wait_until(lambda page=page, before=before: answers_saved(page) == before)
        answer(page, 5, chart)
    assert answers_saved(first) == 15
    covered = first.locator("#coverage").text_content()
    expect(second.locator("#coverage")).to_have_text(covered)
    named(first, "Casino").click()
    expect(asking(first).locator("#coverage")).to_be_empty()
    named(first, "Lab").press("Enter")
    first.reload()
    expect(first.locator("#coverage")).to_have_text(covered)

    named(first, "Start again").click()
    named(first, "Forget them").press("Enter")
    expect(second.locator("#coverage")).to_be_empty()


@pytest.mark.parametrize(
    "damaged", ['{"hard 1', "[1]", "null", '{"a": {"asked": 1, "recent": ["x"]}}']
)
def test_damaged_progress_is_set_aside_with_a_message(visit, api, damaged):
    page, key = open_drill(visit), "blackjack-drill-progress "
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, damaged])
    page.reload()
    expect(page.locator("#storage")).to_contain_text("has been set aside")
    answer(asking(page), 3, chart_of(api))
    assert page.evaluate("(key) => localStorage[`${key} (damaged)`]", key) == damaged
    assert answers_saved(page) == 3


def test_a_server_that_goes_away_loses_no_progress(visit, api):
    with server() as service:
        page = open_drill(visit, url=service.url, errors_expected=True)
        service.kill()
        answer(page, 150, chart_of(api), mistakes={"hard 15 v none": "hit"})
        expect(page.locator("#cost")).to_contain_text("The server cannot be reached")
        service.start()
        expect(page.locator("#cost")).to_contain_text("The worst is hitting hard 15.")
        page.reload()
        expect(page.locator("#cost")).to_contain_text("The worst is hitting hard 15.")
        assert answers_saved(page) == 150


def test_rules_that_clash_are_explained_and_can_be_cured(visit):
    page = open_drill(visit, errors_expected=True)
    open_options(page)
    page.locator("#surrender").select_option(label="Late")
    expect(page.locator("#banner")).to_have_text("These rules cannot be played")
    expect(button(page, "hit")).to_be_disabled()
    expect(page.locator("#surrender-note")).to_contain_text("while Deal is “One card”")
    assert_accessible(page)
    page.locator("#surrender-note button").click()
    expect(button(asking(page), "surrender")).to_be_visible()


@on_every_screen
def test_the_cards_and_every_button_are_in_view_and_accessible(visit, screen):
    page = open_drill(visit, "Casino", {"surrender": "Late"}, screen=screen)
    for _ in range(12):
        at_rest(page)
        assert_in_view(page, "header > *, #controls button, .prompt p, .card")
        assert page.locator("#hands .card").first.bounding_box()["height"] >= 40
        page.locator("#controls [aria-disabled=false]").last.dispatch_event("click")
    assert_accessible(page)


def test_the_felts_parts_do_nothing_until_a_page_starts_them(visit):
    web = Path(blackjack_service.__file__).parent / "web"
    parts = [f"{p.parent.name}/{p.name}" for f in ("felt", "panels") for p in web.glob(f"{f}/*.js")]
    page = visit("/nowhere", errors_expected=True)
    effects = page.evaluate(
        """async (parts) => {
            const effects = [], before = document.body.innerHTML;
            EventTarget.prototype.addEventListener = (type) => effects.push(type);
            for (const part of parts) await import(`/static/${part}`);
            return document.body.innerHTML === before ? effects : ["the page was changed"];
        }""",
        parts,
    )
    assert (len(parts) > 15, effects) == (True, [])


def test_a_presets_undo_and_the_score_do_not_outlive_their_rules(visit, api):
    page = open_drill(visit, "Lab", {"ties": "Dealer wins"})
    answer(page, 2, chart_of(api, ties="dealer"))
    named(page, "Sutton-Barto").click()
    expect(named(page, "Undo")).to_be_visible()
    answer(asking(page), 1, chart_of(api, "sutton-barto"))
    expect(named(page, "Undo")).to_be_hidden()
    expect(page.locator("#score")).to_have_text("1 of 1 right")
