"""A front end of one's own, served from another port, in Chromium."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from blackjack_service.settings import Settings
from tests.server.threaded import serving
from tests.web.pages import HOST_NAME

PLAY = """async (api) => {
  const post = (path, body, headers) => fetch(api + path, {
    method: "POST",
    body: JSON.stringify(body),
    headers: {"Content-Type": "application/json", ...headers},
  });
  const dealt = await post("/games", {cards: [2, 3, 4]});
  const game = dealt.headers.get("Location");
  const version = {"If-Match": dealt.headers.get("ETag")};
  const hit = await post(`${game}/hit`, {}, version);
  const retried = await post(`${game}/hit`, {}, version);
  const stale = await post(`${game}/stand`, {}, version);
  const full = await post("/games", {});
  const deleted = await fetch(api + game, {method: "DELETE"});
  return {
    etag: hit.headers.get("ETag"),
    replayed: retried.headers.get("Idempotent-Replayed"),
    stale: (await stale.json()).code,
    full: [full.status, Number(full.headers.get("Retry-After")) > 0],
    deleted: deleted.status,
  };
}"""
WATCH = """async (api) => {
  const table = api + (await fetch(`${api}/tables`, {method: "POST"})).headers.get("Location");
  const stream = new EventSource(`${table}/events`);
  const next = () => new Promise((resolve, reject) => {
    stream.addEventListener("table", (event) => resolve(event.data));
    stream.onerror = reject;
    setTimeout(reject, 30000);
  });
  const before = await next();
  const change = next();
  await fetch(`${table}/players`, {method: "POST", body: '{"name": "north"}'});
  const after = await change;
  stream.close();
  return [before, after].map((state) => state.includes("north"));
}"""
READ = """([api, credentials]) =>
  fetch(`${api}/presets`, {credentials}).then((reply) => reply.status, (error) => error.message)"""


@pytest.fixture
def service():
    with serving(Settings(max_games=1)) as (_, port):
        yield f"http://127.0.0.1:{port}"


@pytest.fixture
def front_end(browser, tmp_path):
    """Open an empty page under this host name, from a server that is not the service."""
    files = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as server, browser.new_context() as context:
        threading.Thread(target=server.serve_forever).start()

        def open_page(host):
            page = context.new_page()
            page.goto(f"http://{host}:{server.server_port}/")
            return page

        yield open_page
        server.shutdown()


@pytest.mark.parametrize("host", ["localhost", "app.localhost", "127.0.0.1"])
def test_a_local_page_plays_and_watches_but_sends_no_credentials(front_end, service, host):
    page = front_end(host)
    assert page.evaluate(PLAY, service) == {
        "etag": '"1"',
        "replayed": "true",
        "stale": "stale_version",
        "full": [503, True],
        "deleted": 204,
    }
    assert page.evaluate(WATCH, service) == [False, True]
    assert page.evaluate(READ, [service, "include"]) == "Failed to fetch"


def test_a_page_from_elsewhere_is_refused_and_logged(front_end, service, caplog):
    page = front_end(HOST_NAME)
    assert page.evaluate(READ, [service, "omit"]) == "Failed to fetch"
    assert f"refused the origin '{page.url.rstrip('/')}'" in caplog.text


def test_the_services_own_page_is_not_logged(browser, service, caplog):
    with browser.new_page() as page:
        page.goto(f"{service.replace('127.0.0.1', HOST_NAME)}/help")
        assert page.evaluate("fetch('/games', {method: 'POST'}).then((r) => r.status)") == 201
    assert "refused" not in caplog.text
