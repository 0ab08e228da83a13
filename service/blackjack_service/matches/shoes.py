"""The draws of `rules.shoe` for many games at once. Suits never affect play, so only values."""

from typing import Any

import numpy as np

from blackjack_service.matches.seats import Array, Seats
from blackjack_service.rules import draws
from blackjack_service.rules.cards import DECK
from blackjack_service.states.hands import Ints

_VALUE_INDEX = np.array([card.value - 1 for card in DECK])
_AT_OR_ABOVE = np.triu(np.ones((10, 10), np.int16))


def first_words(match_seed: str, first_game: int, count: int) -> Array:
    first_sheet, skipped = divmod(first_game, draws.GAMES_PER_SHEET)
    sheets = range(first_sheet, first_sheet - (skipped + count) // -draws.GAMES_PER_SHEET)
    length = (draws.GAMES_PER_SHEET + 1) * draws.ROW_BYTES
    rows = b"".join(
        # Row 0 belongs to no game of a match.
        draws.sheet_bytes(draws.match_sheet(match_seed, sheet), length)[draws.ROW_BYTES :]
        for sheet in sheets
    )
    words = np.frombuffer(rows, ">u2").reshape(-1, draws.WORDS_PER_ROW)
    return words[skipped : skipped + count].astype(np.uint16)


def full_shoes(decks: int | None, count: int) -> Array:
    shoe = np.bincount(_VALUE_INDEX).cumsum() * decks if decks else []
    return np.tile(np.array(shoe, np.int16), (count, 1))


def draw(seats: Seats, rows: Ints, match_seed: str) -> Ints:
    """Take one card from the shoe of each of these rows, and return its value - 1."""
    if not rows.size:
        return rows
    finite = seats.shoe.shape[1] > 0
    shoes = seats.shoe.take(rows, axis=0) if finite else seats.shoe
    size: Any = shoes[:, -1].astype(np.int32) if finite else len(DECK)
    drawn = seats.drawn.take(rows)
    seats.drawn[rows] = drawn + 1

    words = seats.words.take(rows * draws.WORDS_PER_ROW + drawn, mode="clip")
    index: Ints = words % size
    rare = (words >= draws.fair_limit(size)) | (drawn >= draws.WORDS_PER_ROW)
    for at in np.flatnonzero(rare).tolist():
        seed = draws.game_seed(match_seed, int(seats.number[rows[at]]))
        index[at] = draws.draw_index(seed, int(drawn[at]), int(size[at] if finite else size))

    values: Ints = (shoes > index[:, None]).argmax(axis=1) if finite else _VALUE_INDEX.take(index)
    if finite:
        seats.shoe[rows] = shoes - _AT_OR_ABOVE.take(values, axis=0)
    return values
