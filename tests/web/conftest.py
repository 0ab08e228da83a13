import pytest
from playwright.sync_api import expect, sync_playwright

SCREENS = {
    "desktop": {"viewport": {"width": 1280, "height": 800}},
    "phone": {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True},
}

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")  # Playwright keeps an event loop running, which others cannot share
def browser(need):
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=need("chromium"), args=quiet)


@pytest.fixture
def visit(browser, live):
    """Open a page. It must ask no other host, and may log errors only if that is expected."""
    contexts, complaints = [], []

    def open_page(path="/", *, screen="desktop", url=live.url, errors_expected=False, **options):
        contexts.append(browser.new_context(**SCREENS[screen], **options))
        page = contexts[-1].new_page()
        page.on("pageerror", complaints.append)
        page.on("request", lambda r: r.url.startswith((url, "data:")) or complaints.append(r.url))
        if not errors_expected:
            page.on("console", lambda m: m.type == "error" and complaints.append(m.text))
        page.goto(url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []
