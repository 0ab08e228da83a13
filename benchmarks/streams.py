"""How soon a move reaches a table's streams, and what a stream takes to keep."""

import asyncio
import json
import time
from statistics import median
from typing import Any

import httpx

from benchmarks.ratios import Figures, Ratio, in_turn
from benchmarks.tables import seat_players
from benchmarks.wrk import ROOMY
from tests.processes import Process, RedisServer, server

_TABLES, _STREAMS_EACH, _MOVES = 200, 5, 600

Connection = tuple[asyncio.StreamReader, asyncio.StreamWriter]


def streams() -> Figures:
    with RedisServer() as redis:
        for store, url in (("memory", "memory"), ("Redis", redis.url)):
            with server(store=url, **ROOMY) as service:
                yield from _figures(service, store)


def _figures(service: Process, store: str) -> Figures:
    sizes: list[int] = []

    def delay(tables: int, streams_each: int) -> float:
        with httpx.Client(base_url=service.url) as http:
            players = [seat_players(http, 1)[0] for _ in range(tables)]
        return asyncio.run(_median_delay(service, players, streams_each, sizes))

    pairs = in_turn(lambda: delay(_TABLES, _STREAMS_EACH), lambda: delay(1, 1))
    yield Ratio(f"Move to event, 1,000 streams / one, {store}", "ms", pairs, at_most=3)
    yield f"A stream, {store}: {sizes[0]:,} bytes"  # later rounds reuse what the first took


async def _median_delay(
    service: Process, players: list[str], streams_each: int, sizes: list[int]
) -> float:
    """Milliseconds from sending a move to its whole event, over every stream of its table."""
    before = service.resident_bytes
    watching = [[await _watch(service, player) for _ in range(streams_each)] for player in players]
    sizes.append((service.resident_bytes - before) // (len(players) * streams_each))

    mover = await asyncio.open_connection("127.0.0.1", service.port)
    actions, delays = dict.fromkeys(players, "bet"), []
    for number in range(_MOVES):
        player, watchers = players[number % len(players)], watching[number % len(players)]
        arrivals = [asyncio.create_task(_next_event(reader)) for reader, _ in watchers]
        await asyncio.sleep(0.001)  # so that the server has finished with the move before
        sent = time.perf_counter()
        reply = await _post(mover, f"/players/{player}/{actions[player]}")
        delays += [arrived - sent for arrived in await asyncio.gather(*arrivals)]
        actions[player] = next(a for a in ("bet", "stand", "insure") if a in reply["actions"])

    for _, writer in (mover, *(stream for watchers in watching for stream in watchers)):
        writer.close()
    return median(delays) * 1000


# Bare sockets, because an HTTP library's own work on five streams would be counted as delay.
async def _watch(service: Process, player: str) -> Connection:
    reader, writer = await asyncio.open_connection("127.0.0.1", service.port)
    table_id = player.partition(".")[0]
    writer.write(f"GET /tables/{table_id}/events HTTP/1.1\r\nHost: bench\r\n\r\n".encode())
    await _next_event(reader)
    return reader, writer


async def _next_event(reader: asyncio.StreamReader) -> float:
    while b"event: table" not in await reader.readuntil(b"\n\n"):
        pass
    return time.perf_counter()


async def _post(connection: Connection, path: str) -> Any:
    reader, writer = connection
    body = '{"amount":10}' if path.endswith("bet") else ""
    head = f"POST {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(body)}\r\n\r\n"
    writer.write((head + body).encode())
    await reader.readuntil(b"\r\n\r\n")
    return json.loads(await reader.readline())
