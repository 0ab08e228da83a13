"""Keeping each of pytest's workers, and the processes that it starts, to cores of its own.

Most tests pass each request between threads or processes. That costs far more across cores. It also
costs more if the receiver interrupts the sender, which batch scheduling prevents. A test of a race
needs its parts to run at the same moment, so the marker `all_cores` lifts both limits.
"""

import os

_CAN_PIN = hasattr(os, "sched_setaffinity")  # macOS cannot
_ALL = sorted(os.sched_getaffinity(0)) if _CAN_PIN else []


def own_cores():
    worker = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
    return _ALL[worker :: int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))]


def use_cores(*, all_cores):
    if _CAN_PIN:
        os.sched_setaffinity(0, _ALL if all_cores else own_cores() or _ALL)
        os.sched_setscheduler(0, os.SCHED_OTHER if all_cores else os.SCHED_BATCH, os.sched_param(0))
