"""Tables: their requests against games', and what an old table costs and takes to keep."""

import asyncio
import gc
import time
import tracemalloc
from statistics import mean
from typing import Any, NamedTuple, cast

import httpx

from benchmarks.ratios import ROUNDS, Figures, Ratio, in_turn
from benchmarks.wrk import ROOMY, wrk
from blackjack_schemas.tables import MAX_CHIPS, NewBet, NewPlayer, NewTable, PlayerState
from blackjack_service.play.services import Services
from blackjack_service.play.tables import lifecycle as tables
from blackjack_service.play.tables import players as table_players
from blackjack_service.rules.moves import Move
from blackjack_service.settings import Settings
from blackjack_service.storage.store import open_store
from tests.processes import RedisServer, server

_TABLES = 48  # more than wrk has connections
_SAMPLE_ROUNDS = 100


def seat_players(http: httpx.Client, seats: int) -> list[str]:
    """Open a casino table at which nobody runs out of chips or time. Returns its players' ids."""
    terms = {"preset": "casino", "seats": seats, "buy_in": MAX_CHIPS, "turn_seconds": 600}
    table_id = http.post("/tables", json=terms).json()["id"]
    return [http.post(f"/tables/{table_id}/players").json()["id"] for _ in range(seats)]


def requests() -> Figures:
    with server(**ROOMY) as service, httpx.Client(base_url=service.url) as http:

        def at_tables(seats: int) -> float:
            ids = [player for _ in range(_TABLES) for player in seat_players(http, seats)]
            return wrk(service.url, "tables", *ids)

        def in_games() -> float:
            return wrk(service.url, "casino")

        pairs = in_turn(lambda: at_tables(1), in_games)
        yield Ratio("One-seat casino tables / whole casino games", "requests/s", pairs, 0.6)
        pairs = in_turn(lambda: at_tables(7), in_games)
        yield Ratio("Seven-seat casino tables / whole casino games", "requests/s", pairs, 0.4)


def age() -> Figures:
    """Without HTTP, whose constant cost would hide a growing one."""
    with RedisServer() as redis:
        for store, url in (("memory", "memory"), ("Redis", redis.url)):
            costs = asyncio.run(_old_and_young(url, redis))
            name = f"A move in round 5,000 / in round 10, {store}"
            times = [(old.microseconds, young.microseconds) for old, young in costs]
            yield Ratio(name, "µs", times, at_most=1.2)
        sizes = [(old.traffic, young.traffic) for old, young in costs]
        yield Ratio(name, "bytes to and from Redis", sizes, at_most=1.2)


class Cost(NamedTuple):
    """Of one bet or move."""

    microseconds: float
    traffic: float


async def _old_and_young(url: str, redis: RedisServer) -> list[tuple[Cost, Cost]]:
    services = _services(url)

    def traffic() -> int:
        stats = cast(Any, redis.client.info("stats"))
        return int(stats["total_net_input_bytes"] + stats["total_net_output_bytes"])

    async def next_round(players: list[str]) -> Cost:
        earlier, before = traffic(), traffic()  # the difference is what asking itself takes
        started = time.perf_counter()
        moves = await _play_round(services, players)
        seconds = time.perf_counter() - started
        return Cost(seconds * 1e6 / moves, (traffic() - before - (before - earlier)) / moves)

    def mean_of(sample: list[Cost]) -> Cost:
        return Cost(*map(mean, zip(*sample, strict=True)))

    old, costs = await _played_table(services, 1, 4999), []
    for _ in range(ROUNDS):
        at_old, at_young = [], []
        for _ in range(_SAMPLE_ROUNDS):
            at_young.append(await next_round(await _played_table(services, 1, 9)))
            at_old.append(await next_round(old))
        costs.append((mean_of(at_old), mean_of(at_young)))
    await services.close()
    return costs


def memory() -> Figures:
    """A table is at its largest once it has the records of four shoes."""
    with RedisServer() as redis:
        for seats, rounds, name in ((1, 0, "new"), (1, 165, "one-seat"), (7, 42, "seven-seat")):
            kept = asyncio.run(_bytes_in_memory(seats, rounds))
            stored = asyncio.run(_bytes_in_redis(redis, seats, rounds))
            played = f" after {rounds} rounds" if rounds else ""
            yield f"A {name} casino table{played}: {kept:,} bytes in memory, {stored:,} in Redis"


async def _bytes_in_memory(seats: int, rounds: int, count: int = 5) -> int:
    """What dropping the store frees, with the caches, which all tables share, emptied first."""
    services = _services("memory")
    tracemalloc.start()
    for _ in range(count):
        await _played_table(services, seats, rounds)
    for cached in (kept for kept in gc.get_objects() if hasattr(type(kept), "cache_clear")):
        cached.cache_clear()
    gc.collect()
    with_tables = tracemalloc.get_traced_memory()[0]
    await services.close()
    del services
    gc.collect()
    freed = with_tables - tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return freed // count


async def _bytes_in_redis(redis: RedisServer, seats: int, rounds: int) -> int:
    redis.client.flushall()
    services = _services(redis.url)
    await _played_table(services, seats, rounds)
    await services.close()
    return sum(cast(int, redis.client.memory_usage(key, 0)) for key in redis.client.scan_iter())


def _services(store: str) -> Services:
    settings = Settings.model_validate({"store": store})
    return Services(settings, open_store(settings))


async def _played_table(services: Services, seats: int, rounds: int) -> list[str]:
    table = await tables.create(services, NewTable(preset="casino", buy_in=MAX_CHIPS))
    joins = [await table_players.join(services, table.id, NewPlayer(), None) for _ in range(seats)]
    players = [player.id for player, _ in joins]
    for _ in range(rounds):
        await _play_round(services, players)
    return players


async def _play_round(services: Services, players: list[str]) -> int:
    """Returns how many bets and moves it took."""
    for player in players:
        state, _ = await table_players.bet(services, player, NewBet(amount=10), None)
    actions = len(players)
    while seat := state.table.turn:
        state, _ = await table_players.make_move(services, players[seat - 1], _move(state), None)
        actions += 1
    return actions


def _move(state: PlayerState) -> Move:
    if state.table.status == "offering_insurance":
        return Move.DECLINE_INSURANCE
    assert state.table.round
    box = next(box for box in state.table.round.boxes if box.active_hand is not None)
    return Move.HIT if box.hands[0].total < 17 else Move.STAND
