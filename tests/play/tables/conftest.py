from functools import partial

import httpx
import pytest

from blackjack_service.server.in_process import InProcessTransport
from blackjack_service.settings import Settings
from tests.play.tables.seats import Clock, OpenTable
from tests.shared_routes import new_app


@pytest.fixture(scope="session")
def clock():
    return Clock()


@pytest.fixture(scope="session")
def house(clock):
    """Raw requests to an app whose tables go by `clock`."""
    app = new_app(Settings(rate_limit="off"))
    app.state.services.clock = clock
    with InProcessTransport(app) as transport:
        yield httpx.Client(base_url="http://test", transport=transport, trust_env=False)


@pytest.fixture
def open_table(house):
    return partial(OpenTable, house)


@pytest.fixture(scope="session")
def remote(live):
    """Raw requests to a real server, which can stream."""
    with httpx.Client(base_url=live.url, timeout=30, trust_env=False) as http:
        yield http
