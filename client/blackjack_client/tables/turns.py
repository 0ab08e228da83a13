"""Which states of a player are new turns. No I/O."""

from collections.abc import Iterator
from contextlib import contextmanager

from blackjack_client.errors import BlackjackError, NotFoundError
from blackjack_client.tables.seat import Seat, is_broke, is_outage
from blackjack_schemas import PlayerState, TableState


class Turns:
    """Picks one state for each of a player's decisions, out of the table's many events."""

    def __init__(self, player: PlayerState) -> None:
        self.seat = Seat(player)
        self._last_turn: PlayerState | None = None
        self._rollbacks = 0  # `seat.rollbacks` when the last turn was taken

    def see(self, table: TableState | None) -> None:
        """None stands for a quiet second."""
        if table:
            self.seat.see_event(table)
        else:
            self.seat.see_silence()

    @contextmanager
    def confirming(self) -> Iterator[None]:
        """Wraps a read of the player. After an outage the seat stays in doubt, for another try."""
        try:
            yield
        except NotFoundError:
            self.seat.lost = True
        except BlackjackError as fault:
            if not is_outage(fault):
                raise

    @property
    def over(self) -> bool:
        return self.seat.lost or (is_broke(self.seat.player) and not self.seat.in_doubt)

    def take(self) -> PlayerState | None:
        """The player, if there is a new decision to make. Each decision is returned only once."""
        player, last = self.seat.player, self._last_turn
        if self.seat.in_doubt or not player.actions:
            return None
        repeated = last and (player.version == last.version or _still_sits_out(last, player))
        if repeated and self._rollbacks == self.seat.rollbacks:
            return None
        self._last_turn, self._rollbacks = player, self.seat.rollbacks
        return player


def _still_sits_out(last: PlayerState, player: PlayerState) -> bool:
    """A player who sits out may always bet, but gets a new turn only after a round or a rebuy."""
    seated = player.table.player(player.seat)
    unchanged = player.table.last_round == last.table.last_round and player.chips == last.chips
    return bool(seated and seated.sitting_out and unchanged)
