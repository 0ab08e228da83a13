"""The memory that games and matches use, and whether it levels off."""

import re
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any, cast

import httpx

from benchmarks.bots import hit_below_17
from benchmarks.ratios import Figures, Ratio
from benchmarks.wrk import ROOMY, wrk
from blackjack_client import Client
from blackjack_schemas import Score
from blackjack_schemas.counting import MAX_PENETRATION, VALUES
from blackjack_schemas.ramps import MAX_MULTIPLES, Spread
from tests.processes import Process, RedisServer, server

_SOLVER_MIB = 200  # what docs/operations.md allows for each solver process
_PAYOUTS = ("1:1", "6:5", "3:2", "2:1")
_MOST_HANDS: dict[str, Any] = {
    "decks": 8,
    "dealer_hits_soft_17": True,
    "auto_stand_21": False,
    "resplit_aces": True,
    "hit_split_aces": True,
    "surrender": "late",
}
# Indices keep hands apart by the sum of their tags, and these give many different sums.
_WIDEST_TAGS = dict(zip(VALUES, (4, -4, 3, -3, 2, -1, 1, 0, -2, -4), strict=True))


def memory() -> Figures:
    with server(**ROOMY) as service:
        idle = service.resident_bytes
        each = _bytes_per_game(service, lambda: service.resident_bytes)
        yield f"Memory store: {idle >> 20} MiB idle, and {each:,.0f} bytes a finished lab game"

    with RedisServer() as redis, server(store=redis.url, **ROOMY) as service:

        def used() -> int:
            return int(cast(Any, redis.client.info("memory"))["used_memory"])

        yield f"Redis: {_bytes_per_game(service, used):,.0f} bytes a finished lab game"
        with Client(service.url) as client:
            match = client.create_match(10**9, "casino", seats=100_000)
        size = redis.client.strlen(f"blackjack:match:{match.id}")
        yield f"Redis: {size / 100_000:.0f} bytes a seat of a casino match"

    yield from solver_peak()


def solver_peak() -> Figures:
    """The worst case: the largest jobs, in processes whose caches hold the largest entries."""
    with server(solver_processes=1, **ROOMY) as service, Client(service.url) as client:
        idle = service.resident_bytes
        _fill_solver_caches(client)
        cache = (service.resident_bytes - idle) >> 20
        _run_largest_jobs(client)
        peak = max(map(peak_bytes, service_pids(service)[1:])) / 2**20
    yield f"Solver: {cache} MiB in the worker, for a full cache of solutions"
    yield Ratio("A solver process's peak / the sizing", "MiB", [(peak, _SOLVER_MIB)], at_most=1)


def _fill_solver_caches(client: Client) -> None:
    """`charlie: 7` has the most states, and eight decks without it the largest lattices."""
    for decks, pays, doubles in product(range(1, 9), _PAYOUTS, (False, True)):
        rules = _MOST_HANDS | {"decks": decks, "blackjack_pays": pays, "charlie": 7}
        rules["double_after_split"] = doubles
        client.create_simulation(1, "casino", rules=rules, luck_adjusted=True)
        client.advise([2, 2], 2, "casino", rules=rules)
    for pays in _PAYOUTS:
        rules = _MOST_HANDS | {"blackjack_pays": pays}
        client.odds("casino", rules=rules)
        for value in range(1, 11):
            client.advise([value, value], value, "casino", rules=rules)


def _run_largest_jobs(client: Client) -> None:
    game: dict[str, Any] = {"preset": "casino", "rules": _MOST_HANDS}
    counting: dict[str, Any] = game | {"count": _WIDEST_TAGS, "penetration": MAX_PENETRATION}
    widest_spread = Spread(min=1, max=MAX_MULTIPLES)
    plays = client.indices(**counting).plays
    client.create_simulation(
        25_000, plays=plays, hands=3, others=4, spread=widest_spread, seed=1, **counting
    )
    client.effects(**game)
    client.grade(client.odds(**game).chart, removed={"5": 32}, **game)


def endless() -> Figures:
    with server(ttl_seconds=5, **ROOMY) as service:
        sizes = []
        for _ in range(6):
            wrk(service.url, "games", seconds=6)
            sizes.append(f"{service.resident_bytes >> 20} at {_games_dealt(service):,}")
        yield f"Endless games that last 5 s, MiB at games dealt: {', '.join(sizes)}"

    with server() as service, Client(service.url) as client:
        sizes = []

        def note(score: Score) -> None:
            if score.games >= 4_000_000 * (len(sizes) + 1):
                sizes.append(f"{service.resident_bytes >> 20} at {score.games // 10**6}M")

        client.play(hit_below_17, 20_000_000, "casino", seats=100_000, on_progress=note)
        yield f"A casino match of 100,000 seats, MiB at games settled: {', '.join(sizes)}"


def service_pids(service: Process) -> list[int]:
    """The worker's, and then those of its child processes."""
    children = Path(f"/proc/{service.process.pid}/task").glob("*/children")
    return [service.process.pid, *map(int, "".join(path.read_text() for path in children).split())]


def peak_bytes(pid: int) -> int:
    return int(re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) << 10


def _bytes_per_game(service: Process, used: Callable[[], int]) -> float:
    wrk(service.url, "games", seconds=3)  # connections and caches take their share first
    used_before, dealt_before = used(), _games_dealt(service)
    wrk(service.url, "games", seconds=12)
    return (used() - used_before) / (_games_dealt(service) - dealt_before)


def _games_dealt(service: Process) -> int:
    metrics = httpx.get(f"{service.url}/metrics").text
    return int(float(re.findall(r'route="/games",status="201"} (\S+)', metrics)[0]))
