import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from blackjack_service.settings import Settings
from tests.cores import use_cores
from tests.play.tables.seats import Clock
from tests.server.threaded import serving
from tests.web.pages import HOST_NAME, SCREENS

expect.set_options(timeout=30_000)

# The first four reach for the network. The rest draw Chromium's own toolbar, at a second a window.
UNWANTED = (
    *("HttpsUpgrades", "MediaRouter", "OptimizationHints", "Translate"),
    *("InitialWebUI", "PreloadTopChromeWebUI", "WebUIReloadButton"),
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup"),
)


def pytest_runtest_setup():
    use_cores(all_cores=True)  # a browser is many processes


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which others cannot share
def browser(need):
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        quiet.append(f"--disable-features={','.join(UNWANTED)}")
        named = ["--no-proxy-server", f"--host-resolver-rules=MAP {HOST_NAME} 127.0.0.1"]
        yield playwright.chromium.launch(executable_path=need("chromium"), args=quiet + named)


@pytest.fixture
def visit(browser, live):
    """Open a page in a browser of its own. `before` is given the page before it loads.

    It must ask no other host, raise no alert, and may log errors only if that is expected.
    """
    contexts, complaints = [], []

    def open_page(
        path="/", *, screen="desktop", url=live.url, errors_expected=False, before=None, **options
    ):
        options = {"reduced_motion": "reduce", **SCREENS[screen], **options}
        contexts.append(browser.new_context(**options))
        contexts[-1].on("weberror", lambda failure: complaints.append(failure.error.stack))
        page = contexts[-1].new_page()
        page.on("dialog", lambda dialog: complaints.append(dialog.message))
        page.on("request", lambda r: r.url.startswith((url, "data:")) or complaints.append(r.url))
        if not errors_expected:
            page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
        if before:
            before(page)
        page.goto(url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


@pytest.fixture(scope="session", autouse=True)
def _openapi_built(live):
    """On a busy machine, the first request for it can outlast a page's timeout."""
    httpx.get(f"{live.url}/openapi.json", trust_env=False, timeout=120)


@pytest.fixture(scope="session")
def api(live):
    """Requests from outside the browser, as curl or a bot would make them."""
    checked = {"response": [httpx.Response.raise_for_status]}
    with httpx.Client(base_url=live.url, trust_env=False, timeout=30, event_hooks=checked) as api:
        yield api


@pytest.fixture
def server_with_clock():
    """The address of a real server whose tables' clock a test can move, and that clock."""
    clock = Clock()
    with serving(Settings(rate_limit="off"), "httptools") as (server, port):
        server.config.app.state.services.clock = clock
        yield f"http://127.0.0.1:{port}", clock
