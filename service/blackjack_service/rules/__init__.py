"""The rules of blackjack, stated once: immutable values, and no clock, I/O or global state.

Read in this order: `table`, `hand`, `moves`, `payout`, `round`; then `draws`, `shoe`, `game`.
"""
