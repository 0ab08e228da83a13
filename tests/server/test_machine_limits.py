"""The server makes use of what the machine allows it: open files and cores."""

import os
import resource

import httpx
import pytest

from blackjack_service.server.open_files import raise_open_files_limit
from tests.processes import BLACKJACK, Process, environment, free_port

UNLIMITED = resource.RLIM_INFINITY


@pytest.mark.parametrize(
    ("before", "soft_after"),
    [
        ((256, UNLIMITED), 10_240),  # macOS
        ((1024, 524_288), 524_288),  # Linux
        ((65_536, UNLIMITED), 65_536),
        ((UNLIMITED, UNLIMITED), UNLIMITED),
    ],
)
def test_the_limit_on_open_files_is_raised_and_never_lowered(monkeypatch, before, soft_after):
    limits = {resource.RLIMIT_NOFILE: before}
    monkeypatch.setattr(resource, "getrlimit", limits.get)
    monkeypatch.setattr(resource, "setrlimit", limits.__setitem__)
    raise_open_files_limit()
    assert limits[resource.RLIMIT_NOFILE] == (soft_after, before[1])


@pytest.mark.all_cores
def test_a_server_started_with_one_core_and_few_files(need):
    taskset, port, core = need("taskset"), free_port(), min(os.sched_getaffinity(0))
    limited = taskset, "-c", str(core), need("prlimit"), "--nofile=256:"
    command = *limited, *BLACKJACK, "serve", "--port", str(port)
    with Process(*command, port=port, env=environment()) as service:
        assert httpx.get(f"{service.url}/capacity").json() == {"solver_processes": 1}
        soft, hard = resource.prlimit(service.process.pid, resource.RLIMIT_NOFILE)
        assert soft == hard


def test_the_setting_overrides_the_number_of_cores(http_with):
    assert http_with(solver_processes=37).get("/capacity").json() == {"solver_processes": 37}
