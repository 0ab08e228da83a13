"""The blocking client's methods for tables."""

import time
from collections.abc import Generator, Iterator
from contextlib import closing, suppress
from functools import cached_property
from typing import TypeVar
from weakref import WeakSet, WeakValueDictionary

from tenacity import Retrying

from blackjack_client import calls
from blackjack_client.calls.call import Call
from blackjack_client.calls.tables import cash_out
from blackjack_client.clients.sync_sender import SyncSender, sync_method
from blackjack_client.errors import NotFoundError, StaleVersionError
from blackjack_client.tables.cash_out import POLL_SECONDS, LeavingTimer, keeping_chips
from blackjack_client.tables.readers import ThreadReader
from blackjack_client.tables.seat import Seat
from blackjack_client.tables.stream import Stream
from blackjack_client.tables.turns import Turns
from blackjack_schemas import PlayerState, TableState

T = TypeVar("T")


class SyncTables(SyncSender):
    open_table = sync_method(calls.open_table)
    get_table = sync_method(calls.get_table)
    get_shoe = sync_method(calls.get_shoe)
    join = sync_method(calls.join)
    get_player = sync_method(calls.get_player)
    get_rounds = sync_method(calls.get_rounds)
    leave = sync_method(calls.leave)
    bet = sync_method(calls.bet)
    rebuy = sync_method(calls.rebuy)
    sit_out = sync_method(calls.sit_out)

    def watch(self, table: TableState | str) -> Iterator[TableState]:
        """Yield the table as it stands, and then at each change, until the table expires.

        A dropped stream is reconnected. A slow caller skips to the newest state.
        """
        with closing(self._events(table)) as events:
            yield from filter(None, events)

    def turns(self, player: PlayerState) -> Iterator[PlayerState]:
        """Yield the player at each turn to bet or move, until the player has left or is broke."""
        turns = Turns(player)
        self._seats[player.id] = turns.seat
        with closing(self._events(player.table)) as events:
            for table in events:
                turns.see(table)
                if turns.seat.in_doubt:
                    with turns.confirming():
                        turns.seat.confirm(self.get_player(player))
                if turns.over:
                    return
                if turn := turns.take():
                    yield turn

    def cash_out(self, player: PlayerState | str) -> float:
        """Wait until the player has no bet waiting and no box in play, leave, and return the chips.

        If nobody plays the hand for `turn_seconds`, it stands. This method also works for a player
        who has already left.
        """
        timer = LeavingTimer()
        with suppress(NotFoundError):  # the seat has ended
            while True:
                player = self.get_player(player)
                if timer.is_time_to_leave(player):
                    with suppress(StaleVersionError), keeping_chips(player):
                        if (answer := self.send(cash_out(player, player.version))).final:
                            return answer.chips
                else:
                    time.sleep(POLL_SECONDS)
        while not (answer := self.send(cash_out(player))).final:
            time.sleep(POLL_SECONDS)
        return answer.chips

    def send(self, call: Call[T]) -> T:
        """Send any call, with retries."""
        reply = super().send(call)
        if isinstance(reply, PlayerState) and (seat := self._seats.get(reply.id)):
            seat.see_reply(reply)
        return reply

    def close(self) -> None:
        for reader in list(self._readers):
            reader.close()
        super().close()

    def _events(self, table: TableState | str) -> Generator[TableState | None, None, None]:
        """Like `watch`, with None after each quiet second."""
        stream = Stream(table, self._http, self._retries)
        while not stream.gone:
            time.sleep(stream.pause())
            with stream.connecting():
                response = Retrying(**stream.retrying)(self._open, stream.request)
                with closing(ThreadReader(response, stream)) as reader:
                    self._readers.add(reader)
                    yield from reader

    @cached_property
    def _seats(self) -> WeakValueDictionary[str, Seat]:
        """The seats that `turns` is following, by player id."""
        return WeakValueDictionary()

    @cached_property
    def _readers(self) -> WeakSet[ThreadReader]:
        return WeakSet()
