"""Stored items as bytes: the header in `envelope`, then a body. `kinds` lists the kinds of body.

Every record is written in the newest format. All formats stay readable, and each has fixtures in
the tests.

    format  release  adds
    1       1.0.0    games and matches
    2       1.1.0    tables, matches with legends, and `surrender: early`
    3       1.2.0    `charlie`, and a table's buy-ins and rebuys
    4       1.3.0    the owner in the header; a table's departures, and its buy-ins in tenths
    5       1.3.0    players' numbers and rounds played; whose each box is, and the clock's moves
"""
