import httpx
import pytest

from blackjack_client import Client


@pytest.fixture
def in_process_service(transport, monkeypatch):
    """The environments' clients reach the shared app, which stays open when they close."""
    shared = httpx.MockTransport(transport.handle_request)
    monkeypatch.setattr("blackjack_client.gym.setup.Client", lambda _: Client(transport=shared))
