"""A round of each page in WebKit, Safari's engine. Playwright cannot drive Debian's build."""

import subprocess

import httpx
import pytest

from tests.processes import Process, environment, free_port, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for an element's id
SHOWN = "return [...document.querySelectorAll(arguments[0])].find((e) => e.offsetParent)"
TEXT = "return document.querySelector(arguments[0])?.textContent ?? ''"


class WebKit:
    def __init__(self, driver):
        self.driver, self.session = driver, "/session"
        self.session += "/" + self.post("", capabilities={})["sessionId"]

    def post(self, path, **body):
        reply = self.driver.post(self.session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def run(self, script, *arguments):
        return self.post("/execute/sync", script=script, args=arguments)

    def find(self, selector):
        wait_until(lambda: self.run(SHOWN, selector))
        return f"/element/{self.run(SHOWN, selector)[ELEMENT]}"

    def click(self, selector):
        self.find("#controls[aria-busy=false]:not(.debouncing)")
        self.post(f"{self.find(selector)}/click")

    def type(self, selector, text):
        self.post(f"{self.find(selector)}/value", text=text)

    def play(self, name):
        self.click(f"#controls [name={name}][aria-disabled=false]")

    def sees(self, selector, text):
        wait_until(lambda: text in self.run(TEXT, selector))

    def card_width(self, place):
        return self.driver.get(f"{self.session}{self.find(f'{place} .card')}/rect").json()["value"][
            "width"
        ]


@pytest.fixture
def display(need):
    with subprocess.Popen([need("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE) as screen:
        yield f":{int(screen.stdout.readline())}"
        screen.terminate()


@pytest.fixture
def webkit(need, display):
    port = free_port()
    settings = environment() | {"DISPLAY": display, "no_proxy": "127.0.0.1"}
    with (
        Process(need("WebKitWebDriver"), f"--port={port}", port=port, env=settings) as process,
        httpx.Client(base_url=process.url, trust_env=False, timeout=120) as driver,
    ):
        browser = WebKit(driver)
        yield browser
        driver.delete(browser.session)


def test_a_round_of_each_page(webkit, live):
    webkit.post("/url", url=live.url)
    webkit.find("#hands .card")
    webkit.click("#presets [value=casino]")
    webkit.sees("#brief", "6-deck")
    webkit.click("[data-reveals=options]")
    webkit.find("#decks")
    webkit.type("#cards", "10 6 9 10 8")
    webkit.click("#setup [type=submit]")
    webkit.sees("#requests code", '"cards"')
    webkit.play("stand")
    webkit.sees("#why", "The dealer went bust with 24.")
    webkit.sees("#review", "Every move was the best one")
    assert webkit.card_width("#hands") > 30

    webkit.click("#open-table")
    webkit.type("#name", "Kit")
    webkit.click("#sit-down")
    webkit.sees(".mine", "Kit (you)")
    webkit.click("[aria-label='Add 25']")
    webkit.play("bet")
    webkit.play("stand")
    webkit.sees("#banner", "You win 25 chips")
    assert webkit.card_width(".mine") > 30

    webkit.click("[name=mode][value=ask]")
    webkit.click("#ask-now")
    webkit.type("#running", "-1")
    webkit.click("#quiz [type=submit]")
    webkit.sees("#marking", "Right: the running count is −1")
    assert not webkit.run(SHOWN, "#why")  # the verdict takes its place

    webkit.post("/url", url=f"{live.url}/drill")
    webkit.click("#presets [value=sutton-barto]")
    webkit.sees("#brief", "Endless deck")
    webkit.play("stand")
    webkit.sees("#score", "of 1 right")
    assert webkit.card_width("#hands") > 30
