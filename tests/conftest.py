import os
import shutil

import httpx
import pytest
from hypothesis import HealthCheck, settings

from blackjack_client import Client
from blackjack_service.app import create_app
from blackjack_service.cli.connection import InProcessTransport
from blackjack_service.settings import Settings
from tests.processes import RedisServer, server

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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def need():
    """Skip the test unless this program is installed, and return its path."""
    return lambda program: shutil.which(program) or pytest.skip(f"{program} is not installed")


@pytest.fixture(scope="session")
def transport():
    with InProcessTransport(create_app(Settings(rate_limit="off"))) as transport:
        yield transport


@pytest.fixture(scope="session")
def http(transport):
    """Raw requests to the app, in this process."""
    return httpx.Client(base_url="http://test", transport=transport, trust_env=False)


@pytest.fixture(scope="session")
def client(transport):
    return Client("http://test", transport=transport, trust_env=False, retries=0)


@pytest.fixture
def http_with():
    """Raw requests to a new app with these settings."""
    opened = []

    def open_app(**settings):
        transport = InProcessTransport(create_app(Settings(**settings)))
        opened.append(httpx.Client(base_url="http://test", transport=transport, trust_env=False))
        return opened[-1]

    yield open_app
    for http in opened:
        http.close()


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
