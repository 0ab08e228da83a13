"""One person's time at a table: the bets and moves, and the waiting between them."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue

from blackjack_client import (
    BlackjackError,
    Client,
    InvalidRequestError,
    MoveNotOpenError,
    NotFoundError,
    StaleVersionError,
)
from blackjack_client.calls.tables import cash_out
from blackjack_client.tables.seat import Seat, is_broke, is_outage
from blackjack_schemas import CashOut, PlayerState, TableState
from blackjack_schemas.base import fold
from blackjack_service.cli.terminal.dialogues import hint_line, quantity, question_for, review_lines
from blackjack_service.cli.terminal.narrator import news, seconds_text
from blackjack_service.cli.terminal.prompts import NOT_UNDERSTOOD, ask, choose
from blackjack_service.cli.terminal.table_prompts import (
    bet_prompt,
    is_rebuy,
    read_amount,
    read_rebuy,
    rebuy_prompt,
)
from blackjack_service.errors import InputError

_LEAVE = ("q", "quit", "leave", "exit")
_SIT_OUT = ("s", "sit", "sit_out")
_NO_REBUY = ("", "n", "no")
_SEAT_LOST = "you no longer have the seat, which a newcomer may take after ten idle minutes"
_ROLLED_BACK = "The server has lost its latest changes. Play goes on from here."


class _QuitError(Exception):
    """The player has asked to leave."""


class _TooLateError(Exception):
    """The question being asked no longer applies, usually because the clock has acted."""


class Sitting:
    def __init__(self, client: Client, player: PlayerState, *, hints: bool, review: bool) -> None:
        self._client, self._hints, self._review = client, hints, review
        self._seat = Seat(player)
        self._player, self._rollbacks = player, 0  # as last printed
        self._events: SimpleQueue[TableState | InputError] = SimpleQueue()
        self._last_bet = player.table.min_bet
        self._shared = False

    def follow_stream(self) -> None:
        """Follow the table's stream, if others can join. Alone, the replies show every change."""
        self._shared = True
        threading.Thread(target=self._queue_events, daemon=True).start()

    def play(self) -> None:
        """Play until the player leaves. The seat is given up however this ends."""
        try:
            _print(news(None, self._player))
            while True:
                self._act_or_wait()
        except _QuitError:
            return
        finally:
            with suppress(BlackjackError):
                print(_farewell(self._client.send(cash_out(self._player))))

    def _act_or_wait(self) -> None:
        try:
            if not self._events.empty():
                self._see_event(self._events.get())
            elif self._seat.in_doubt:
                self._read_player()
            elif is_broke(self._player):
                self._seat.see_reply(self._rebuy_or_leave())
            elif "bet" in self._player.actions:
                self._seat.see_reply(self._bet())
            elif self._player.actions:
                self._seat.see_reply(self._move())
            else:
                # Without a timeout, this wait could miss Ctrl-C.
                self._see_event(self._events.get(timeout=1))
            _print(self._news())
        except Empty:
            self._seat.see_silence()
        except (_TooLateError, StaleVersionError, MoveNotOpenError):
            print("Too late: the table has moved on.")
            self._seat.in_doubt = True
        except BlackjackError as fault:
            if not (self._shared and is_outage(fault)):
                raise
            print(fault)  # play goes on unless the stream gives up too

    def _bet(self) -> PlayerState:
        player, table = self._player, self._player.table
        most = min(table.max_bet, int(player.chips))
        usual = min(self._last_bet, most)
        print(f"\nYou have {quantity(player.chips, 'chip')}. Bet {table.min_bet:,} to {most:,}.")
        if (seated := table.player(player.seat)) and seated.sitting_out:
            print("You sit out until you bet.")
        # Entropy stops the server from choosing the cards. Send none to a table with its own seed
        # or script, whose cards it would change.
        entropy = secrets.token_hex(16) if table.shoe.source == "server" else None
        while True:
            typed = self._ask(bet_prompt(player, usual, shared=self._shared)) or str(usual)
            if self._shared and fold(typed) in _SIT_OUT:
                return self._client.sit_out(player)
            if is_rebuy(typed):
                return self._rebuy(read_rebuy(typed), enter="go back") or player
            if (amount := read_amount(typed)) is None:
                print(NOT_UNDERSTOOD)
                continue
            try:
                player = self._client.bet(player, amount, entropy=entropy)
                self._last_bet = amount
                return player
            except InvalidRequestError as refusal:
                print(refusal)

    def _rebuy_or_leave(self) -> PlayerState:
        print(f"You have {quantity(self._player.chips, 'chip')}, too few to bet.")
        if self._player.max_rebuy and (player := self._rebuy(None, enter="leave")):
            return player
        raise _QuitError

    def _rebuy(self, amount: int | None, enter: str) -> PlayerState | None:
        """Asks for the amount unless it is given. Returns None if no chips were added."""
        if not self._player.max_rebuy:
            print("You cannot add any chips now.")
            return None
        while True:
            if amount is not None:
                try:
                    return self._client.rebuy(self._player, amount)
                except InvalidRequestError as refusal:
                    print(refusal)
            typed = self._ask(rebuy_prompt(self._player, enter))
            if fold(typed) in _NO_REBUY:
                return None
            if (amount := read_rebuy(typed)) is None:
                print(NOT_UNDERSTOOD)

    def _move(self) -> PlayerState:
        player, question = self._player, question_for(self._player.actions)
        advice = partial(self._client.advice, player)
        box = player.table.round.box(player.seat) if player.table.round else None
        hands = len(box.hands) if box else 1
        if self._hints:
            print(hint_line(advice(), hands))
        if seconds := player.table.seconds_left:
            question = question._replace(text=f"{question.text} ({seconds_text(seconds)})")
        return self._client.move(player, choose(question, advice, self._ask, hands=hands))

    def _ask(self, prompt: str) -> str:
        typed = ask(prompt, self._news_while_asking if self._shared else None)
        if fold(typed) in _LEAVE:
            raise _QuitError
        return typed

    def _news_while_asking(self) -> Iterator[str]:
        while not self._events.empty():
            self._see_event(self._events.get())
            if self._seat.in_doubt or self._seat.player.version != self._player.version:
                raise _TooLateError
            yield from self._news()

    def _queue_events(self) -> None:
        try:
            for table in self._client.watch(self._player.table):
                self._events.put(table)
            self._events.put(InputError("the table has closed"))
        except Exception as fault:  # for the main thread to raise
            self._events.put(InputError(fault))

    def _see_event(self, event: TableState | InputError) -> None:
        if isinstance(event, InputError):
            raise event
        self._seat.see_event(event)
        if self._seat.lost:
            raise InputError(_SEAT_LOST)

    def _read_player(self) -> None:
        try:
            self._seat.confirm(self._client.get_player(self._player))
        except NotFoundError:
            raise InputError(_SEAT_LOST) from None

    def _news(self) -> list[str]:
        """What has happened since the last lines were printed."""
        if self._seat.in_doubt:
            return []
        before, now = self._player, self._seat.player
        self._player = now
        if self._rollbacks != self._seat.rollbacks:
            self._rollbacks = self._seat.rollbacks
            return [_ROLLED_BACK, *news(None, now)]
        lines, settled = news(before, now), now.table.last_round
        box = settled.box(now.seat) if settled and settled != before.table.last_round else None
        if self._review and box and box.history:
            lines += review_lines(self._client.review(now)).splitlines()
        return lines


def _farewell(leaving: CashOut) -> str:
    chips = quantity(leaving.chips, "chip")
    if leaving.final:
        return f"You leave with {chips}."
    return f"You leave with {chips}, and your hand stands."


def _print(lines: list[str]) -> None:
    for line in lines:
        print(line, flush=True)
