"""Starting, logging, counting, flooding and stopping one real server."""

import json
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import httpx

from tests.processes import server, wait_until


def test_a_misspelt_setting_is_pointed_out():
    with server(ttl=5, max_games=5, service_host="x") as service:
        assert service.log.count("is no setting") == service.log.count("BLACKJACK_TTL ") == 1


def test_logs_and_metrics_name_routes_and_never_games():
    with server(access_log=True) as service, httpx.Client(base_url=service.url) as http:
        game = http.post("/games", json={"seed": "a secret seed", "cards": [7]}).json()["id"]
        for path in (f"/games/{game}/stand", f"/games/{game}/{game}", f"/{game}"):
            http.post(path)
        metrics = http.get("/metrics").text
        assert http.head("/health").status_code == 200
        service.stop()
        entries = [json.loads(line) for line in service.log.splitlines()]
    assert {"route": "/games/{id}/stand", "status": 200}.items() <= next(
        entry for entry in entries if "stand" in entry.get("route", "")
    ).items()
    assert 'requests_total{method="POST",route="/games/{id}/stand",status="200"} 1.0' in metrics
    assert 'blackjack_problems_total{code="no_such_action"} 1.0' in metrics
    for secret in (game, "a secret seed"):
        assert secret not in metrics + json.dumps(entries)


def test_sigterm_lets_a_request_under_way_finish():
    with server() as service, socket.create_connection(("127.0.0.1", service.port), 20) as slow:
        slow.sendall(
            b"POST /games HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in slow.recv(4096)
        service.process.terminate()
        wait_until(lambda: "Shutting down" in service.log)
        slow.sendall(b"{}")
        assert slow.recv(4096).startswith(b"HTTP/1.1 201")
        assert service.process.wait(15) == 0


def test_floods_are_refused_clearly_while_games_in_play_go_on(need):
    tables = product(range(1, 9), ("chosen", "flexible", "low"), ("push", "dealer"))
    flood = [("/odds", {"rules": {"decks": d, "aces": a, "ties": t}}) for d, a, t in tables]
    flood += [("/matches", {"games": 100_000})] * 40 + [("/games", {})] * 300

    with server(max_games=100, match_memory_mb=64) as service:
        # A cap of 1 GiB on its memory, which the solver's process inherits.
        subprocess.run(
            [need("prlimit"), f"--pid={service.process.pid}", f"--data={1 << 30}"], check=True
        )
        with (
            httpx.Client(base_url=service.url, timeout=120) as http,
            ThreadPoolExecutor(48) as clients,
        ):
            game = http.post("/games", json={"rules": {"aces": "low"}, "cards": ["A"] * 21})
            replies = clients.map(
                lambda ask: (ask[0], service.post_alone(ask[0], json=ask[1], timeout=120)), flood
            )
            for _ in range(20):
                assert http.post(game.headers["location"] + "/hit").status_code == 200
            refusals = [(path, reply) for path, reply in replies if reply.is_error]
            assert http.post(game.headers["location"] + "/stand").json()["version"] == 21

    assert {path for path, _ in refusals} == {"/odds", "/matches", "/games"}
    for _, refusal in refusals:
        assert refusal.json()["code"] in ("store_full", "server_busy")
        assert (refusal.status_code, "retry-after" in refusal.headers) == (503, True)
