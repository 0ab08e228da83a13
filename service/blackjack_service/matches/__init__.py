"""Many games advanced together, as arrays.

`dealing` plays rounds from `game_shoes` or `lasting_shoes`. In a `match` a bot makes the moves, and
in a `simulation` a `strategy` does.
"""
