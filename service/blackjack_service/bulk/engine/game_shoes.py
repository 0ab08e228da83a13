"""The draws of `rules.shoe` for many games at once, as values: suits never affect play."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from blackjack_service.bulk.engine.rows import Array, Rows, where
from blackjack_service.rules import draws
from blackjack_service.rules.cards import DECK
from blackjack_service.states.hands import Ints

_VALUE_INDEX = np.array([card.value - 1 for card in DECK], np.int8)
_AT_OR_ABOVE = np.triu(np.ones((10, 10), np.int16))
_WHOLE_ROW = np.dtype((np.void, _AT_OR_ABOVE[0].nbytes))


@dataclass
class GameShoes(Rows):
    """Shoes that deal one round each."""

    seed: str  # the match's
    number: Array  # the game's
    words: Array  # the first page of its draws
    drawn: Array
    left: Array  # for each value, the cards left of it or a lower one; no columns if endless

    @classmethod
    def new(cls, seed: str, decks: int | None, first: int, count: int) -> Self:
        full = np.array(np.bincount(_VALUE_INDEX).cumsum() * decks if decks else [], np.int16)
        return cls(
            seed,
            number=np.arange(first, first + count, dtype=np.int32),
            words=_first_words(seed, first, count),
            drawn=np.zeros(count, np.int8),
            left=np.tile(full, (count, 1)),
        )

    @property
    def spent(self) -> Array:
        return np.ones(len(self), bool)

    def next_round(self, rows: Ints) -> None:
        """These shoes have no next round."""

    def draw_several(self, rows: Ints, count: int) -> list[Array]:
        return [self.draw(rows) for _ in range(count)]

    def draw(self, rows: Ints) -> Array:
        finite = self.left.shape[1] > 0
        left = self.left.take(rows, axis=0) if finite else self.left
        size: Any = left[:, -1].astype(np.int32) if finite else len(DECK)
        drawn = self.drawn.take(rows)
        self.drawn[rows] = drawn + 1

        words = self.words.take(rows * draws.WORDS_PER_ROW + drawn, mode="clip")
        index: Ints = words % size
        rare = (words >= draws.fair_limit(size)) | (drawn >= draws.WORDS_PER_ROW)
        for at in where(rare).tolist():
            seed = draws.game_seed(self.seed, int(self.number[rows[at]]))
            index[at] = draws.draw_index(seed, int(drawn[at]), int(size[at] if finite else size))

        if not finite:
            return _VALUE_INDEX.take(index)
        # NumPy is slow along short rows, so compare by columns, and store each row as one item.
        values: Array = (left.T.copy() <= index.astype(np.int16)).sum(axis=0, dtype=np.int8)
        left -= _AT_OR_ABOVE.take(values, axis=0)
        self.left.view(_WHOLE_ROW).put(rows, left.view(_WHOLE_ROW))
        return values


def _first_words(match_seed: str, first_game: int, count: int) -> Array:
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
