"""Games played a move per request."""

import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast

from benchmarks.bots import match_rate
from benchmarks.ratios import Figures, Ratio, in_turn, on_one_core
from benchmarks.wrk import ROOMY, wrk
from blackjack_client import Client
from tests.processes import Process, RedisServer, free_port, server


def _stock_server(parser: str) -> Process:
    port, app = free_port(), str(Path(__file__).with_name("stock_app.py"))
    return Process(sys.executable, "-P", app, str(port), parser, port=port)


def _requests_a_second(work: Process, baseline: Process) -> list[tuple[float, float]]:
    return in_turn(lambda: wrk(work.url, "games"), lambda: wrk(baseline.url, "games"))


def whole_games() -> Figures:
    with ExitStack() as running:
        with on_one_core():
            on_httptools = running.enter_context(server("--http", "httptools", **ROOMY))
            on_h11 = running.enter_context(server("--http", "h11", **ROOMY))
            stock_httptools = running.enter_context(_stock_server("httptools"))
            stock_h11 = running.enter_context(_stock_server("h11"))
        pairs = _requests_a_second(on_httptools, stock_httptools)
        yield Ratio("Whole games / a stock route, on httptools", "requests/s", pairs, at_least=0.38)
        pairs = _requests_a_second(on_h11, stock_h11)
        yield Ratio("Whole games / a stock route, on h11", "requests/s", pairs)
        pairs = _requests_a_second(on_h11, on_httptools)
        yield Ratio("Whole games, h11 / httptools", "requests/s", pairs)


def on_redis() -> Figures:
    with (
        RedisServer() as redis,
        server(store=redis.url, **ROOMY) as shared,
        server(**ROOMY) as alone,
        Client(shared.url) as on_shared,
        Client(alone.url) as on_alone,
    ):
        pairs = _requests_a_second(shared, alone)
        yield Ratio("Whole games, Redis / memory", "requests/s", pairs)
        pairs = in_turn(lambda: match_rate(on_shared, "lab"), lambda: match_rate(on_alone, "lab"))
        yield Ratio("Matches, Redis / memory", "hands/s", pairs)

        def redis_cpu_seconds() -> float:
            cpu = cast(Any, redis.client.info("cpu"))
            return float(cpu["used_cpu_sys"] + cpu["used_cpu_user"])

        idle = redis_cpu_seconds()
        requests = 5 * wrk(shared.url, "games", seconds=5)
        yield f"Redis's own work: {(redis_cpu_seconds() - idle) / requests * 1e6:.0f} µs a request"

        def replies_sent() -> int:
            return int(cast(Any, redis.client.info("stats"))["total_writes_processed"])

        time.sleep(1)  # for the requests that wrk left under way
        before = replies_sent()
        games = [on_shared.create_game(cards=[2, 3]) for _ in range(1000)]
        dealt = replies_sent()
        for game in games:
            on_shared.hit(game)
        create, move = (dealt - before - 1) / 1000, (replies_sent() - dealt - 1) / 1000
        yield f"Round trips to Redis: {create:.2f} a create, {move:.2f} a move"

        with (
            RedisServer("--appendonly", "yes", "--appendfsync", "always") as on_disk,
            server(store=on_disk.url, **ROOMY) as durable,
        ):
            pairs = _requests_a_second(durable, alone)
            yield Ratio("Whole games, Redis syncing each write / memory", "requests/s", pairs)
