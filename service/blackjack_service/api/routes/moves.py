"""The OpenAPI text of each move's route, shared by games and tables."""

from typing import Any, NamedTuple

from blackjack_service.rules.moves import Move


class _Text(NamedTuple):
    summary: str
    description: str  # it must stand alone, since tools drop the summary


LAB_MOVES = {
    Move.HIT: _Text(
        "Take a card", "Takes another card for the hand in play {where}. Over 21, it loses at once."
    ),
    Move.STAND: _Text(
        "Keep this hand",
        "Takes no more cards for the hand in play {where}. After your last hand the dealer draws "
        "to 17, and the higher total wins.",
    ),
}
OTHER_MOVES = {
    Move.DOUBLE: _Text(
        "Double the stake",
        "Doubles the stake of a two-card hand {where}. It takes exactly one more card, and stands.",
    ),
    Move.SPLIT: _Text(
        "Split a pair",
        "Splits two cards of equal value {where} into two hands, each with its own stake. The "
        "first is played out before the next gets its second card.",
    ),
    Move.SURRENDER: _Text(
        "Give up for half the bet",
        "Gives up your first two cards {where}, and loses half the bet, if the rules allow it.",
    ),
    Move.INSURE: _Text(
        "Take insurance",
        "Takes the insurance that is offered {where} when the dealer shows an ace. It stakes half "
        "a bet, and pays 2:1 if the dealer has a natural.",
    ),
    Move.DECLINE_INSURANCE: _Text(
        "Decline insurance",
        "Declines the insurance that is offered {where}. Play goes on with no side bet.",
    ),
    # Other spellings of choose-ace, so that any move that advice names can be posted.
    Move.ACE_1: None,
    Move.ACE_11: None,
}


def documentation(move: Move, where: str) -> dict[str, Any]:
    """The route's keyword arguments. `where` is "in a game" or "at a table"."""
    if text := (LAB_MOVES | OTHER_MOVES)[move]:
        return {"summary": text.summary, "description": text.description.format(where=where)}
    return {"include_in_schema": False}
