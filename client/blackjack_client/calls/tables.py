"""Tables, and their players."""

import secrets
from collections.abc import Sequence

from blackjack_client.calls.call import Call, Options, given, path_of, segment
from blackjack_client.calls.moves import act
from blackjack_schemas import CashOut, PlayerRounds, PlayerState, ShoeRecord, TableState


def open_table(
    preset: str | None = None,
    *,
    rules: Options = None,
    seed: str | int | None = None,
    cards: Sequence[str | int] | None = None,
    seats: int | None = None,
    buy_in: int | None = None,
    max_buy_in: int | None = None,
    min_bet: int | None = None,
    max_bet: int | None = None,
    penetration: float | None = None,
    turn_seconds: int | None = None,
) -> Call[TableState]:
    """Open a table, with nobody seated. Its id is the invitation."""
    body = given(preset=preset, rules=rules, seed=seed, cards=cards, penetration=penetration)
    body |= given(seats=seats, turn_seconds=turn_seconds)
    body |= given(buy_in=buy_in, max_buy_in=max_buy_in, min_bet=min_bet, max_bet=max_bet)
    return Call("POST", "/tables", TableState.model_validate_json, body)


def get_table(table: TableState | str) -> Call[TableState]:
    """Read a table, given its id or an earlier state."""
    return Call("GET", path_of("tables", table), TableState.model_validate_json)


def get_shoe(table: TableState | str, number: int) -> Call[ShoeRecord]:
    """The record of the shoe in play, or of one of the last three."""
    path = f"{path_of('tables', table)}/shoes/{segment(str(number))}"
    return Call("GET", path, ShoeRecord.model_validate_json)


def join(
    table: TableState | str,
    name: str | None = None,
    *,
    key: str | None = None,
    buy_in: float | None = None,
) -> Call[PlayerState]:
    """Take the lowest free seat, with `buy_in` chips or the table's default.

    Joining again with the same `key` returns the same player.
    """
    path = f"{path_of('tables', table)}/players"
    headers = {"Idempotency-Key": secrets.token_urlsafe() if key is None else key}
    body = given(name=name, buy_in=buy_in)
    return Call("POST", path, PlayerState.model_validate_json, body, headers=headers)


def get_player(player: PlayerState | str) -> Call[PlayerState]:
    """Read a player, given its id or an earlier state."""
    return Call("GET", path_of("players", player), PlayerState.model_validate_json)


def get_rounds(player: PlayerState | str, after: int = 0) -> Call[PlayerRounds]:
    """The player's settled rounds with a number above `after`, as far as the table keeps them."""
    path = f"{path_of('players', player)}/rounds?after={segment(str(after))}"
    return Call("GET", path, PlayerRounds.model_validate_json)


def leave(player: PlayerState | str) -> Call[None]:
    """Give up the seat. A waiting bet is taken back, and a hand in play stands."""
    return Call("DELETE", path_of("players", player), lambda _: None)


def cash_out(player: PlayerState | str, version: int | None = None) -> Call[CashOut]:
    """Give up the seat, unless it has already ended, and ask for the chips."""
    path = f"{path_of('players', player)}/cash-out"
    return Call("POST", path, CashOut.model_validate_json, version=version)


def bet(player: PlayerState, amount: int, *, entropy: str | None = None) -> Call[PlayerState]:
    """Bet on the next round. In a shoe's first round, `entropy` is mixed into the shuffle."""
    return act(player, "bet", given(amount=amount, entropy=entropy))


def rebuy(player: PlayerState, amount: float) -> Call[PlayerState]:
    """Add chips, up to the table's `max_buy_in`, with no bet waiting and no box in play."""
    return act(player, "rebuy", {"amount": amount})


def sit_out(player: PlayerState) -> Call[PlayerState]:
    """Ask not to be waited for, until the next bet."""
    return act(player, "sit-out")
