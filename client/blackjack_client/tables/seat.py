"""One player's latest state, from the table's events and the player's own replies. No I/O."""

from blackjack_client.attempts import RETRYABLE_STATUSES
from blackjack_client.errors import ProblemError, UnreachableError
from blackjack_schemas import PlayerState, TableState


def has_stake(player: PlayerState) -> bool:
    """Whether the player has a bet waiting or a box in play."""
    seated, live = player.table.player(player.seat), player.table.round
    return bool((seated and seated.bet) or (live and live.box(player.seat)))


def is_broke(player: PlayerState) -> bool:
    """Whether the player has too few chips to bet and nothing at stake."""
    return not player.actions and not has_stake(player)


def is_outage(fault: Exception) -> bool:
    """Whether the same request may succeed later."""
    if isinstance(fault, ProblemError):
        return fault.status in RETRYABLE_STATUSES
    return isinstance(fault, UnreachableError)


class Seat:
    """Replies and events overtake each other, so an older state is normally ignored.

    But a failover can roll the table back. Where that may have happened, `in_doubt` is set, and the
    caller reads the player from the server and passes the reply to `confirm`.
    """

    def __init__(self, player: PlayerState) -> None:
        self.player = player
        self.lost = False  # the player has left, or a newcomer has the seat
        self.in_doubt = False
        self.rollbacks = 0
        self._event_version = player.table.version - 1  # the first event is no older than `player`

    def see_reply(self, reply: PlayerState) -> None:
        if reply.table.version > self.player.table.version:
            self.player = reply

    def see_event(self, table: TableState) -> None:
        earlier, self._event_version = self._event_version, table.version
        if table.version <= earlier:  # events arrive in order, so this is a rollback
            self.rollbacks += 1
            self.in_doubt = True
        elif table.version >= self.player.table.version and not self.in_doubt:
            self._update_from(table)

    def see_silence(self) -> None:
        """If the stream never catches up with a reply, the reply's action may have been lost."""
        self.in_doubt |= self._event_version < self.player.table.version

    def confirm(self, player: PlayerState) -> None:
        if player.version < self.player.version:
            self.rollbacks += 1
        self.player, self.in_doubt = player, False

    def _update_from(self, table: TableState) -> None:
        player = self.player
        was, now = player.table.player(player.seat), table.player(player.seat)
        if was is None or now is None or now.left or now.name != was.name:
            self.lost = True
        elif now.version < was.version:  # a newcomer, or a rollback
            self.in_doubt = True
        else:
            own = now.model_dump(include={"version", "chips", "actions"})
            self.player = player.model_copy(update=own | {"table": table})
