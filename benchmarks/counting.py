"""The speed, precision and memory of simulations, and matches of shoes against Gymnasium."""

import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import PIPE

from benchmarks.bots import hit_below_17, single_rate
from benchmarks.ratios import ROUNDS, Figures, Ratio, in_turn, on_one_core, seconds
from blackjack_client import Client
from blackjack_schemas import Simulation, best_ramp
from blackjack_schemas.ramps import MAX_MULTIPLES
from blackjack_schemas.simulations import MAX_SIMULATED_SHOES, Adjusted
from blackjack_service.bulk.engine.shuffling import first_cards
from blackjack_service.formats.plays.reader import read_plays
from blackjack_service.rules.table.shuffles import cut_card
from tests.processes import BLACKJACK, environment, server

_EXAMPLES = Path(__file__).parents[1] / "examples"
_PLAYS = _EXAMPLES / "illustrious-18.txt"
_RAMP = {0: 10, 2: 40, 4: 100}
_PEER = "@blackjacktrainer/blackjack-simulator"
_PEER_VERSION = "0.34.0"
_PEER_OPTIONS = "--deck-count 6 --hit-soft17 false --player-strategy basic-strategy-i18 --raw"
_PEER_SAYS = ("6D 3:2 S17 DAS NLS NRSA", "Penetration:  0.75", "basic-strategy-i18\n")


def _simulator(client: Client) -> Callable[..., Simulation]:
    """One request, so one core: the casino with Hi-Lo, the Illustrious 18 and a ramp."""
    plays = read_plays(_PLAYS.read_bytes(), client.create_game("casino").rules).plays
    client.create_simulation(1, "casino")  # the chart is solved before any timing
    return partial(client.create_simulation, MAX_SIMULATED_SHOES, "casino", plays=plays, ramp=_RAMP)


def _timed(simulate: Callable[..., Simulation], **options: object) -> tuple[Simulation, float]:
    started = time.perf_counter()
    return simulate(**options), time.perf_counter() - started


def _rounds_a_second(simulate: Callable[..., Simulation], **options: object) -> float:
    run, took = _timed(simulate, seed="seed", **options)
    return run.games / took


def _shuffle() -> None:
    first_cards("seed", 6, range(MAX_SIMULATED_SHOES), cut_card(6, 0.75))


def luck() -> Figures:
    """An error squared, times the seconds taken, is the cost of a given precision."""

    def costs(figures: Simulation | Adjusted | None, took: float) -> tuple[float, float]:
        assert figures
        win_error, flat_error = figures.betting.stderr or 0, figures.stderr or 0
        return (1000 * win_error) ** 2 * took, (100_000 * flat_error) ** 2 * took

    win_rates, flat_bets = [], []
    with server(solver_processes=1) as service, Client(service.url) as client:
        simulate = _simulator(client)
        for seed in range(1, ROUNDS + 1):  # a seed each, since an error is itself an estimate
            plain = costs(*_timed(simulate, seed=seed))
            run, took = _timed(simulate, seed=seed, luck_adjusted=True)
            adjusted = costs(run.adjusted, took)
            win_rates.append((plain[0], adjusted[0]))
            flat_bets.append((plain[1], adjusted[1]))
    yield Ratio("Win rate's error² by time, plain / adjusted", "1e-6 s", win_rates, at_least=10)
    yield Ratio("The same for flat bets", "1e-10 s", flat_bets, at_least=30)


def trips() -> Figures:
    spread, widest = {"min": 15, "max": 300, "step": 25}, {"min": 1, "max": MAX_MULTIPLES}
    trip = {"bankroll": 15_000, "trip": {"rounds": 4000}, "leave_below": -1}
    with server(solver_processes=1) as service, Client(service.url) as client:
        simulate = partial(_simulator(client), seed="seed", ramp=None, spread=spread)
        run = simulate()
        planned = in_turn(lambda: _timed(simulate, **trip)[1], lambda: seconds(simulate))
        # Without a bankroll, with one that fits, and with one too small, which tries both searches.
        searches = [partial(best_ramp, run, widest, money) for money in (None, 200_000, 100)]
        chosen = in_turn(lambda: max(map(seconds, searches)), lambda: seconds(simulate))
    yield Ratio("A bankroll, a trip and leaving / only a spread", "s", planned, at_most=1.2)
    yield Ratio("Choosing among 10,000 bets / the run", "s", chosen, at_most=0.5)


def boxes() -> Figures:
    """The shuffles are work that no simulation can avoid, since a seed must keep its cards."""
    with server(solver_processes=1) as service, Client(service.url) as client:
        simulate = _simulator(client)
        rounds = simulate(seed="seed").games
        one_box = partial(_rounds_a_second, simulate)
        alone = in_turn(one_box, lambda: rounds / seconds(_shuffle))
        full_table = in_turn(partial(one_box, others=6), one_box)
    yield Ratio("Simulations, one box / their shuffles alone", "rounds/s", alone, at_least=0.3)
    yield Ratio("Simulations, seven boxes / one", "rounds/s", full_table, at_least=0.15)


def simulations() -> Figures:
    with (
        tempfile.TemporaryDirectory() as folder,
        server(solver_processes=1) as service,
        Client(service.url) as client,
    ):
        install = ("npm", "install", "--silent", "--ignore-scripts", "--prefix", folder)
        subprocess.run([*install, f"{_PEER}@{_PEER_VERSION}"], check=True)
        simulate = _simulator(client)
        rounds = simulate(seed="seed").games
        work = (partial(simulate, seed="seed"), _shuffle)
        rates = [[*(rounds / seconds(w) for w in work), _peer_rate(folder)] for _ in range(ROUNDS)]
    pairs = [(simulated, peer) for simulated, _, peer in rates]
    yield Ratio("Simulations, one core / the npm simulator", "rounds/s", pairs, at_least=3)
    pairs = [(shuffled, peer) for _, shuffled, peer in rates]
    yield Ratio("Their shuffles alone / the npm simulator", "rounds/s", pairs)


def _peer_rate(folder: str, hands: int = 1_500_000) -> float:
    """By its own clock, which leaves out its start. It counts each hand of a split as a round."""
    script = Path(folder, "node_modules", _PEER, "bin", "cli.js")
    command = ["node", str(script), "simulate", "--hands", str(hands), *_PEER_OPTIONS.split()]
    said = subprocess.check_output(command, env=os.environ | {"CORES": "1"}, text=True)
    assert all(words in said for words in _PEER_SAYS), f"the peer plays another game:\n{said}"
    return hands / int(re.findall(r"Time Elapsed: +(\d+)", said)[0]) * 1000


def cores() -> Figures:
    """The baseline is two commands at once, since two virtual cores may share a real one."""
    shoes, both = 3_000_000, sorted(os.sched_getaffinity(0))[:2]
    together = shoes / _run_command(shoes, both)[0]
    with ThreadPoolExecutor(len(both)) as threads:
        halves = threads.map(lambda cpu: _run_command(shoes // len(both), [cpu])[0], both)
        pairs = [(together, shoes / max(halves))]
    yield Ratio("blackjack simulate, two cores / one on each", "shoes/s", pairs, at_least=0.85)


def simulation_memory() -> Figures:
    cpus = sorted(os.sched_getaffinity(0))[:2]
    for name, flags in (("Peak memory", ()), ("Peak memory, adjusted", ("--luck-adjusted",))):
        many, few = (_run_command(shoes, cpus, *flags)[1] for shoes in (1_000_000, 100_000))
        yield Ratio(f"{name}, 1,000,000 / 100,000 shoes", "MiB", [(many, few)], at_most=1.1)


def _run_command(shoes: int, cpus: list[int], *flags: str) -> tuple[float, float]:
    """Its seconds, and the sum of its processes' peaks in MiB."""
    pinned = ("taskset", "--cpu-list", ",".join(map(str, cpus)), *BLACKJACK, "simulate", *flags)
    options = ("--shoes", str(shoes), "--plays", _PLAYS, "--chart", _EXAMPLES / "chart.csv")
    started, peaks = time.perf_counter(), dict[int, int]()
    with subprocess.Popen([*pinned, *options], env=environment(), stdout=PIPE, stderr=PIPE) as run:
        while run.poll() is None:
            with suppress(OSError, IndexError):  # a process has just ended
                peaks |= _peaks(run.pid)
            time.sleep(0.05)
        _, notes = run.communicate()
    assert run.returncode == 0, notes
    return time.perf_counter() - started, sum(peaks.values()) / 1024


def _peaks(pid: int) -> dict[int, int]:
    """In KiB, for this process and those that it started."""
    process = Path(f"/proc/{pid}")
    peaks = {pid: int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0])}
    for children in process.glob("task/*/children"):
        for child in children.read_text().split():
            peaks |= _peaks(int(child))
    return peaks


def matches_of_shoes() -> Figures:
    def rate() -> float:
        started = time.perf_counter()
        games = client.play(
            hit_below_17, preset="casino", shoes=30_000, each_game=False
        ).score.games
        return games / (time.perf_counter() - started)

    with on_one_core(), server() as service, Client(service.url) as client:
        pairs = in_turn(rate, single_rate)
    yield Ratio("Shared answers, shoes / Blackjack-v1", "hands/s", pairs, at_least=12)
