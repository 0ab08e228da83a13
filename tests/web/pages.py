"""What a visitor does and sees on the pages."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

HOST_NAME = "blackjack.test"  # each browser maps it to loopback
_TOUCH = {"is_mobile": True, "has_touch": True}
SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 700}, **_TOUCH},
    "sideways": {"viewport": {"width": 844, "height": 390}, **_TOUCH},
    "laptop": {"viewport": {"width": 1366, "height": 650}},
    "small": {"viewport": {"width": 375, "height": 553}, **_TOUCH},
    "small sideways": {"viewport": {"width": 667, "height": 331}, **_TOUCH},
}

on_every_screen = pytest.mark.parametrize("screen", SCREENS)


def button(page, name):
    """One of the felt's buttons: a move's, `deal` or `bet`."""
    return page.locator(f"#controls button[name={name}]")


def named(page, name):
    return page.get_by_role("button", name=name, exact=True)


def answered(page):
    expect(page.locator("#controls")).to_have_attribute("aria-busy", "false")


def at_rest(page):
    """Wait until another press would not count as a double press."""
    answered(page)
    expect(page.locator("#controls.debouncing")).to_have_count(0)


def stop_time(page):
    """So that two presses are always close together, however busy the machine."""
    at_rest(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 10)


def centre_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def play(page, *names):
    at_rest(page)
    for name in names:
        button(page, name).click()
        answered(page)


def choose(page, preset):
    expect(page.locator("#hands .card").first).to_be_visible()
    named(page, preset).click()
    expect(named(page, preset)).to_have_attribute("aria-pressed", "true")
    answered(page)


def open_options(page):
    if not page.locator("#options").evaluate("(panel) => panel.open"):
        page.get_by_text("Options", exact=True).click()
    expect(page.locator("#rules select").first).to_be_visible()


def set_options(page, cards="", seed="", **rules):
    open_options(page)
    for name, label in rules.items():
        page.locator(f"#{name}").select_option(label=label)
    page.locator("#cards").fill(cards)
    page.locator("#seed").fill(seed)


def submit(page, pressed=None):
    """Press a button that deals, and return the reply."""
    answered(page)
    with page.expect_response("**/games") as reply:
        (pressed or named(page, "Deal with these options")).click()
    answered(page)
    return reply.value.json()


def deal(page, preset, cards, seed="", **rules):
    choose(page, preset)
    set_options(page, cards, seed, **rules)
    return submit(page)


def cards_in(page, place):
    return page.locator(place).get_by_role("img")


def open_table(api, cards=None, preset="casino", **options):
    """Returns the table's id. Its clock is too slow to matter, unless that is asked for."""
    body = {"preset": preset, "cards": cards and cards.split(), "turn_seconds": 600, **options}
    return api.post("/tables", json=body).json()["id"]


def seat_bot(api, table, name=None):
    """Returns the path of a player who is played from outside the browser."""
    return "/players/" + api.post(f"/tables/{table}/players", json={"name": name}).json()["id"]


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.locator("#sit-down").click()
    expect(page.locator(".mine .name")).to_have_text(f"{name} (you)")
    at_rest(page)
    return page


def answer_quiz(page, running, true=""):
    page.locator("#running").fill(str(running))
    page.locator("#true").fill(str(true))
    named(page, "Check").click()
    at_rest(page)


def player_of(page):
    """Returns the path of the page's player, to act for them from outside the browser."""
    return "/" + page.evaluate("import('./static/table/seat.js').then((m) => m.playerPath())")


def another_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    return tab


def hold_back(page, pattern):
    """Keep matching requests waiting, as a slow link would. Returns what lets them through."""
    waiting = []
    page.route(pattern, lambda route: waiting.append(route))

    def release():
        while not waiting:
            page.evaluate("0")  # lets Playwright deliver the request
        for route in waiting:
            route.continue_()
        page.unroute(pattern)
        return len(waiting)

    return release


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    assert [(v["id"], v["nodes"][0]["target"]) for v in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def assert_in_view(page, selector):
    """Each such element that is shown lies wholly on the first screen."""
    outside = page.locator(selector).evaluate_all("""all => {
        scrollTo(0, 0);
        const shown = all.filter((each) => each.checkVisibility());
        return !shown.length ? ["nothing is shown"] : shown.filter((each) => {
            const { top, left, bottom, right } = each.getBoundingClientRect();
            return top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
        }).map((each) => each.outerHTML);
    }""")
    assert outside == []


def places_of_buttons(page):
    return page.locator("#moves button:visible").evaluate_all("""all => all.map((each) => {
        const { x, y } = each.offsetParent.getBoundingClientRect();
        const [left, top] = [x + scrollX + each.offsetLeft, y + scrollY + each.offsetTop];
        return [each.name, Math.round(left), Math.round(top), each.offsetWidth];
    })""")
