"""A client for a server, or for the service running inside this process."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackjack_client import BlackjackError, Client
from blackjack_client.addresses import LOCAL
from blackjack_service.errors import InputError


@contextmanager
def connect(url: str | None, *, solves_once: bool = False) -> Iterator[Client]:
    """With `solves_once`, a private service solves in a thread, which is quicker to start."""
    try:
        with _threaded_client() if solves_once and not url else Client(url or LOCAL) as client:
            yield client
    except BlackjackError as error:
        raise InputError(str(error)) from None


def _threaded_client() -> Client:
    # Imported late, so that a command for a remote server loads none of the service.
    from blackjack_service.server.in_process import private_service

    return Client("localhost", transport=private_service(solves_in_threads=True))
