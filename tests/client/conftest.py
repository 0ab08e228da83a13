import gc
from types import SimpleNamespace

import httpx
import pytest

from blackjack_client import Client
from blackjack_service.storage.memory.store import MemoryStore


@pytest.fixture
def shared_transport(transport):
    """Reaches the shared app, which stays open when a client closes."""
    return httpx.MockTransport(transport.handle_request)


@pytest.fixture
def in_process_service(shared_transport, monkeypatch):
    """The environments' clients reach the shared app."""
    monkeypatch.setattr(
        "blackjack_client.gym.setup.Client", lambda _: Client(transport=shared_transport)
    )


@pytest.fixture
def private_store(monkeypatch):
    """New private services get a store whose clock reads `now`, with these smaller `limits`."""

    def open_store(settings, **options):
        return MemoryStore(settings.model_copy(update=store.limits), lambda: store.now, **options)

    store = SimpleNamespace(now=0, limits={})
    monkeypatch.setattr("blackjack_service.server.in_process.MemoryStore", open_store)
    return store


@pytest.fixture
def without_collector():
    """What is dropped must be freed at once, since a full collection may be hours away."""
    gc.disable()
    yield
    gc.enable()
