"""Following a table's events: what is news, when to reconnect, and whose turn it is. No I/O."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
from httpx_sse import ServerSentEvent
from tenacity import stop_after_delay

from blackjack_client.attempts import NETWORK_FAULTS, Attempts, jitter
from blackjack_client.calls.call import Call, path_of
from blackjack_client.errors import NotFoundError
from blackjack_schemas import PlayerState, TableState

_LONGEST_SILENCE = 20  # the service sends a comment every 15 seconds
_LONGEST_OUTAGE = 60  # enough for a restart


class Stream:
    def __init__(
        self, table: TableState | str, http: httpx.Client | httpx.AsyncClient, retries: int
    ) -> None:
        path, accept = f"{path_of('tables', table)}/events", {"Accept": "text/event-stream"}
        call = Call("GET", path, TableState.model_validate_json, headers=accept)
        self._attempts = Attempts(call, http, retries)
        self.request = self._attempts.request
        self.request.extensions["timeout"]["read"] = _LONGEST_SILENCE
        self.gone = False
        self._version: int | None = None
        self._opened = False

    def pause(self) -> float:
        """Before connecting. The readers of a server that stops must not all return at once."""
        return jitter.uniform(0.1, 0.5) if self._opened else 0

    @property
    def retrying(self) -> dict[str, Any]:
        """A server that has answered once is worth a longer wait."""
        patient = {"stop": stop_after_delay(_LONGEST_OUTAGE)} if self._opened else {}
        return self._attempts.retrying | patient

    @contextmanager
    def connecting(self) -> Iterator[None]:
        try:
            with self._attempts.in_our_terms():
                yield
        except NotFoundError as missing:
            if not (self._opened and missing.code == "table_not_found"):
                raise
            self.gone = True  # while we were away

    @contextmanager
    def reading(self) -> Iterator[None]:
        self._opened = True
        with suppress(*NETWORK_FAULTS):
            yield

    def news(self, event: ServerSentEvent) -> Iterator[TableState]:
        """A new connection begins with the table as it stands, which may have been seen."""
        self.gone |= event.event == "gone"
        if event.event == "table":
            table = self._attempts.read(event.data.encode())
            if self._version is None or table.version > self._version:
                self._version = table.version
                yield table


class Turns:
    """Picks one event for each of a player's decisions, though others' moves cause many."""

    def __init__(self, player: PlayerState) -> None:
        self._player = player
        self._version = player.version - 1  # at his last turn
        self._rounds: int | None = None  # settled by then

    def over(self, table: TableState) -> bool:
        """He has left, or a newcomer has his seat."""
        seated = table.player(self._player.seat)
        return seated is None or seated.left or seated.version < self._version

    def due(self, table: TableState) -> Iterator[PlayerState]:
        """One who sits out may always bet, and is asked again only after the next round."""
        seated = table.player(self._player.seat)
        rounds = table.last_round.number if table.last_round else 0
        if not (seated and seated.actions and seated.version > self._version):
            return
        if seated.sitting_out and rounds == self._rounds:
            return
        self._version, self._rounds = seated.version, rounds
        own = seated.model_dump(include={"version", "chips", "actions"})
        yield self._player.model_copy(update=own | {"table": table})
