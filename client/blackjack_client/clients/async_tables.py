"""The asyncio client's methods for tables."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from functools import cached_property
from typing import TypeVar
from weakref import WeakValueDictionary

import httpx
from tenacity import AsyncRetrying

from blackjack_client import calls
from blackjack_client.calls.call import Call
from blackjack_client.calls.tables import cash_out
from blackjack_client.clients.async_sender import AsyncSender, async_method
from blackjack_client.errors import NotFoundError, StaleVersionError
from blackjack_client.tables.cash_out import POLL_SECONDS, LeavingTimer, keeping_chips
from blackjack_client.tables.readers import TaskReader
from blackjack_client.tables.seat import Seat
from blackjack_client.tables.stream import Stream
from blackjack_client.tables.turns import Turns
from blackjack_schemas import PlayerState, TableState

T = TypeVar("T")


class AsyncTables(AsyncSender):
    open_table = async_method(calls.open_table)
    get_table = async_method(calls.get_table)
    get_shoe = async_method(calls.get_shoe)
    join = async_method(calls.join)
    get_player = async_method(calls.get_player)
    get_rounds = async_method(calls.get_rounds)
    leave = async_method(calls.leave)
    bet = async_method(calls.bet)
    rebuy = async_method(calls.rebuy)
    sit_out = async_method(calls.sit_out)

    async def watch(self, table: TableState | str) -> AsyncGenerator[TableState, None]:
        """Yield the table as it stands, and then at each change, until the table expires.

        A dropped stream is reconnected. A slow caller skips to the newest state.
        """
        async with aclosing(self._events(table)) as events:
            async for state in events:
                if state:
                    yield state

    async def turns(self, player: PlayerState) -> AsyncGenerator[PlayerState, None]:
        """Yield the player at each turn to bet or move, until the player has left or is broke."""
        turns = Turns(player)
        self._seats[player.id] = turns.seat
        async with aclosing(self._events(player.table)) as events:
            async for table in events:
                turns.see(table)
                if turns.seat.in_doubt:
                    with turns.confirming():
                        turns.seat.confirm(await self.get_player(player))
                if turns.over:
                    return
                if turn := turns.take():
                    yield turn

    async def cash_out(self, player: PlayerState | str) -> float:
        """Wait until the player has no bet waiting and no box in play, leave, and return the chips.

        If nobody plays the hand for `turn_seconds`, it stands. This method also works for a player
        who has already left.
        """
        timer = LeavingTimer()
        with suppress(NotFoundError):  # the seat has ended
            while True:
                player = await self.get_player(player)
                if timer.is_time_to_leave(player):
                    with suppress(StaleVersionError), keeping_chips(player):
                        if (answer := await self.send(cash_out(player, player.version))).final:
                            return answer.chips
                else:
                    await asyncio.sleep(POLL_SECONDS)
        while not (answer := await self.send(cash_out(player))).final:
            await asyncio.sleep(POLL_SECONDS)
        return answer.chips

    async def send(self, call: Call[T]) -> T:
        """Send any call, with retries."""
        reply = await super().send(call)
        if isinstance(reply, PlayerState) and (seat := self._seats.get(reply.id)):
            seat.see_reply(reply)
        return reply

    async def _events(self, table: TableState | str) -> AsyncGenerator[TableState | None, None]:
        """Like `watch`, with None after each quiet second."""
        stream = Stream(table, self._http, self._retries)
        while not stream.gone:
            await asyncio.sleep(stream.pause())
            with stream.connecting():
                response: httpx.Response = await AsyncRetrying(**stream.retrying)(
                    self._open, stream.request
                )
                async with aclosing(TaskReader(response, stream)) as reader:
                    async for state in reader:
                        yield state

    @cached_property
    def _seats(self) -> WeakValueDictionary[str, Seat]:
        """The seats that `turns` is following, by player id."""
        return WeakValueDictionary()
