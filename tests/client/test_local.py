import asyncio
import subprocess
import sys
import threading
from contextlib import closing
from pathlib import Path

import pytest

from blackjack_client import AsyncClient, Client, NotFoundError, UnreachableError
from tests.client.blocking import Blocking
from tests.processes import environment, wait_until

A_YEAR = 365 * 24 * 3600


def child_processes():
    def is_our_child(status):
        try:
            return f"\nPPid:\t{Path('/proc/self').resolve().name}\n" in status.read_text()
        except OSError:  # it has just ended
            return False

    return set(filter(is_our_child, Path("/proc").glob("[0-9]*/status")))


def test_a_local_client_has_a_service_of_its_own_until_it_is_closed(monkeypatch):
    monkeypatch.setenv("BLACKJACK_STORE", "redis://127.0.0.1:1/0")
    threads = set(threading.enumerate())
    with Client("local") as client, Client(" Local ") as other:
        game = client.stand(client.hit(client.create_game(cards=[7, 8, 10, 4, 10])))
        assert game.result.outcome == "win"
        with pytest.raises(NotFoundError):
            other.get_game(game)
    assert set(threading.enumerate()) <= threads


def test_a_local_table_is_watched_and_played():
    with Client("local") as client:
        table = client.open_table("lab", cards=[10, 10, 10], buy_in=10, min_bet=10)
        watcher = client.watch(table)
        assert next(watcher).players == []
        player = client.join(table, "Ada")
        assert next(watcher).players[0].name == "Ada"
        for turn in client.turns(player):
            client.bet(turn, 10) if "bet" in turn.actions else client.stand(turn)
        assert client.get_player(player).chips == 0


def test_the_async_client_needs_no_server_either_and_ends_when_it_is_dropped(without_collector):
    async def play():
        client = AsyncClient("local")
        table = await client.open_table("lab", cards=[10, 10, 10], buy_in=10, min_bet=10)
        player = await client.join(table)
        async for turn in client.turns(player):
            await (client.bet(turn, 10) if "bet" in turn.actions else client.stand(turn))
        return (await client.get_player(player)).chips

    threads = set(threading.enumerate())
    assert asyncio.run(play()) == 0
    wait_until(lambda: set(threading.enumerate()) <= threads)


def test_a_dropped_client_leaves_no_thread_or_process(without_collector, own_workers):
    threads, processes = set(threading.enumerate()), child_processes()
    client = Client("local")
    client.play(lambda situation: situation.moves[0], 10)
    client.advise([10, 6])
    assert child_processes() > processes
    del client
    wait_until(lambda: set(threading.enumerate()) <= threads and child_processes() <= processes)


def test_nothing_in_play_expires_and_finished_games_make_room(private_store):
    private_store.limits = {"max_games": 4}
    with Client("local") as client:
        game, match, table = (
            client.create_game(cards=[2]),
            client.create_match(5),
            client.open_table(),
        )
        finished = []
        for _ in range(6):
            finished.append(client.stand(client.create_game(cards=[10])))
            private_store.now += A_YEAR
        assert client.hit(game).version == 1
        assert client.get_match(match) == match
        assert client.get_table(table).id == table.id
        with pytest.raises(NotFoundError):
            client.get_game(finished[0])


def test_games_in_play_are_neither_dropped_nor_refused_at_the_limit(private_store):
    private_store.limits = {"max_games": 2}
    with Client("local") as client:
        games = []
        for _ in range(5):
            games.append(client.create_game(cards=[2]))
            private_store.now += A_YEAR
        assert [client.get_game(game) for game in games] == games


@pytest.mark.parametrize("kind", [Client, AsyncClient])
def test_a_request_times_out_and_is_cancelled(monkeypatch, kind):
    async def never_solved(*_):
        try:
            await asyncio.Future()
        finally:
            cancelled.set()

    cancelled = threading.Event()
    monkeypatch.setattr("blackjack_service.workers.solver.Solver.solution", never_solved)
    client = kind("local", timeout=0.5, retries=0)
    with closing(client if kind is Client else Blocking(client)) as client:
        with pytest.raises(UnreachableError, match="timed out"):
            client.odds()
        assert cancelled.wait(30)


FORKING = """
import multiprocessing, os, signal, sys
from blackjack_client import Client, NotFoundError

def play(seed):
    return client.stand(client.create_game(cards=[10, 10, 10], seed=seed)).result.net

client = Client("local")
game = client.create_game(cards=[2, 3])
watcher = client.watch(client.open_table())
chart = client.odds("lab").chart
run = client.simulate(10, "lab", rules={"decks": 1}, chart=chart)
print(next(watcher).version, run.shoes, flush=True)
multiprocessing.set_start_method("fork")  # fails if anything above has fixed it
with multiprocessing.Pool(1) as pool:
    print(pool.map_async(play, [1]).get(60), flush=True)

if not os.fork():
    signal.alarm(60)
    try:
        client.get_game(game)
    except NotFoundError:
        client.close()
        sys.exit()
    sys.exit("The child saw its parent's game.")
print(os.wait()[1], client.hit(game).hand.total, round(client.grade(chart, "lab").ev, 4))
"""


def test_a_program_forks_and_ends_cleanly_with_its_client_and_a_stream_still_open():
    command = [sys.executable, "-W", "ignore::DeprecationWarning", "-c", FORKING]
    done = subprocess.run(command, capture_output=True, text=True, env=environment(), timeout=180)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.splitlines() == ["0 10", "[-1]", "0 5 -0.0794"]
