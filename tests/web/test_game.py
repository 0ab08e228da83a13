"""The first page: a game is played, and the page says what happened."""

import json
import subprocess

import httpx
import pytest
from playwright.sync_api import expect

from tests.web.pages import (
    assert_accessible,
    button,
    cards_in,
    choose,
    deal,
    named,
    play,
    set_options,
    submit,
)


def test_a_lab_game_is_waiting_under_a_strict_policy(visit, live):
    page = visit()
    expect(cards_in(page, "#hands")).to_have_count(1)
    expect(page.locator("#moves button:visible .label")).to_have_text(["Hit", "Stand", "New game"])
    for path in ("/", "/table"):
        policy = httpx.get(live.url + path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy


def test_the_felt_gives_the_aim_and_the_rules_in_force(visit):
    page = visit(screen="phone")
    expect(page.get_by_text("Get closer to 21 than the dealer").first).to_be_in_viewport()
    rules = page.get_by_role("dialog", name="The rules in force")
    expect(cards_in(page, "#hands")).to_have_count(1)
    named(page, "Rules").click()
    expect(rules).to_contain_text("You start with one card")
    expect(rules).not_to_contain_text("split")
    assert_accessible(page)
    page.wait_for_timeout(600)  # Close opens where Rules was, so a quick press counts as a double
    named(page, "Close").click()

    deal(page, "European", "2 3", blackjack_pays="6:5")
    named(page, "Rules").click()
    for words in ("wins 6 for every 5", "make 9 to 11", "does not check for blackjack"):
        expect(rules).to_contain_text(words)


def test_a_chosen_ace_shows_its_value_and_is_named_in_the_review(visit):
    page = visit(screen="phone")
    deal(page, "Lab", "As 8h Ad 10 4 K")
    expect(page.locator("#banner")).to_have_text("Does your ace count 1 or 11?")
    assert_accessible(page)
    play(page, "ace-11", "hit", "hit", "ace-1", "stand")
    expect(page.locator("#hands .value")).to_have_text(["11", "1"])
    expect(cards_in(page, "#hands").last).to_have_accessible_name("ace of diamonds, counted as 1")
    expect(page.locator("#score")).to_have_text("Won 1 · Tied 0 · Lost 0 · Net +1")
    expect(page.get_by_role("status")).to_contain_text("8 of hearts, ace of diamonds: 20, win")
    held = page.locator("#review td:first-child")
    expect(held).to_have_text(["An ace", "11", "19", "19 and an ace", "20"])


def test_insurance_and_a_split_with_hints_review_and_chart(visit):
    page = visit(errors_expected=True)  # a hint may be refused for coming too late
    deal(page, "Casino", "8, A, 8, 6, 3, 10, 10", decks="Endless", surrender="Late")
    page.get_by_label("Hints").check()
    expect(page.locator("#hint")).to_contain_text("Best: no insurance.")
    expect(page.locator("#hint")).to_contain_text("Numbers are the average win, in bets")
    expect(cards_in(page, "#dealer").last).to_have_accessible_name("a face-down card")
    play(page, "insure")
    expect(page.locator("#why")).to_contain_text("no blackjack, so the insurance is lost")
    expect(page.locator("#moves small:not(:empty)")).to_have_count(5)
    expect(button(page, "surrender")).to_contain_text("−1.000")
    play(page, "split")
    expect(page.locator(".hand[aria-current] .caption")).to_contain_text("Hand 1 11")
    play(page, "double")
    expect(page.locator(".hand[aria-current] .caption")).to_contain_text("Hand 2 18")
    play(page, "stand")
    expect(page.locator("#banner")).to_have_text("You win 2.5 bets")
    expect(page.locator("#review .mistake")).to_have_count(2)
    held = page.locator("#review td:first-child")
    expect(held).to_have_text(["a pair of 8s", "a pair of 8s", "Hand 1: 11", "Hand 2: 18"])

    page.get_by_text("Best chart").click()
    sixteen = page.get_by_role("row").filter(has_text="hard 16").get_by_role("cell")
    expect(sixteen).to_have_text(["S"] * 5 + ["H", "H", "Rh", "Rh", "Rh"])
    assert_accessible(page)


INSURED = "The dealer has blackjack. Insurance won 1 bet, and your hand lost 1 bet."
RESULTS = [
    ("10,K,10,A", "", "You lose 1 bet", "The dealer has blackjack."),
    ("10,A,10,K", "insure", "A tie", INSURED),
    ("A,K,K,A", "", "A tie", "You and the dealer both have blackjack."),
    ("A,9,K,8", "", "You win 1.5 bets", "Your blackjack pays 3:2."),
    ("10,6,9,10,8", "stand", "You win 1 bet", "The dealer went bust with 24."),
    ("10,6,9,10,8", "hit", "You lose 1 bet", "You went bust with 27."),
    ("10,10,8,9", "stand", "You lose 1 bet", "The dealer's 19 beats your 18."),
    ("9,9,9,9,A,8", "split stand stand", "A tie", "The dealer has 18. Your hands cancel out."),
    ("10,10,9,9", "stand", "A tie", "You and the dealer both have 19."),
]
RESULTS_UNDER_OTHER_RULES = [
    ("10,10,9,9", "stand", "You both have 19, and the dealer wins equal totals."),
    ("A,K,K,A", "", "You both have blackjack, and the dealer wins ties."),
    ("10,K,6,9", "surrender", "You surrendered half your bet."),
    ("10,K,6,A", "surrender", "The dealer has blackjack, so a late surrender loses the whole bet."),
    ("2,K,2,K,3,3,4", "hit hit hit", "5 cards without going bust win: a Charlie."),
]


def test_each_result_comes_with_its_reason_and_a_tie_has_one_name(visit):
    page = visit()
    choose(page, "Casino")  # its random hand may be over at once, and may even tie
    tied = page.locator("#banner").text_content() == "A tie"
    for cards, moves, banner, why in RESULTS:
        page.locator("#options").evaluate("panel => panel.open = true")
        page.locator("#cards").fill(cards)
        submit(page)
        play(page, *moves.split())
        expect(page.locator("#banner")).to_have_text(banner)
        expect(page.locator("#why")).to_have_text(why)
    expect(page.locator("#hands .caption")).to_have_text("You 19 tie")
    expect(page.locator("#score")).to_contain_text(f"Tied {4 + tied}")

    set_options(page, ties="Dealer wins", peek="No", surrender="Late", charlie="5 cards")
    for cards, moves, why in RESULTS_UNDER_OTHER_RULES:
        page.locator("#cards").fill(cards)
        submit(page)
        play(page, *moves.split())
        expect(page.locator("#why")).to_have_text(why)
    expect(page.locator("#hands .caption")).to_have_text("You 14 Charlie +1")


def test_a_reason_that_the_page_does_not_know_is_not_replaced_by_a_guess(visit):
    def with_new_reason(route):
        game = route.fetch().json()
        game["hands"][0]["reason"] = "three_sevens"
        route.fulfill(json=game)

    page = visit()
    deal(page, "Lab", "10 9 10")
    page.route("**/stand", with_new_reason)
    play(page, "stand")
    expect(page.locator("#banner")).to_have_text("You lose 1 bet")
    expect(page.locator("#why")).to_be_empty()


def test_where_the_review_and_the_chart_differ_a_line_says_why(visit):
    page = visit()
    deal(page, "Casino", "10,4,2,10,5")
    play(page, "stand")
    expect(page.locator("#review .mistake")).to_have_count(1)
    expect(page.locator("#review")).to_contain_text("see your exact cards")
    page.get_by_text("Best chart").click()
    twelve = page.get_by_role("row").filter(has_text="hard 12").get_by_role("cell")
    expect(twelve.nth(2)).to_have_text("S")
    expect(page.locator("#chart")).to_contain_text("see your exact cards")


def test_a_cost_that_rounds_to_nothing_is_no_mistake(visit, api):
    page = visit()
    game = deal(page, "Casino", "8,10,7,7,A,K")
    play(page, "hit", "hit")
    assert 0 < api.get(f"/games/{game['id']}/review").json()["regret"] < 0.0005
    expect(page.locator("#review")).to_contain_text("next to none")
    expect(page.locator("#review")).not_to_contain_text("0.000")
    expect(page.locator("#review .mistake")).to_have_count(0)


def test_the_chart_says_who_is_ahead(visit):
    page = visit()
    page.get_by_text("Best chart").click()
    expect(page.locator("#chart")).to_contain_text("the house edge is")
    deal(page, "Casino", "", decks="Endless", blackjack_pays="2:1")
    expect(page.locator("#chart")).to_contain_text("you are ahead: on average you win 1.")


@pytest.mark.parametrize(("motion", "counts"), [("no-preference", [0, 1, 2, 3]), ("reduce", [3])])
def test_the_dealer_draws_one_by_one_unless_motion_is_reduced(visit, motion, counts):
    page = visit(reduced_motion=motion)
    deal(page, "Lab", "9 10 4 10")
    page.evaluate("""() => {
        const dealer = document.getElementById("dealer");
        window.counts = new Set();
        new MutationObserver(() => counts.add(dealer.querySelectorAll("svg").length))
            .observe(dealer, { childList: true });
    }""")
    play(page, "stand")
    expect(page.locator("#banner")).to_have_text("You win 1 bet")
    assert page.evaluate("[...counts]") == counts


def test_a_reload_resumes_the_game_and_counts_it_once(visit):
    page = visit()
    deal(page, "Sutton-Barto", "10 9 10 9")
    page.reload()
    expect(named(page, "Sutton-Barto")).to_have_attribute("aria-pressed", "true")
    play(page, "stand")
    for _ in range(2):
        expect(page.locator("#banner")).to_have_text("You win 1 bet")
        expect(page.locator("#score")).to_contain_text("Won 1 ")
        page.reload()


def test_a_seed_stays_text_in_the_page_and_in_the_command(visit, need):
    need("curl")
    seed = '<img src=x onerror=alert(1)> it\'s "$(echo no)" `x` \\ !'
    page = visit()
    game = deal(page, "Lab", "9", seed)
    command = page.locator("#requests code").first.text_content()
    pasted = json.loads(
        subprocess.run(["sh", "-c", command], capture_output=True, check=True).stdout
    )
    assert pasted["fairness"]["commitment"] == game["fairness"]["commitment"]
    expect(page.get_by_text("gets other cards unless it has a seed")).to_be_visible()

    play(page, "stand")
    expect(page.locator("#requests details[open] pre")).to_contain_text(json.dumps(seed))
    expect(page.locator("#in-force")).to_contain_text(seed)
    expect(page.locator("img")).to_have_count(0)
