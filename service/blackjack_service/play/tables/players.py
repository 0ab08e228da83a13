"""What a player does at a table. A player's id is the table's id, a dot, and a secret token."""

from collections.abc import Callable
from secrets import compare_digest

from blackjack_schemas.tables import CashOut, NewBet, NewPlayer, NewRebuy, PlayerState
from blackjack_service.play.refusals import RefusalError
from blackjack_service.play.services import Services
from blackjack_service.play.tables import lifecycle as tables
from blackjack_service.play.tables import refusals
from blackjack_service.play.tables.views import cash_out_view, player_state
from blackjack_service.play.versions import Expected, check_version, is_retry, new_id
from blackjack_service.rules.moves import Move
from blackjack_service.rules.round import MoveNotOpenError
from blackjack_service.rules.table import play as table_play
from blackjack_service.rules.table.state import Departure, Player, Table

MISSING = "player_not_found"

Reply = tuple[PlayerState, bool]  # True if the request was a retry, and changed nothing
Action = Callable[[Table, Player, float], Table]


async def join(services: Services, table_id: str, request: NewPlayer, key: str | None) -> Reply:
    token = new_id()
    while True:  # retry if another request saves first
        current = await tables.load(services, table_id)
        for player in current.table.players:
            if _same_secret(player.join_key, key):
                return player_state(
                    f"{table_id}.{player.token}", player.seat, current.state()
                ), True
        try:
            table = table_play.join(
                current.table, token, request.name, current.now, key, request.buy_in
            )
        except table_play.AmountError as allowed:
            raise refusals.wrong_amount("buy_in", request.buy_in, allowed) from None
        except table_play.TableFullError:
            raise RefusalError("table_full") from None
        if await tables.save(services, current, table):
            seat = _player_with(table, token).seat
            return player_state(f"{table_id}.{token}", seat, current.state(table)), False


async def read(services: Services, player_id: str) -> PlayerState:
    current, player = await _load(services, player_id)
    return player_state(player_id, player.seat, current.state())


async def find_player(services: Services, player_id: str) -> tuple[Table, Player]:
    current, player = await _load(services, player_id)
    return current.table, player


async def leave(services: Services, player_id: str, expected: Expected) -> None:
    while True:
        current, player = await _load(services, player_id)
        check_version(expected, player.version)
        table = table_play.leave(current.table, player.seat, current.now)
        if await tables.save(services, current, table):
            return


async def cash_out(services: Services, player_id: str, expected: Expected) -> CashOut:
    """Leave, unless the seat has already ended, and collect the chips once they are final."""
    table_id, _, token = player_id.partition(".")
    while True:
        current = await tables.load(services, table_id, MISSING)
        table = current.table
        if not _departure_with(table, token):
            player = _player_with(table, token)
            check_version(expected, player.version)
            table = table_play.leave(table, player.seat, current.now)
        departure = _departure_with(table, token)
        assert departure
        if departure.final and not departure.collected:
            table = table_play.collect(table, departure)
        if table is current.table or await tables.save(services, current, table):
            return cash_out_view(departure)


async def bet(services: Services, player_id: str, request: NewBet, expected: Expected) -> Reply:
    def place(table: Table, player: Player, now: float) -> Table:
        try:
            return table_play.bet(table, player.seat, request.amount, now, request.entropy)
        except table_play.AmountError as allowed:
            raise refusals.wrong_amount("amount", request.amount, allowed) from None

    label = table_play.bet_label(request.amount, request.entropy)
    return await _act(services, player_id, expected, label, place)


async def rebuy(services: Services, player_id: str, request: NewRebuy, expected: Expected) -> Reply:
    def add_chips(table: Table, player: Player, now: float) -> Table:
        try:
            return table_play.rebuy(table, player.seat, request.amount, now)
        except table_play.RebuyClosedError:
            raise refusals.closed_rebuy(table, player) from None
        except table_play.AmountError as allowed:
            raise refusals.wrong_amount("amount", request.amount, allowed) from None

    label = table_play.rebuy_label(request.amount)
    return await _act(services, player_id, expected, label, add_chips)


async def sit_out(services: Services, player_id: str, expected: Expected) -> Reply:
    def ask(table: Table, player: Player, now: float) -> Table:
        return table_play.sit_out(table, player.seat, now)

    return await _act(services, player_id, expected, table_play.SIT_OUT, ask)


async def make_move(services: Services, player_id: str, move: Move, expected: Expected) -> Reply:
    def make(table: Table, player: Player, now: float) -> Table:
        try:
            return table_play.move(table, player.seat, move, now)
        except table_play.NotYourTurnError:
            raise refusals.out_of_turn(table, player) from None
        except MoveNotOpenError:
            raise refusals.closed_move(table, player, move) from None

    return await _act(services, player_id, expected, move, make)


def require_turn(table: Table, player: Player) -> None:
    if table.turn != player.seat:
        raise refusals.out_of_turn(table, player)


async def _act(
    services: Services, player_id: str, expected: Expected, label: str, action: Action
) -> Reply:
    """Apply an action exactly once. A retry is recognised by `label`, saved as `last_action`."""
    while True:
        current, player = await _load(services, player_id)
        if is_retry(expected, player.version, was_last_move=player.last_action == label):
            return player_state(player_id, player.seat, current.state()), True
        try:
            table = action(current.table, player, current.now)
        except table_play.BettingClosedError:
            raise refusals.closed_betting(current.table, player) from None
        if await tables.save(services, current, table):
            return player_state(player_id, player.seat, current.state(table)), False


async def _load(services: Services, player_id: str) -> tuple[tables.Current, Player]:
    table_id, _, token = player_id.partition(".")
    current = await tables.load(services, table_id, MISSING)
    return current, _player_with(current.table, token)


def _player_with(table: Table, token: str) -> Player:
    for player in table.players:
        if _same_secret(player.token, token):
            return player
    if departure := _departure_with(table, token):
        raise refusals.seat_ended(departure)
    raise RefusalError(MISSING)


def _departure_with(table: Table, token: str) -> Departure | None:
    return next((d for d in table.departures if _same_secret(d.token, token)), None)


def _same_secret(kept: str | None, sent: str | None) -> bool:
    return bool(kept and sent and compare_digest(kept.encode(), sent.encode()))
