"""Which pages a browser may call the service from, and the log of those that it may not."""

import time

import pytest
from fastapi import FastAPI, Response
from fastapi.middleware.cors import CORSMiddleware

from blackjack_service.api.middleware.cors import ORIGINS_LOGGED_A_MINUTE
from blackjack_service.app import create_app
from blackjack_service.settings import Settings

ALLOW = "access-control-allow-origin"
PREFLIGHT = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "if-match"}
LOCAL, SITE = "http://localhost:5173", "https://a.example"


def allowed(http, origin, path="/games", **headers):
    return http.post(path, headers={"Origin": origin, **headers}).headers.get(ALLOW)


def preflight(http, origin, path="/games"):
    return http.options(path, headers={"Origin": origin, **PREFLIGHT})


@pytest.fixture
def logged(caplog):
    return lambda: [record.getMessage() for record in caplog.records if record.name == "blackjack"]


@pytest.mark.parametrize("scheme", ["http", "https"])
@pytest.mark.parametrize(
    "host", ["localhost", "a.b.localhost:1", "127.0.0.1:3000", "127.255.0.19", "[::1]:8080"]
)
def test_a_loopback_origin_is_allowed_by_default_without_credentials(http, scheme, host):
    origin = f"{scheme}://{host}"
    asked, dealt = preflight(http, origin), http.post("/games", headers={"Origin": origin})
    assert (asked.status_code, asked.headers["access-control-allow-headers"]) == (200, "if-match")
    assert asked.headers[ALLOW] == dealt.headers[ALLOW] == origin
    assert {"ETag", "Location"} <= set(dealt.headers["access-control-expose-headers"].split(", "))
    assert "access-control-allow-credentials" not in {*asked.headers, *dealt.headers}


@pytest.mark.parametrize(
    "origin",
    [
        *(SITE, "null", "ftp://localhost", "http://localhost.example", "http://notlocalhost"),
        *("http://127.0.0.1.example", "http://127.0.0.256", "http://128.0.0.1", "http://[::2]"),
    ],
)
def test_any_other_origin_is_refused_by_default(http, origin):
    assert allowed(http, origin) is None
    problem = preflight(http, origin).json()
    assert (problem["status"], problem["code"]) == (400, "cors_refused")
    assert "BLACKJACK_CORS_ORIGINS" in problem["detail"]


@pytest.mark.parametrize(
    ("setting", "local", "site"),
    [
        ("https://A.example/, http://localhost:3000", None, SITE),
        (f"{SITE}:443, Loopback", LOCAL, SITE),
        ("*", "*", "*"),
        ("OFF", None, None),
    ],
)
def test_the_setting_replaces_the_default(http_with, setting, local, site):
    http = http_with(cors_origins=setting)
    assert (allowed(http, LOCAL), allowed(http, SITE)) == (local, site)
    assert [preflight(http, origin).headers.get(ALLOW) for origin in (LOCAL, SITE)] == [local, site]
    assert allowed(http, SITE, Authorization="Bearer x") == site


def test_an_origin_matches_as_a_browser_writes_it(http_with):
    http = http_with(cors_origins="http://example.org:80/ http://example.org:443")
    for origin in "http://example.org", "http://example.org:443":
        assert allowed(http, origin) == origin


def test_off_cannot_stand_beside_an_origin():
    with pytest.raises(ValueError, match="write only off"):
        Settings(cors_origins=f"off, {SITE}")


def test_refused_origins_are_logged_as_text_and_never_flood(http_with, logged, monkeypatch):
    http = http_with()
    allowed(http, LOCAL)
    allowed(http, "https://test")  # the service's own page
    allowed(http, "https://proxy.example", **{"Sec-Fetch-Site": "same-origin"})
    assert logged() == []

    preflight(http, SITE)
    allowed(http, SITE)
    allowed(http, b"\x1b[2J\x9b" + b"x" * 5000)
    site, garbage = logged()
    assert site == f"refused the origin '{SITE}'. To allow it, set BLACKJACK_CORS_ORIGINS"
    assert (garbage.isprintable(), len(garbage) < 300) == (True, True)

    for number in range(2 * ORIGINS_LOGGED_A_MINUTE):
        allowed(http, f"https://{number}.example")
    assert len(logged()) == ORIGINS_LOGGED_A_MINUTE
    now = time.monotonic
    monkeypatch.setattr(time, "monotonic", lambda: now() + 61)
    allowed(http, SITE)
    assert logged()[ORIGINS_LOGGED_A_MINUTE:] == [site]


@pytest.mark.parametrize("prefix", ["", "/casino"])
def test_an_embedding_programs_own_middleware_keeps_working(http_to, logged, prefix):
    site = app = create_app(Settings())
    if prefix:
        site = FastAPI()
        site.mount(prefix, app)
    everything = {"allow_methods": ["*"], "allow_headers": ["*"], "allow_credentials": True}
    site.add_middleware(CORSMiddleware, allow_origins=[SITE, LOCAL], **everything)
    http, path = http_to(site), f"{prefix}/games"
    for origin in SITE, LOCAL:
        assert preflight(http, origin, path).headers[ALLOW] == origin
        assert allowed(http, origin, path) == allowed(http, origin, path, Cookie="a=1") == origin
    assert logged() == []
    for login in {"Cookie": "a=1"}, {"Authorization": "Basic YTpi"}:
        assert allowed(http, "http://localhost:9", path, **login) is None


def test_an_embedding_program_can_answer_preflights_in_a_route(http_to):
    app = create_app(Settings())
    app.options("/{path:path}")(lambda: Response(headers={ALLOW: SITE}))
    assert preflight(http_to(app), SITE).headers[ALLOW] == SITE
