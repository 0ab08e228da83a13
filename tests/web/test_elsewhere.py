"""The main flow and the Copy buttons under a host name, under a prefix, and in Firefox."""

import sys

import pytest
from marionette_driver import By, Wait, errors
from marionette_driver.keys import Keys
from marionette_driver.marionette import Marionette
from playwright.sync_api import expect

from tests.processes import Process, environment, free_port
from tests.web.pages import HOST_NAME, deal, named, play, seat_bot, sit

MOUNTED = """
import sys, fastapi, uvicorn
from blackjack_service.app import create_app
inner = create_app()
outer = fastapi.FastAPI(lifespan=lambda _: inner.router.lifespan_context(inner))
outer.mount("/casino", inner)
uvicorn.run(outer, port=int(sys.argv[1]), timeout_graceful_shutdown=1)
"""


def pasted(page, field):
    field.fill("")
    field.press("Control+V")
    return field.input_value()


def test_on_plain_http_under_a_host_name_and_a_prefix(visit):
    port = free_port()
    with Process(sys.executable, "-c", MOUNTED, str(port), port=port, env=environment()):
        url = f"http://{HOST_NAME}:{port}/casino"
        page = visit(url=url)
        assert not page.evaluate("isSecureContext")
        game = deal(page, "Casino", "10 6 9 10 8")
        play(page, "stand")
        expect(page.locator("#review")).to_contain_text("Every move was the best one")
        copy = page.locator("#requests .copy").first
        copy.click()
        expect(copy).to_have_text("Copied")
        expect(copy).to_have_text("Copy")
        assert pasted(page, page.locator("#seed")) == f"curl {url}/games/{game['id']}/review"

        named(page, "Clear the seed").click()
        named(page, "Open a table").click()
        named(page, "Copy link").click()
        assert pasted(page, page.get_by_label("Your name")) == page.url
        assert page.url.startswith(f"{url}/table?id=")
        play(sit(page, "Ann"), "bet", "stand")
        expect(page.locator("#banner")).to_have_text("You win 10 chips")


class Firefox:
    """Playwright drives only its own build of Firefox; Mozilla's Marionette drives a stock one."""

    def __init__(self, driver):
        self.driver = driver
        retryable = (errors.NoSuchElementException, errors.StaleElementException)
        self.wait = Wait(driver, timeout=30, ignored_exceptions=retryable)

    def find(self, selector):
        def shown(driver):
            element = driver.find_element(By.CSS_SELECTOR, selector)
            return element.is_displayed() and element

        return self.wait.until(shown, message=selector)

    def sees(self, selector, text):
        self.wait.until(lambda _: text in self.find(selector).text, message=text)

    def play(self, name):
        self.find(f"#controls [name={name}][aria-disabled=false]").click()

    def pasted(self, selector):
        field = self.find(selector)
        field.send_keys(Keys.CONTROL, "v")
        text = field.get_property("value")
        field.send_keys(Keys.BACK_SPACE * len(text))
        return text


@pytest.fixture
def firefox(need, tmp_path):
    driver = Marionette(
        bin=need("firefox-esr"),
        port=free_port(),
        headless=True,
        workspace=str(tmp_path),
        gecko_log=str(tmp_path / "log"),
        prefs={"network.dns.localDomains": HOST_NAME, "network.proxy.type": 0},
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_in_firefox_on_plain_http(firefox, live, api):
    url = f"http://{HOST_NAME}:{live.port}"
    firefox.driver.navigate(url)
    firefox.find("#hands .card")
    firefox.find("#presets [value=casino]").click()
    firefox.sees("#brief", "6-DECK")
    firefox.find("#options summary").click()
    firefox.find("#decks")
    firefox.find("#cards").send_keys("10 6 9 10 8 9 8", Keys.ENTER)
    firefox.sees("#in-force", "Cards: 10, 6")
    firefox.sees("#requests code", '"cards"')
    firefox.play("stand")
    firefox.sees("#why", "The dealer went bust with 24.")
    firefox.sees("#review", "Every move was the best one")
    firefox.find("#requests .copy").click()
    assert firefox.pasted("#seed") == firefox.find("#requests code").text

    firefox.find("#open-table").click()
    firefox.find("#join")
    firefox.find(".invitation .copy").click()
    link = firefox.pasted("#name")
    assert link == firefox.driver.get_url()
    firefox.find("#name").send_keys("Fox", Keys.ENTER)
    firefox.sees(".mine", "Fox (you)")
    bot = seat_bot(api, link.rpartition("=")[2], "Bot")
    api.post(f"{bot}/bet", json={"amount": 10})
    firefox.find("[aria-label='Add 25']").click()
    firefox.play("bet")
    firefox.play("stand")
    firefox.sees("#banner", "Bot is playing")
    api.post(f"{bot}/stand")
    firefox.sees("#banner", "You win 25 chips")
    assert firefox.find(".mine .card").rect["width"] > 40

    firefox.driver.navigate(f"{url}/drill")
    firefox.find("#presets [value=sutton-barto]").click()
    firefox.sees("#brief", "ENDLESS DECK")
    firefox.play("stand")
    firefox.sees("#coverage", "That covers 1 of")
