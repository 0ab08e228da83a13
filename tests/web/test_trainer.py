"""The counting trainer."""

from playwright.sync_api import expect

from tests.web.pages import assert_accessible, named, open_table, play, sit

# Rounds that end when the player stands.
WIN = "10 10 10 9 "  # Hi-Lo: -3
LOSS = "2 6 3 4 7 "  # Hi-Lo: +4


def seated(visit, api, cards, screen="desktop", **options):
    return sit(visit(f"/table?id={open_table(api, cards, **options)}", screen=screen), "Ann")


def test_the_count_follows_the_cards_in_each_system_and_starts_again_at_a_shuffle(visit, api):
    page = seated(visit, api, WIN + LOSS, rules={"decks": 2}, penetration=0.08)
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
    page.get_by_label("System").select_option(label="Zen")
    expect(count).to_have_text("Running −2 · True −2")
    page.get_by_label("System").select_option(label="KO")
    expect(count).to_have_text("Running −4")
    expect(page.locator("#method")).to_contain_text("Start from −4")

    play(page, "stand")
    expect(page.locator("#notice")).to_have_text("The shoe has been shuffled.")
    page.get_by_label("System").select_option(label="Hi-Lo")
    expect(count).to_have_text("Running 0 · True 0")
    expect(page.locator("#shoe-words")).to_have_text("Shoe 2 · 104 unseen")


def test_a_hidden_count_is_asked_for_and_accuracy_and_chips_are_kept(visit, api):
    page = seated(visit, api, LOSS * 4, screen="phone")
    page.get_by_label("Ask me").check()
    rounds = 0
    while not page.locator("#quiz").is_visible():
        play(page, "bet", "stand")
        rounds += 1
        expect(page.locator("#plot figcaption")).to_contain_text(f"after {rounds} round")
        assert rounds <= 4
    expect(page.locator("#count")).to_be_empty()
    assert_accessible(page)
    page.get_by_label("Running count?").fill(str(4 * rounds))
    page.get_by_label("True?").fill("-1")
    named(page, "Check").click()
    true_count = 4 * rounds * 52 // (312 - 5 * rounds)
    expect(page.locator("#marking")).to_have_text(
        f"Right: the running count is +{4 * rounds}. No: the true count is +{true_count}, not −1."
    )

    page.reload()
    named(page, "Ask now").click()
    page.get_by_label("Running count?").fill("0")
    page.keyboard.press("Enter")
    expect(page.locator("#accuracy")).to_contain_text(
        "running count 1 of 2 (50%), true count 0 of 1 (0%)"
    )
    expect(page.locator("#plot figcaption")).to_have_text(
        f"{1000 - 10 * rounds} chips (−{10 * rounds}) after {rounds} rounds"
    )
    assert len(page.locator("#plot polyline").get_attribute("points").split()) == rounds + 1


def test_an_endless_deck_offers_a_table_that_can_be_counted(visit, api):
    page = visit(f"/table?id={open_table(api, preset='lab')}")
    expect(page.locator("#trainer")).to_contain_text("An endless deck has nothing to count")
    named(page, "Open a casino table, with a shoe").click()
    expect(page.get_by_label("System")).to_be_visible()
