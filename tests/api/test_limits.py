"""The rate limit and the memory store's bounds."""

import httpx
import pytest

from blackjack_service.api.callers import address_of
from blackjack_service.api.middleware import rate_limit
from blackjack_service.api.middleware.rate_limit import RateLimiter
from blackjack_service.settings import Settings
from tests.server.threaded import serving


def test_a_bucket_refills_at_its_rate():
    now = 0.0
    limiter = RateLimiter(2, 10, clock=lambda: now)
    assert [limiter.wait_for("a") for _ in range(3)] == [0, 0, 5]
    assert limiter.wait_for("b") == 0
    now = 1000.0
    assert [limiter.wait_for("a") for _ in range(3)] == [0, 0, 5]


def test_an_ipv6_network_is_one_client():
    limiter = RateLimiter(1, 3600)
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "192.0.2.1", "::ffff:192.0.2.1"]
    waits = [limiter.wait_for(address_of({"client": (address, 0)})) for address in addresses]
    assert [wait > 0 for wait in waits] == [False, True, False, False, True]


def test_the_least_recently_seen_client_is_forgotten():
    limiter = RateLimiter(1, 3600)
    for client in range(rate_limit.CLIENTS_TRACKED + 1):
        limiter.wait_for(str(client))
    assert (limiter.wait_for("1") > 0, limiter.wait_for("0") > 0) == (True, False)


def test_too_fast_gets_429_but_probes_never_do(http_with):
    http = http_with(rate_limit="2/minute", cors_origins="*")
    *_, refusal = (http.post("/games", headers={"Origin": "https://a.example"}) for _ in range(3))
    assert (refusal.status_code, refusal.json()["code"]) == (429, "rate_limited")
    assert 1 <= int(refusal.headers["retry-after"]) <= 30
    assert refusal.headers["access-control-allow-origin"] == "*"
    assert {http.get(path).status_code for path in ("/health", "/ready", "/metrics")} == {200}


@pytest.mark.parametrize(("proxies", "second"), [("", 429), ("192.0.2.9", 429), ("127.0.0.1", 201)])
def test_a_forwarded_address_counts_only_from_a_named_proxy(proxies, second):
    with serving(Settings(rate_limit="1/hour", trusted_proxies=proxies)) as (_, port):
        url = f"http://127.0.0.1:{port}/games"
        statuses = [
            httpx.post(url, headers={"X-Forwarded-For": address}, verify=False).status_code
            for address in ("192.0.2.1", "192.0.2.2", "192.0.2.3, 192.0.2.2")
        ]
    assert statuses == [201, second, 429]


def test_a_full_store_refuses_new_games_and_keeps_the_rest(http_with):
    http = http_with(max_games=2)
    first, _, refusal = (http.post("/games", json={"cards": [2, 3]}) for _ in range(3))
    assert (refusal.status_code, refusal.json()["code"]) == (503, "store_full")
    assert refusal.headers["retry-after"]
    assert http.post(first.headers["location"] + "/hit").status_code == 200
    assert http.post("/matches").status_code == 201
