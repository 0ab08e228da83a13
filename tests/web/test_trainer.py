"""The counting trainer, and the shuffles that a counter must not miss."""

from playwright.sync_api import expect

from tests.web.pages import (
    another_tab,
    answer_quiz,
    assert_accessible,
    assert_in_view,
    at_rest,
    cards_in,
    named,
    open_table,
    play,
    player_of,
    seat_bot,
    sit,
    stop_time,
)

# Rounds that end when the player stands.
WIN = "10 10 10 9 "  # Hi-Lo: -3
LOSS = "2 6 3 4 7 "  # Hi-Lo: +4


def seated(visit, api, cards, screen="desktop", **options):
    return sit(visit(f"/table?id={open_table(api, cards, **options)}", screen=screen), "Ann")


def test_one_tap_on_the_first_page_leads_to_a_seat_with_the_count_and_a_choice_of_decks(visit):
    page = visit(screen="small")
    expect(cards_in(page, "#hands")).to_have_count(1)  # the lab game comes first
    named(page, "Count cards").tap()
    for unseen in (312, 104):
        expect(page.locator("#shoe-words")).to_have_text(f"Shoe 1 · {unseen} unseen")
        expect(page.locator("#count")).to_have_text("Running 0 · True 0")
        expect(page.locator("#banner")).to_have_text("Place your bet")
        assert "#" not in page.url
        if unseen == 312:
            named(page, "Trainer ↓").tap()
            expect(named(page, "2 decks")).to_be_in_viewport()
            at_rest(page)
            named(page, "2 decks").tap()


def test_an_endless_deck_offers_a_table_that_can_be_counted(visit, api):
    page = visit(f"/table?id={open_table(api, preset='lab')}")
    expect(page.locator("#trainer")).to_contain_text("To start counting, choose a number of decks")
    named(page, "1 deck").click()
    expect(page.get_by_label("System")).to_be_visible()


def test_the_count_follows_the_cards_in_each_system(visit, api):
    page = seated(visit, api, WIN + LOSS, rules={"decks": 2})
    count = page.locator("#count")
    page.get_by_label("Show it").check()
    expect(page.get_by_label("System").locator("option")).to_have_count(
        len(api.get("/counts").json())
    )
    play(page, "bet", "stand")
    expect(count).to_have_text("Running −3 · True −2")  # -3 * 52 / 100, rounded down
    play(page, "bet")
    expect(count).to_have_text("Running 0 · True 0")  # the hole card is unseen
    expect(page.locator("#shoe-words")).to_have_text("Shoe 1 · 97 unseen")
    for system, shown in (
        ("Zen", "Running −2 · True −2"),
        ("Halves (doubled)", "Running −2 · True −2"),
        ("KO", "Running −4"),
    ):
        page.get_by_label("System").select_option(label=system)
        expect(count).to_have_text(shown)
    expect(page.locator("#method")).to_contain_text("Start from −4")


def test_a_shuffle_stays_on_the_felt_until_the_new_shoes_first_round_is_over(visit, api):
    options = {"rules": {"decks": 2}, "penetration": 0.08, "seed": "1"}
    page = seated(visit, api, WIN + LOSS, **options)
    page.get_by_label("Show it").check()
    play(page, "bet", "stand", "bet", "stand")
    expect(page.locator("#count")).to_have_text("Was +1 · New shoe 0")
    expect(page.locator("#shoe-words")).to_have_text("Shoe 2 · 104 unseen")
    for _ in range(2):
        expect(page.locator("#shuffle")).to_have_text("Shuffled. These cards ended shoe 1.")
        expect(page.locator("#count")).to_have_text("Was +1 · New shoe 0")
        page.reload()
    play(page, "bet")
    expect(page.locator("#shuffle")).to_have_text("Shuffled. Shoe 2 has begun.")
    play(page, "stand")
    expect(page.locator("#shuffle")).to_be_empty()


def test_a_shoes_last_round_is_asked_about_with_all_that_it_takes_in_view(visit, api):
    page = seated(visit, api, LOSS, screen="small", rules={"decks": 1}, penetration=0.08)
    page.get_by_label("Ask me").check()
    play(page, "bet", "stand")
    context = page.locator("#quiz-context")
    expect(context).to_have_text("Shoe 1, before the shuffle: 47 cards unseen.")
    page.reload()
    expect(context).to_have_text("Shoe 1, before the shuffle: 47 cards unseen.")
    named(page, "Skip").click()
    page.reload()
    expect(named(page, "Ask now")).to_be_visible()
    expect(page.locator("#quiz")).to_be_hidden()
    named(page, "Ask now").click()
    for part in ("#shuffle", "#quiz", ".mine"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    assert_in_view(page, "#quiz input, #quiz button")
    assert page.locator("#running").bounding_box()["height"] >= 44
    answer_quiz(page, 4, 4)
    expect(page.locator("#marking .right")).to_have_count(2)


def test_a_shoe_that_runs_out_says_that_the_count_starts_again(visit, api):
    # Eleven rounds leave eight cards, and the twelfth needs more.
    tens = iter(["10", "J", "Q"] * 4)
    holes = iter(["9"] * 4 + ["8"] * 4 + ["K"] * 4)
    rounds = [f"{card} {next(tens)} {card} {next(holes)}" for card in "22334455667"]
    cards = " ".join([*rounds, "7 Q 7 K A A A A"])
    table = open_table(api, cards, rules={"decks": 1}, penetration=0.9, seed="1")
    page = sit(visit(f"/table?id={table}"), "Ann")
    page.get_by_label("Show it").check()
    player = player_of(page)
    for _ in rounds:
        api.post(f"{player}/bet", json={"amount": 10})
        api.post(f"{player}/stand")
    expect(page.locator("#shoe-words")).to_have_text("Shoe 1 · 8 unseen")
    play(page, "bet", "split", "hit", "hit", "hit")
    expect(page.locator("#shuffle")).to_contain_text("Count again from the cards on the table")
    play(page, "stand")
    expect(page.locator("#shuffle")).to_contain_text("Shoe 1 ran out in this round")
    record = api.get(f"/tables/{table}").json()["last_round"]
    hands = [record["dealer"], *record["boxes"][0]["hands"]]
    tags = api.get("/counts").json()["hi-lo"]
    count = sum(tags.get(card["rank"], tags["10"]) for hand in hands for card in hand["cards"])
    expect(page.locator("#count")).to_contain_text(f"Was {count:+}".replace("-", "−"))


def test_a_hidden_count_is_asked_for_and_accuracy_and_chips_are_kept(visit, api):
    page = seated(visit, api, LOSS * 5, screen="phone")
    page.get_by_label("Ask me").check()
    rounds = 0
    while not page.locator("#quiz").is_visible():
        play(page, "bet", "stand")
        rounds += 1
        expect(page.locator("#plot figcaption")).to_contain_text(f"after {rounds} round")
        assert rounds <= 4
    expect(page.locator("#count")).to_be_empty()
    assert_accessible(page)
    answer_quiz(page, 4 * rounds, -1)
    true_count = 4 * rounds * 52 // (312 - 5 * rounds)
    right, wrong = page.locator("#marking .right"), page.locator("#marking .wrong")
    expect(right).to_have_text(f"✓ Right: the running count is +{4 * rounds}.")
    expect(wrong).to_contain_text(f"✗ No: the true count is +{true_count}, not −1 (+{4 * rounds} ÷")
    colour = "(each) => getComputedStyle(each).backgroundColor"
    assert right.evaluate(colour) != wrong.evaluate(colour)

    page.reload()
    expect(page.locator("#accuracy")).to_contain_text(
        "running count 1 of 1 (100%), true count 0 of 1 (0%)"
    )
    expect(page.locator("#plot figcaption")).to_have_text(
        f"{1000 - 10 * rounds} chips (−{10 * rounds}) after {rounds} rounds"
    )
    assert len(page.locator("#plot polyline").get_attribute("points").split()) == rounds + 1


def test_any_minus_is_read_and_a_position_is_scored_once(visit, api):
    page = seated(visit, api, WIN + "A 9 K 8")
    page.get_by_label("Ask me").check()
    play(page, "bet", "stand")
    for typed in ("−3", "-3", " – 3", "－３", "±3"):
        named(page, "Ask now").click()
        page.locator("#running").press_sequentially(typed.removeprefix("±"))
        if typed.startswith("±"):
            page.locator("#running-sign").click()
        page.keyboard.press("Enter")
        expect(page.locator("#marking .right")).to_contain_text("is −3")
    expect(page.locator("#marking")).to_contain_text("Not scored again")
    expect(page.locator("#accuracy")).to_contain_text("running count 1 of 1")
    play(page, "bet")  # a blackjack, so the page never sees this round in play
    expect(page.locator("#marking")).to_be_empty()


def test_two_tabs_add_to_one_accuracy(visit, api, live):
    first = visit(f"/table?id={open_table(api)}")
    second = another_tab(first, f"{live.url}/table?id={open_table(api)}")
    for page in (first, second):
        page.get_by_label("Ask me").check()
    for page, given in ((first, 0), (second, 1)):
        named(page, "Ask now").click()
        answer_quiz(page, given)
    for page in (first, second):
        expect(page.locator("#accuracy")).to_contain_text("running count 1 of 2")


def test_a_betting_key_during_the_question_gets_an_answer(visit, api):
    page = seated(visit, api, WIN)
    page.get_by_label("Ask me").check()
    named(page, "Ask now").click()
    page.keyboard.press("b")
    expect(page.locator("#notice")).to_contain_text("Answer the question first")
    expect(page.locator("#running")).to_have_value("")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    expect(page.locator("#banner")).to_have_text("Your move")


def test_a_true_count_beyond_forty_is_right(visit, api):
    # Eleven rounds leave the eight cards that Zen counts most.
    small = iter("2222333366667777AAAA88")
    tens, holes = iter(["10", "J", "Q"] * 4), iter(["K"] * 4 + ["9"] * 4 + ["8", "8", "Q"])
    cards = " ".join(f"{next(small)} {next(tens)} {next(small)} {next(holes)}" for _ in range(11))
    page = seated(visit, api, cards, rules={"decks": 1}, penetration=0.9)
    page.get_by_label("System").select_option(label="Zen")
    player = player_of(page)
    for _ in range(11):
        api.post(f"{player}/bet", json={"amount": 10})
        api.post(f"{player}/stand")
    expect(page.locator("#shoe-words")).to_have_text("Shoe 1 · 8 unseen")
    page.get_by_label("Ask me").check()
    named(page, "Ask now").click()
    answer_quiz(page, -16, -104)
    expect(page.locator("#marking .right")).to_have_count(2)


def test_a_wrong_true_count_gets_a_sum_that_comes_out(visit, api):
    page = seated(visit, api, "10 9 9 9")
    page.get_by_label("Ask me").check()
    play(page, "bet", "stand")
    named(page, "Ask now").click()
    answer_quiz(page, -1, 0)
    expect(page.locator("#marking .wrong")).to_contain_text("−1 ÷ 5.9 decks = −0.2, rounded down")
    sums = page.evaluate("""async () => {
        const { trueCountSum } = await import("./static/table/count.js");
        return [[6, 157, 1], [-8, 9, -47], [4, 104, 2]]
            .map(([running, unseen, whole]) => trueCountSum({ running, unseen, true: whole }));
    }""")
    assert sums == [
        "+6 ÷ 3.02 decks = +1.99, rounded down",
        "−8 ÷ 0.173 decks = −46.222, rounded down",
        "+4 ÷ 2.0 decks = +2",
    ]


def test_the_count_keeps_up_with_the_dealers_cards_and_a_question_waits_for_them(visit, api):
    table = open_table(api, "10 2 10 3 4 5 K  10 2 10 3 4 5 K")
    page = sit(visit(f"/table?id={table}", reduced_motion="no-preference"), "Ann")
    page.get_by_label("Show it").check()
    play(page, "bet")
    page.evaluate("""() => {
        window.counts = new Set();
        const shown = () => document.querySelectorAll("#dealer svg").length;
        new MutationObserver(() => counts.add(`${shown()}: ${count.textContent.split(" ")[1]}`))
            .observe(document.querySelector(".felt"), { childList: true, subtree: true });
    }""")
    play(page, "stand")
    expect(page.locator("#banner")).to_have_text("You win 10 chips")
    assert page.evaluate("[...counts]") == ["1: −1", "2: 0", "3: +1", "4: +2", "5: +1"]

    page.get_by_label("Ask me").check()
    play(page, "bet")
    stop_time(page)
    play(page, "stand")
    named(page, "Ask now").click()
    expect(page.locator("#banner")).to_have_text("The dealer's turn")
    expect(page.locator("#quiz")).to_be_hidden()
    page.clock.resume()
    expect(page.locator("#quiz-context")).to_contain_text("298 cards unseen")
    answer_quiz(page, 2)
    expect(page.locator("#marking .right")).to_have_count(1)


def test_arrow_keys_never_reveal_the_count_and_a_reset_can_be_undone(visit, api):
    page = seated(visit, api, WIN)
    page.get_by_label("Ask me").check()
    page.keyboard.press("ArrowUp")
    page.get_by_label("Ask me").press("ArrowLeft")
    expect(page.get_by_label("Show it")).to_be_focused()
    expect(page.get_by_label("Ask me")).to_be_checked()
    expect(page.locator("#count")).to_be_empty()

    named(page, "Ask now").click()
    answer_quiz(page, 0)
    named(page, "Reset").click()
    expect(page.locator("#accuracy")).to_contain_text("Your accuracy was reset")
    named(page, "Undo").press("Enter")
    page.reload()
    expect(page.locator("#accuracy")).to_contain_text("running count 1 of 1")
    expect(page.get_by_label("Show it")).to_be_visible()
    page.get_by_label("Show it").press("Space")
    expect(page.locator("#count")).to_contain_text("Running 0")


def test_the_deck_buttons_ask_before_they_leave_and_leave_no_seat_behind(visit, api, live):
    table = open_table(api, WIN)
    page = sit(visit(f"/table?id={table}", errors_expected=True), "Ann")
    play(page, "bet")
    seat_bot(api, table, "Friend")
    named(page, "6 decks").click()
    expect(page.locator("#notice")).to_have_text("This table has 6 decks already.")
    for choice in ("Stay", "Leave"):
        assert table in page.url
        named(page, "2 decks").click()
        expect(page.get_by_role("alertdialog")).to_contain_text("Your hand will stand")
        page.get_by_role("alertdialog").get_by_role("button", name=choice).press("Enter")
    expect(page.locator("#shoe-words")).to_have_text("Shoe 1 · 104 unseen")
    expect(page.locator(".mine")).to_be_visible()
    assert [player["name"] for player in api.get(f"/tables/{table}").json()["players"]] == [
        "Friend"
    ]

    practice = page.url
    for _ in range(2):
        page = another_tab(page, live.url)
        expect(page.locator("#your-seats li")).to_have_text(
            ["Ann, with 1,000 chips after 0 rounds, at a table of 1 player with 2 decks"]
        )
        named(page, "Count cards").click()
        expect(page.locator(".mine")).to_be_visible()
        assert page.url == practice


def test_a_question_does_not_take_the_buttons_while_the_clock_runs(visit, api):
    table = open_table(api, WIN)
    page = sit(visit(f"/table?id={table}"), "Ann")
    page.get_by_label("Ask me").check()
    play(page, "bet")
    seat_bot(api, table)
    expect(page.get_by_role("timer")).to_be_visible()
    named(page, "Ask now").click()
    expect(page.locator("#notice")).to_contain_text("Make your move first")
    expect(page.locator("#quiz")).to_be_hidden()
