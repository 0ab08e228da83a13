"""The solver alone, on one core, against the first release's cold six-deck analysis."""

import json
import subprocess
import sys
from functools import partial
from pathlib import Path

from benchmarks.ratios import ROUNDS, Figures, Ratio, in_turn
from benchmarks.release import RELEASE_1_0, RELEASE_1_2, release_environment
from blackjack_service.workers.worker import ONE_THREAD
from tests.processes import environment

_REPOSITORY = Path(__file__).parent.parent

# A script, because it is written against that release's modules.
_TIME_THE_RELEASE = """
import json, time
from blackjack_service.odds.analysis import analysis_of
from blackjack_service.odds.grading import grade
from blackjack_service.odds.solution import solve
from blackjack_service.rules.table import PRESETS

rules, clock = PRESETS["casino"], time.perf_counter
started = clock()
analysis = analysis_of(rules)
set_up = clock()
analysis.value(None)
valued = clock()
best = solve(rules).best
solved = clock()
grade(rules, best.chart, best.plan)
solving = set_up - started + solved - valued
print(json.dumps({"ev": valued - started, "solution": solving, "grade": clock() - solved}))
"""
_TIME_A_COLD_EV = """
import json, time
from blackjack_service.odds.shoes import NOTHING
from blackjack_service.odds.solution import best_ev
from blackjack_service.rules.options import PRESETS

started = time.perf_counter()
best_ev(PRESETS["casino"], NOTHING)
print(json.dumps({"ms": 1000 * (time.perf_counter() - started)}))
"""

# A name, the work, the release's work that it is compared with, and the highest ratio allowed.
_TARGETS = (
    ("Cold ev, casino / first release's", "ev", "ev", 0.5),
    ("ev of another shoe / the same", "another shoe", "ev", 0.25),
    ("Effects / the same", "effects", "ev", 2),
    ("Advice alone, the median / the same", "median advice", "ev", 0.02),
    ("Advice alone, the slowest / the same", "slowest advice", "ev", 0.2),
    ("Cold ev and chart / first release's", "solution", "solution", None),
    ("A grade / first release's", "grade", "grade", None),
)


def solver() -> Figures:
    rounds = [(_measure("evs") | _measure("solution"), _time_the_release()) for _ in range(ROUNDS)]
    for name, work, baseline, at_most in _TARGETS:
        pairs = [(1000 * now[work], 1000 * then[baseline]) for now, then in rounds]
        yield Ratio(name, "ms", pairs, at_most=at_most)
    now, then = (partial(_cold_ev, e) for e in (environment(), release_environment(RELEASE_1_2)))
    yield Ratio("Cold ev, casino / at 1.2.0", "ms", in_turn(now, then), at_most=0.95)


def solver_memory() -> Figures:
    peak = _measure("memory")
    pairs = [(peak["late"], peak["early"])]
    yield Ratio("Solver's memory after 100 shoes / after 10", "MB", pairs, at_most=1.2)


def baseline_seconds() -> float:
    return _time_the_release()["ev"]


def _time_the_release() -> dict[str, float]:
    return _run_python("-c", _TIME_THE_RELEASE, env=release_environment(RELEASE_1_0))


def _cold_ev(env: dict[str, str]) -> float:
    return _run_python("-c", _TIME_A_COLD_EV, env=env)["ms"]


def _measure(part: str) -> dict[str, float]:
    return _run_python("-m", "benchmarks.solver_work", part, env=environment())


def _run_python(*arguments: str, env: dict[str, str]) -> dict[str, float]:
    """In a new process, so that its caches are cold."""
    command = [sys.executable, *arguments]
    figures: dict[str, float] = json.loads(
        subprocess.check_output(command, cwd=_REPOSITORY, env=env | ONE_THREAD)
    )
    return figures
