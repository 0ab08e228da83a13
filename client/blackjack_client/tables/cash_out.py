"""When a player who wants to cash out should leave, and what a lost reply means. No I/O."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from blackjack_client.errors import BlackjackError, UnreachableError
from blackjack_client.tables.seat import has_stake, is_outage
from blackjack_schemas import PlayerState

POLL_SECONDS = 0.25


class UnconfirmedCashOutError(UnreachableError):
    """The request to leave got no reply. If it did take effect, the player left with `chips`."""

    def __init__(self, chips: float) -> None:
        super().__init__(chips)
        self.chips = chips

    def __str__(self) -> str:
        return f"The server did not confirm that the player left, with {self.chips} chips"


@contextmanager
def keeping_chips(player: PlayerState) -> Iterator[None]:
    """Wraps the request to leave. If it meets an outage, the error has the chips, when known."""
    try:
        yield
    except BlackjackError as fault:
        if is_outage(fault) and not has_stake(player):
            raise UnconfirmedCashOutError(player.chips) from fault
        raise


class LeavingTimer:
    """Decides when to leave, giving a hand `turn_seconds` to be played.

    The table's own clock does not run for a player who sits alone.
    """

    def __init__(self) -> None:
        self._version, self._deadline = -1, 0.0

    def is_time_to_leave(self, player: PlayerState) -> bool:
        if not has_stake(player):
            return True
        if not player.actions or player.table.seconds_left is not None:
            return False
        if player.version != self._version:
            self._version = player.version
            self._deadline = time.monotonic() + player.table.turn_seconds
        return time.monotonic() >= self._deadline
