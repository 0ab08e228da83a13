"""Prometheus metrics. Labels hold route templates, never paths, so no id gets in."""

import os
from functools import cache

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
_METHODS = frozenset(("GET", "POST", "DELETE", "PUT", "PATCH", "OPTIONS"))


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        labels = ("method", "route")
        requests = Counter(
            "blackjack_requests", "Requests answered.", (*labels, "status"), registry=registry
        )
        seconds = Histogram(
            "blackjack_request_duration_seconds",
            "Time to answer.",
            labels,
            buckets=_BUCKETS,
            registry=registry,
        )
        self.problems = Counter(
            "blackjack_problems", "Refusals, by problem code.", ("code",), registry=registry
        )

        @cache  # looking labels up costs more than counting does
        def series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
            return requests.labels(method, route, status), seconds.labels(method, route)

        self._series = series

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        requests, durations = self._series(method if method in _METHODS else "other", route, status)
        requests.inc()
        durations.observe(seconds)

    def exposition(self) -> bytes:
        if SHARED_FOLDER_VARIABLE not in os.environ:
            return generate_latest(self._registry)
        every_worker = CollectorRegistry()
        MultiProcessCollector(every_worker)  # type: ignore[no-untyped-call]
        return generate_latest(every_worker)
