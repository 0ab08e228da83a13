"""A table's stream: which events are passed on, and when to reconnect. No I/O."""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import httpx
from httpx_sse import ServerSentEvent
from tenacity import retry_if_exception_type, stop_after_delay

from blackjack_client.attempts import NETWORK_FAULTS, Attempts, jitter
from blackjack_client.calls.call import Call, path_of
from blackjack_client.errors import NotFoundError
from blackjack_schemas import TableState

_LONGEST_SILENCE = 20  # the service sends a comment every 15 seconds
_LONGEST_OUTAGE = 60  # enough for a restart
LONGEST_LAG = 0.1  # a reader that has been behind for longer skips to the newest table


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
        self._newest: TableState | None = None
        self._unread: deque[TableState] = deque()
        self._unread_since = 0.0
        self._opened = False

    def pause(self) -> float:
        """Seconds to wait before connecting. Random, so that readers do not all return at once."""
        return jitter.uniform(0.1, 0.5) if self._opened else 0

    @property
    def retrying(self) -> dict[str, Any]:
        """Options for tenacity. A reconnection retries every network fault, and for longer."""
        usual = self._attempts.retrying
        if not self._opened:
            return usual
        retry = usual["retry"] | retry_if_exception_type(NETWORK_FAULTS)
        return usual | {"retry": retry, "stop": stop_after_delay(_LONGEST_OUTAGE)}

    @contextmanager
    def connecting(self) -> Iterator[None]:
        try:
            with self._attempts.translate_errors():
                yield
        except NotFoundError as missing:
            if not (self._opened and missing.code == "table_not_found"):
                raise
            self.gone = True  # it expired between two connections

    @contextmanager
    def reading(self) -> Iterator[None]:
        self._opened = True
        with suppress(*NETWORK_FAULTS):
            yield

    def receive(self, event: ServerSentEvent) -> None:
        """Queue a table that differs in any way: a failover can lower or reuse a version."""
        if event.event == "gone":
            self.gone = True
        elif event.event == "table":
            table = self._attempts.read(event.data.encode())
            if not _is_repeat(self._newest, table):
                if not self._unread:
                    self._unread_since = time.monotonic()
                self._newest = table
                self._unread.append(table)
                self._skip_if_behind()

    @property
    def has_unread(self) -> bool:
        return bool(self._unread)

    def take(self) -> TableState | None:
        """The next table for the caller, if there is one."""
        self._skip_if_behind()
        return self._unread.popleft() if self._unread else None

    def skip_to_newest(self) -> None:
        while len(self._unread) > 1:
            self._unread.popleft()

    def _skip_if_behind(self) -> None:
        if time.monotonic() - self._unread_since > LONGEST_LAG:
            self.skip_to_newest()


def _is_repeat(earlier: TableState | None, table: TableState) -> bool:
    """A new connection begins with the table as it stands, which may not have changed."""
    if earlier is None or earlier.version != table.version:
        return False
    return table == earlier.model_copy(update={"seconds_left": table.seconds_left})
