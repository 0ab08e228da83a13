"""What a player at a table is asked between rounds, and how the answers are read."""

import re

from blackjack_schemas import PlayerState

_AMOUNT = r"[$€£]?\s*(\d{1,3}(?:,\d{3}){1,3}|\d{1,12})(?:\s*chips?)?"
_BET = re.compile(rf"(?:bet\s*)?{_AMOUNT}", re.I)
_REBUY = re.compile(rf"(?:r|re-?buy)\s*(?:{_AMOUNT})?", re.I)


def bet_prompt(player: PlayerState, usual: int, *, shared: bool) -> str:
    table, choices = player.table, [f"a bet (Enter for {usual:,})"]
    # A rebuy is possible after any loss. Mention it only if the player cannot afford the largest
    # bet, or the table allows more than the default buy-in.
    if player.max_rebuy and (player.chips < table.max_bet or table.max_buy_in > table.buy_in):
        choices.append("r to rebuy")
    if shared:
        choices.append("s to sit out")
    return f"Type {', '.join(choices)}, q to leave: "


def rebuy_prompt(player: PlayerState, enter: str) -> str:
    """`enter` says what an empty answer does."""
    return f"Type how many chips to rebuy (up to {player.max_rebuy:,}), or Enter to {enter}: "


def read_amount(typed: str) -> int | None:
    written = _BET.fullmatch(typed)
    return int(written[1].replace(",", "")) if written else None


def is_rebuy(typed: str) -> bool:
    return _REBUY.fullmatch(typed) is not None


def read_rebuy(typed: str) -> int | None:
    """Reads `500` and `r 500`."""
    written = _REBUY.fullmatch(typed)
    return read_amount((written[1] or "") if written else typed)
