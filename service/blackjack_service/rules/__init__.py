"""The rules of blackjack, stated once: immutable values, and no clock, I/O or global state.

Read in this order: `options`, `hand`, `moves`, `payout`, `round`. For a game go on to `draws`,
`shoe` and `game`; for a table, `shuffles`, `table_shoe`, `table_round`, `table` and `table_play`.
"""
