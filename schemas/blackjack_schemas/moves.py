"""The names of moves, and of the routes that make them."""

from typing import Annotated

from blackjack_schemas.base import OneOf

_PLAIN = ("hit", "stand", "double", "split", "surrender", "insure", "decline-insurance")
MOVES = (*_PLAIN, "ace-1", "ace-11")
ACTIONS = (*_PLAIN, "choose-ace")
ACE_VALUES = {"ace-1": 1, "ace-11": 11}

MOVE_READER = OneOf(*MOVES)
MoveName = Annotated[str, MOVE_READER]
ActionName = Annotated[str, OneOf(*ACTIONS)]


def action_of(move: str) -> str:
    return "choose-ace" if move in ACE_VALUES else move
