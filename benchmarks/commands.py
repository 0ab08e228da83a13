"""Whole commands, as a person waits for them, against the same commands of release 1.2.0."""

import subprocess
import time
from functools import partial

from benchmarks.ratios import Figures, Ratio, in_turn
from benchmarks.release import RELEASE_1_2, release_environment
from tests.processes import BLACKJACK, environment

_LIMITS = {"--help": 0.4, "play": 0.95, "odds --preset casino": 0.7}


def commands() -> Figures:
    environments = environment(), release_environment(RELEASE_1_2)
    for command, limit in _LIMITS.items():
        now, then = (partial(_milliseconds, command, env) for env in environments)
        now()  # writes the bytecode
        yield Ratio(f"blackjack {command} / at 1.2.0", "ms", in_turn(now, then), at_most=limit)


def _milliseconds(command: str, env: dict[str, str]) -> float:
    """Until `play` shows its first card, or any other command ends."""
    arguments, pipe, started = [*BLACKJACK, *command.split()], subprocess.PIPE, time.perf_counter()
    with subprocess.Popen(arguments, env=env, stdin=pipe, stdout=pipe, text=True) as process:
        assert process.stdout
        first_line, first_shown = process.stdout.readline(), time.perf_counter()
        process.communicate("n\n" * 3)
    if not first_line or (process.returncode and command != "play"):
        raise RuntimeError(f"`blackjack {command}` failed, so its time means nothing")
    return 1000 * ((first_shown if command == "play" else time.perf_counter()) - started)
