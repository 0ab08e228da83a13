"""Each route as a description of its request, with no I/O. Both clients send these.

Every call is safe to repeat: a move or a bet carries If-Match, a join carries an Idempotency-Key,
and repeating a deal only leaves an unused game, which expires.
"""

from blackjack_client.calls.analysis import advise, cells, effects, grade, odds
from blackjack_client.calls.call import Call, Options
from blackjack_client.calls.counting import counts, create_simulation, indices
from blackjack_client.calls.games import create_game, delete_game, get_game, presets
from blackjack_client.calls.matches import (
    create_match,
    delete_match,
    get_match,
    review_match,
    step_match,
)
from blackjack_client.calls.moves import (
    advice,
    choose_ace,
    decline_insurance,
    double,
    hit,
    insure,
    move,
    review,
    split,
    stand,
    surrender,
)
from blackjack_client.calls.tables import (
    bet,
    get_player,
    get_rounds,
    get_shoe,
    get_table,
    join,
    leave,
    open_table,
    rebuy,
    sit_out,
)

__all__ = [
    "Call",
    "Options",
    "advice",
    "advise",
    "bet",
    "cells",
    "choose_ace",
    "counts",
    "create_game",
    "create_match",
    "create_simulation",
    "decline_insurance",
    "delete_game",
    "delete_match",
    "double",
    "effects",
    "get_game",
    "get_match",
    "get_player",
    "get_rounds",
    "get_shoe",
    "get_table",
    "grade",
    "hit",
    "indices",
    "insure",
    "join",
    "leave",
    "move",
    "odds",
    "open_table",
    "presets",
    "rebuy",
    "review",
    "review_match",
    "sit_out",
    "split",
    "stand",
    "step_match",
    "surrender",
]
