"""The two clients. They have the same methods, most of which `calls` describes."""

from blackjack_client.addresses import DEFAULT_URL
from blackjack_client.clients.awaiting import AsyncClient
from blackjack_client.clients.blocking import Client

__all__ = ["DEFAULT_URL", "AsyncClient", "Client"]
