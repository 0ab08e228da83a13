"""A figure is a ratio to a baseline that is measured in turn with it."""

import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from statistics import median

ROUNDS = int(os.environ.get("BENCH_ROUNDS", 5))


@dataclass
class Ratio:
    name: str
    unit: str
    pairs: list[tuple[float, float]]  # the work and the baseline, by round
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratios(self) -> list[float]:
        return [work / baseline for work, baseline in self.pairs]

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= median(self.ratios) <= (self.at_most or float("inf"))

    def __str__(self) -> str:
        work, baseline = (_figure(median(side)) for side in zip(*self.pairs, strict=True))
        spread = f"{median(self.ratios):.3g} ({min(self.ratios):.3g}-{max(self.ratios):.3g})"
        line = f"{self.name:<50} {spread:<26} {work} against {baseline} {self.unit}"
        if target := self.at_least or self.at_most:
            bound = "at least" if self.at_least else "at most"
            line += f"; {bound} {target:g}: {'met' if self.met else 'MISSED'}"
        return line


Figures = Iterator[Ratio | str]


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.2f}"


def in_turn(work: Callable[[], float], baseline: Callable[[], float]) -> list[tuple[float, float]]:
    return [(work(), baseline()) for _ in range(ROUNDS)]


@contextmanager
def on_one_core() -> Iterator[None]:
    """A process that starts in the block stays there. Virtual cores can differ widely in speed."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, [max(cores)])
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started
