import gc
import io
import os
import shutil
import sys
from contextlib import ExitStack, closing
from functools import partial
from typing import NamedTuple

import httpx
import pytest
from hypothesis import HealthCheck, settings

from blackjack_client import Client
from blackjack_service.cli.main import main
from blackjack_service.server.in_process import InProcessTransport
from blackjack_service.settings import Settings
from blackjack_service.workers import lane
from blackjack_service.workers.worker import Worker
from tests.cores import use_cores
from tests.processes import CAN_CONFINE, RedisServer
from tests.shared_routes import new_app
from tests.shared_workers import FOLDER_VARIABLE, SharedWorker, WorkerPool
from tests.warm.interpreter import server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

for name in [name for name in os.environ if name.startswith("BLACKJACK_")]:
    del os.environ[name]


def pytest_configure():
    gc.set_threshold(200_000)  # full collections would scan the caches and stores again and again
    gc.freeze()


@pytest.fixture(scope="module", autouse=True)
def _freeze_survivors():
    """Most of what an earlier module left is in a cache. Scanning it would free little memory."""
    gc.freeze()


@pytest.hookimpl(tryfirst=True)  # before any fixture starts a process
def pytest_runtest_setup(item):
    use_cores(all_cores=bool(item.get_closest_marker("all_cores")))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session", autouse=True)
def _shared_workers(tmp_path_factory, worker_id):
    own_folder = tmp_path_factory.getbasetemp()
    folder = (own_folder if worker_id == "master" else own_folder.parent) / "solver-results"
    folder.mkdir(exist_ok=True)
    with closing(WorkerPool(folder)) as pool, pytest.MonkeyPatch.context() as patch:
        patch.setenv(FOLDER_VARIABLE, str(folder))
        patch.setattr(lane, "Worker", partial(SharedWorker, pool))
        yield


@pytest.fixture(scope="session", autouse=True)
def _shared_routes():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("blackjack_service.server.in_process.create_app", new_app)
        yield


@pytest.fixture
def own_workers(monkeypatch):
    """Each new app or server starts solver processes of its own, as it does outside the tests."""
    monkeypatch.setattr(lane, "Worker", Worker)
    monkeypatch.delenv(FOLDER_VARIABLE)


@pytest.fixture(scope="session")
def need():
    """Skip the test unless this program is installed, and return its path."""
    return lambda program: shutil.which(program) or pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="session")
def transport():
    with InProcessTransport(new_app(Settings(rate_limit="off"))) as transport:
        yield transport


@pytest.fixture(scope="session")
def http(transport):
    """Raw requests to the app, in this process."""
    return httpx.Client(base_url="http://test", transport=transport, trust_env=False)


@pytest.fixture(scope="session")
def client(transport):
    return Client("http://test", transport=transport, trust_env=False, retries=0)


@pytest.fixture
def http_to():
    """Raw requests to an app of the test's own."""
    with ExitStack() as opened:
        yield lambda app: opened.enter_context(
            httpx.Client(base_url="http://test", transport=InProcessTransport(app), trust_env=False)
        )


@pytest.fixture
def http_with(http_to):
    """Raw requests to a new app with these settings."""
    return lambda **settings: http_to(new_app(Settings(**settings)))


@pytest.fixture(scope="session")
def live():
    """A real server."""
    with server(rate_limit="off") as running:
        yield running


@pytest.fixture
def redis_with(need):
    need("redis-server")
    return RedisServer


@pytest.fixture
def redis(redis_with):
    with redis_with() as running:
        yield running


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def blackjack(monkeypatch, capsys):
    """Run the command in this process."""

    def run(*arguments, typed=b""):
        if arguments[:1] in (("check",), ("rank",)) and not CAN_CONFINE:
            arguments += ("--unconfined",)
        monkeypatch.setattr(sys, "argv", ["blackjack", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        with pytest.raises(SystemExit) as leaving:
            main()
        return Run(leaving.value.code, *capsys.readouterr())

    return run
