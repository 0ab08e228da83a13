"""One real server's logs and metrics, and its behaviour under a flood."""

import json
import os
import selectors
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from benchmarks.memory import service_pids
from blackjack_service.workers.solver import JOBS_WAITING
from tests.server.wire import HEALTH, connect, exchange, problem_code, read_reply
from tests.warm.interpreter import server

SIMULATION = b"POST /simulations HTTP/1.1\r\nHost: x\r\nContent-Length: 32\r\n\r\n"
SIMULATION += b'{"preset": "casino", "shoes": 1}'


def test_logs_and_metrics_name_routes_and_misspelt_settings_and_never_games():
    with (
        server(access_log=True, ttl=5, service_host="x") as service,
        httpx.Client(base_url=service.url, verify=False) as http,
    ):
        game = http.post("/games", json={"seed": "a secret seed", "cards": [7]}).json()["id"]
        for path in (f"/games/{game}/stand", f"/games/{game}/{game}", f"/{game}"):
            http.post(path)
        exchange(service.port, b"nonsense\r\n\r\n")
        exchange(service.port, HEALTH + b"Connection: Upgrade\r\nUpgrade: h2c\r\n\r\n")
        metrics = http.get("/metrics").text
        assert http.head("/health").status_code == 200
        service.stop()
        entries = [json.loads(line) for line in service.log.splitlines()]
    warnings = [entry["message"] for entry in entries if entry["level"] != "info"]
    assert warnings == ["BLACKJACK_TTL is not a setting, and is ignored"]
    assert {"route": "/games/{id}/stand", "status": 200}.items() <= next(
        entry for entry in entries if "stand" in entry.get("route", "")
    ).items()
    assert 'requests_total{method="POST",route="/games/{id}/stand",status="200"} 1.0' in metrics
    assert 'blackjack_problems_total{code="no_such_action"} 1.0' in metrics
    for secret in (game, "a secret seed"):
        assert secret not in metrics + json.dumps(entries)


@pytest.mark.all_cores
def test_floods_are_refused_clearly_while_games_in_play_go_on(need, own_workers):
    flood = [("/matches", {"games": 100_000})] * 8 + [("/games", {})] * 40

    with (
        server(max_games=20, match_memory_mb=32, solver_processes=1) as service,
        httpx.Client(base_url=service.url, timeout=120, verify=False) as http,
        ThreadPoolExecutor(16) as clients,
        ExitStack() as opened,
    ):
        # A cap of 1 GiB on its memory, which the solver's process inherits.
        cap = need("prlimit"), f"--pid={service.process.pid}", f"--data={1 << 30}"
        subprocess.run(cap, check=True)
        game = http.post("/games", json={"rules": {"aces": "low"}, "cards": ["A"] * 21})
        http.post("/odds", json={"preset": "casino"})  # starts the solver, and caches the chart
        _, solver = service_pids(service)

        os.kill(solver, signal.SIGSTOP)  # so that its queue fills, however fast it is
        simulations = [opened.enter_context(connect(service.port)) for _ in range(JOBS_WAITING + 2)]
        for connection in simulations:
            connection.sendall(SIMULATION)
        replies = clients.map(
            lambda sent: service.post_alone(sent[0], json=sent[1], timeout=120), flood
        )
        for _ in range(20):
            assert http.post(game.headers["location"] + "/hit").status_code == 200
        refusals = [reply for reply in replies if reply.is_error]
        with selectors.DefaultSelector() as selector:
            for connection in simulations:
                selector.register(connection, selectors.EVENT_READ)
            ((one_too_many, _),) = selector.select(120)
        assert problem_code(*read_reply(one_too_many.fileobj)) == (503, "server_busy")
        assert http.post(game.headers["location"] + "/stand").json()["version"] == 21

    assert {refusal.url.path for refusal in refusals} == {"/matches", "/games"}
    for refusal in refusals:
        assert refusal.json()["code"] in ("store_full", "server_busy")
        assert (refusal.status_code, "retry-after" in refusal.headers) == (503, True)
