"""The drill of a count's indices, and the printed card."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.drilling import answer, asking, open_drill, wrong_answers
from tests.web.pages import assert_accessible, at_rest, hold_back, named, open_options

CASINO = {"preset": "casino"}


def plays_of(api, **asked):
    return [index["play"] for index in api.post("/indices", json=asked).json()["indices"]]


def index_of(play):
    return play.get("from", play.get("below"))


def with_indices(page, number):
    expect(page.locator("#count-status")).to_contain_text(f"on the card: {number}")
    return asking(page)


def test_each_index_is_right_at_its_own_count_and_one_below(visit, api):
    page = open_drill(visit, "Casino")
    release = hold_back(page, "**/indices")
    named(page, "Indices").click()
    expect(page.get_by_role("progressbar", name="Working out your indices")).to_be_visible()
    assert_accessible(page)
    release()
    expect(with_indices(page, 20).locator("#why")).to_contain_text("rounded down, so −0.1 is −1")

    chart, plays = api.post("/odds", json=CASINO).json()["chart"], plays_of(api, **CASINO, top=20)
    log = answer(page, 800, chart, plays)
    assert wrong_answers(log) == []
    made = {(each["cell"], each["count"]): each["move"] for each in log}
    for play in plays:
        cell, index = f"{play['row']} v {play['column']}", index_of(play)
        assert made[cell, index] != made[cell, index - 1]

    # One who has each index one too high is wrong at the index, and nowhere else.
    late = [
        play | {end: play[end] + 1 for end in ("from", "below") if end in play} for play in plays
    ]
    missed = {
        (each["cell"], each["count"]) for each in wrong_answers(answer(page, 150, chart, late))
    }
    assert len(missed) > 5
    assert missed <= {(f"{play['row']} v {play['column']}", index_of(play)) for play in plays}
    assert_accessible(page)


def test_a_count_of_ones_own_is_ranked_for_ones_own_bets(visit, api):
    page = open_drill(visit, "Sutton-Barto", {"decks": "2"}, errors_expected=True)
    page.get_by_label("Count", exact=True).select_option(label="Your own tags")
    page.get_by_label("Your tags").fill("4=1, 5 = +1 6=1, k=−1, 1=1")
    page.get_by_label("How many indices").fill("3")
    page.get_by_label("Cut card").fill("60")
    for bets, status in (
        ("10 40 100", "Your bets: write them like 0:10, 2:40."),
        ("0:0", "Your bets: it needs a bet above 0."),
        ("TC 0: $0, TC 4+: $1,000", "on the card: 3"),
    ):
        page.get_by_label("Your bets").fill(bets)
        page.keyboard.press("Enter")
        expect(page.locator("#count-status")).to_contain_text(status)
    expect(page.locator("#banner")).to_contain_text("True count")  # with the ace, it balances

    game = {"preset": "sutton-barto", "rules": {"decks": 2}}
    counter = {"count": {"4": 1, "5": 1, "6": 1, "10": -1, "A": 1}, "ramp": {0: 0, 4: 1000}}
    plays = plays_of(api, **game, **counter, penetration=0.6, top=3)
    page.reload()
    log = answer(with_indices(page, 3), 30, api.post("/odds", json=game).json()["chart"], plays)
    assert wrong_answers(log) == []
    assert {each["cell"] for each in log} == {f"{p['row']} v {p['column']}" for p in plays}


def test_an_endless_deck_with_a_count_is_explained(visit):
    page = open_drill(visit)
    named(page, "Indices").click()
    expect(page.locator("#banner")).to_have_text("An endless deck has nothing to count")
    named(page, "See Options").click()
    open_options(page)
    page.locator("#decks").select_option(label="1")
    expect(page.locator("#banner")).to_contain_text("True count")


@pytest.mark.parametrize(
    ("preset", "options", "top"),
    [("Casino", {}, 20), ("Casino", {"surrender": "Late"}, 100), ("Lab", {"decks": "1"}, 3)],
)
def test_the_card_prints_on_one_page(visit, preset, options, top):
    page = open_drill(visit, preset, options)
    page.get_by_label("How many indices").fill(str(top))
    page.get_by_label("Count", exact=True).select_option(label="Hi-Lo")
    with_indices(page, top).evaluate("window.print = () => (document.title = 'printed'), null")
    named(page, "Print the card").click()
    expect(page).to_have_title("printed")

    page.emulate_media(media="print")
    expect(page.locator("main")).to_be_hidden()
    expect(page.locator("#card .index")).to_have_count(top)
    expect(page.locator("#card")).to_contain_text(
        "Dealer hits soft 17: No" if top > 3 else "Decks: 1"
    )
    if top == 20:
        sixteen = page.locator("#card tr", has_text="hard 16").locator("td")
        expect(sixteen.nth(8)).to_have_text("HS≥0")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1, paper


def test_a_missed_index_is_told_from_both_sides_and_an_unbalanced_count_is_not_divided(visit, api):
    page = open_drill(visit, "Sutton-Barto", {"decks": "2"})
    page.get_by_label("How many indices").fill("1")
    page.get_by_label("Count", exact=True).select_option(label="KO")
    named(page, "Drill these indices").click()
    expect(with_indices(page, 1).locator("#why")).to_contain_text("starts from −4")
    (play,) = plays_of(api, preset="sutton-barto", rules={"decks": 2}, count="ko", top=1)
    while not page.locator("#verdict").text_content().startswith("✗"):
        page.keyboard.press("h")
        at_rest(page)
    index = f"{index_of(play):+}".replace("-", "−").replace("+0", "0")
    expect(page.locator("#why")).to_have_text(f"Stand from {index} up, and hit below that.")
