import json
import re
import subprocess

import httpx
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.processes import server

on_every_screen = pytest.mark.parametrize("screen", ["desktop", "phone"])


def button(page, name):
    return page.locator("#actions").get_by_role("button", name=re.compile(rf"^{name}\b"))


def deal(page, preset, cards, seed="", **rules):
    page.get_by_role("radio", name=preset).check()
    page.get_by_text("Options", exact=True).click()
    expect(page.locator("#rules select")).to_have_count(16)
    for name, label in rules.items():
        page.locator(f"select[name={name}]").select_option(label=label)
    page.locator("#cards").fill(cards)
    page.locator("#seed").fill(seed)
    with page.expect_response(lambda reply: '"cards"' in (reply.request.post_data or "")) as reply:
        page.get_by_role("button", name="Deal with these options").click()
    expect(page.locator("#actions")).to_have_attribute("aria-busy", "false")
    return reply.value.json()


def assert_accessible(page):
    found = Axe().run(page).response["violations"]
    assert [(v["id"], v["nodes"][0]["target"]) for v in found] == []
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def cards_in(page, place):
    return page.locator(place).get_by_role("img")


def test_a_game_is_waiting_under_a_strict_policy(visit, live):
    expect(visit().locator("#actions button")).to_have_count(2)
    policy = httpx.get(live.url).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'")
    assert "unsafe" not in policy


@on_every_screen
def test_an_ace(visit, screen):
    page = visit(screen=screen)
    deal(page, "Lab", "As 9h 10 4 K")
    expect(page.locator("#banner")).to_have_text("Does your ace count 1 or 11?")
    assert_accessible(page)
    for move in ("Ace as 11", "Hit", "Stand"):
        button(page, move).click()
        expect(page.locator("#actions")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#score")).to_have_text("Won 1 · Tied 0 · Lost 0 · Net +1")
    expect(page.get_by_role("status")).to_contain_text("ace of spades, 9 of hearts: 20, win")
    expect(page.locator("#review")).to_contain_text("Every move was the best one")
    assert_accessible(page)


@on_every_screen
def test_insurance_and_a_split_with_hints_review_and_chart(visit, screen):
    page = visit(screen=screen)
    deal(page, "Casino", "8, A, 8, 6, 3, 10, 10", decks="endless", surrender="late")
    page.get_by_label("Hints").check()
    expect(page.locator("#hint")).to_have_text("Best: no insurance.")
    expect(cards_in(page, "#dealer").last).to_have_accessible_name("a face-down card")
    button(page, "Insure").click()
    expect(page.locator("#actions button small")).to_have_count(5)
    expect(button(page, "Surrender")).to_contain_text("−1.000")
    button(page, "Split").click()
    expect(page.locator(".hand[aria-current] h2")).to_contain_text("Hand 1 11")
    assert_accessible(page)
    button(page, "Double").click()
    expect(page.locator(".hand[aria-current] h2")).to_contain_text("Hand 2 18")
    button(page, "Stand").click()
    expect(page.locator("#banner")).to_have_text("You win 2.5 bets")
    expect(page.locator("#review .mistake")).to_have_count(2)

    page.get_by_text("Best chart").click()
    sixteen = page.get_by_role("row").filter(has_text="hard 16").get_by_role("cell")
    expect(sixteen).to_have_text(["S"] * 5 + ["H", "H", "Rh", "Rh", "Rh"])
    assert_accessible(page)


@pytest.mark.parametrize(("motion", "counts"), [("no-preference", [1, 2, 3]), ("reduce", [3])])
def test_the_dealer_draws_one_by_one_unless_motion_is_reduced(visit, motion, counts):
    page = visit(reduced_motion=motion)
    deal(page, "Lab", "9 10 4 10")
    page.evaluate("""() => {
        const dealer = document.getElementById("dealer");
        window.counts = new Set();
        new MutationObserver(() => counts.add(dealer.querySelectorAll("svg").length))
            .observe(dealer, { childList: true });
    }""")
    button(page, "Stand").click()
    expect(page.locator("#banner")).to_have_text("You win 1 bet")
    assert page.evaluate("[...counts]") == counts


def test_by_keyboard_alone(visit):
    page = visit(reduced_motion="reduce")
    deal(page, "Lab", "2 A 7 10 9")
    expect(button(page, "Hit")).to_be_focused()
    for key, following in (("Enter", "Ace as 1"), ("e", "Hit")):
        page.keyboard.press(key)
        expect(button(page, following)).to_be_focused()
    page.locator("#seed").press("s")  # typing is no shortcut
    button(page, "Hit").press("H")
    expect(cards_in(page, "#hands")).to_have_count(3)
    page.keyboard.press("s")
    expect(button(page, "New game")).to_be_focused()
    page.keyboard.press("n")
    expect(cards_in(page, "#hands")).to_have_count(1)
    expect(page.locator("#score")).to_contain_text("Won 1")


@pytest.mark.parametrize("delay", [0, 120])
def test_a_double_click_draws_one_card(visit, live, delay):
    page = visit()
    game = deal(page, "Lab", "2 3 4 5 10 10")
    button(page, "Hit").dblclick(delay=delay)
    expect(cards_in(page, "#hands")).to_have_count(2)
    page.keyboard.press("s")
    expect(button(page, "New game")).to_be_visible()
    assert httpx.get(f"{live.url}/games/{game['id']}").json()["history"] == ["hit", "stand"]


def test_a_reload_resumes_the_game_and_counts_it_once(visit):
    page = visit(reduced_motion="reduce")
    deal(page, "Sutton-Barto", "10 9 10 9")
    page.reload()
    expect(page.get_by_role("radio", name="Sutton-Barto")).to_be_checked()
    button(page, "Stand").click()
    for _ in range(2):
        expect(page.locator("#banner")).to_have_text("You win 1 bet")
        expect(page.locator("#score")).to_contain_text("Won 1 ")
        page.reload()


@pytest.mark.parametrize("seed", ["<img src=x onerror=alert(1)>", 'it\'s "$(echo no)" `x` \\ !'])
def test_a_seed_stays_text_in_the_page_and_in_the_command(visit, need, seed):
    need("curl")
    page = visit(reduced_motion="reduce")
    game = deal(page, "Lab", "9", seed)
    command = page.locator("#requests code").first.text_content()
    pasted = json.loads(
        subprocess.run(["sh", "-c", command], capture_output=True, check=True).stdout
    )
    assert pasted["fairness"]["commitment"] == game["fairness"]["commitment"]

    button(page, "Stand").click()
    expect(page.locator("#requests details[open] pre")).to_contain_text(json.dumps(seed))
    expect(page.locator("img")).to_have_count(0)


def test_a_move_made_elsewhere_is_caught_up_with(visit, live):
    page = visit(errors_expected=True)
    game = deal(page, "Lab", "2 3 4")
    httpx.post(f"{live.url}/games/{game['id']}/hit")
    button(page, "Stand").click()
    expect(cards_in(page, "#hands")).to_have_count(2)
    expect(button(page, "Stand")).to_be_visible()


def test_wrong_options_a_lost_server_and_an_expired_game_get_plain_messages(visit):
    with server() as service:
        page = visit(url=service.url, errors_expected=True)
        deal(page, "Lab", "2 3")
        page.locator("select[name=peek]").select_option(label="yes")
        page.get_by_role("button", name="Deal with these options").click()
        expect(page.get_by_role("alert")).to_contain_text("peek: true needs naturals: both")

        service.kill()
        button(page, "Hit").click()
        expect(page.get_by_role("alert")).to_have_text(
            "The server cannot be reached. Try again in a moment."
        )
        assert_accessible(page)
        service.start()
        button(page, "Hit").click()
        expect(page.get_by_role("alert")).to_have_text("That game has expired. Start a new one.")
        button(page, "New game").click()
        expect(page.get_by_role("alert", include_hidden=True)).to_be_empty()
