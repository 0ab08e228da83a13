"""From a seed to numbers. docs/fairness.md specifies this, and a seed must keep its cards.

A sheet is the output of one SHAKE256 call, read as rows of 16-bit words. A seed selects a sheet and
a row, and each draw uses one word of that row. An ordinary seed has a sheet to itself. The games of
a match share sheets, which saves a hash call for each game.
"""

import re
import struct
from functools import lru_cache
from hashlib import sha256, shake_256

SCHEME = 1
GAMES_PER_SHEET = 64
WORDS_PER_ROW = 16
ROW_BYTES = 2 * WORDS_PER_ROW
WORD_RANGE = 1 << 16

_ROW = struct.Struct(f">{WORDS_PER_ROW}H")
_SEED_WITH_ROW = re.compile(r"(.*)/([1-9]|[1-5][0-9]|6[0-4])", re.DOTALL)


def commitment(seed: str) -> str:
    return sha256(seed.encode()).hexdigest()


def draw_index(seed: str, draw: int, size: int) -> int:
    """A uniform number below `size` for the draw with this number, counted from 0."""
    page, column = divmod(draw, WORDS_PER_ROW)
    attempt = 0
    while (word := _row_of_words(seed, page, attempt)[column]) >= fair_limit(size):
        attempt += 1
    return word % size


@lru_cache(maxsize=16)  # a move draws several cards from one row
def _row_of_words(seed: str, page: int, attempt: int) -> tuple[int, ...]:
    sheet, row = seed, 0
    if "/" in seed and (named := _SEED_WITH_ROW.fullmatch(seed)):
        sheet, row = named[1], int(named[2])
    start = row * ROW_BYTES
    return _ROW.unpack_from(sheet_bytes(sheet, start + ROW_BYTES, page, attempt), start)


def fair_limit(size: int) -> int:
    """Words at or above this limit are drawn again, to avoid modulo bias."""
    return WORD_RANGE - WORD_RANGE % size


def sheet_bytes(sheet: str, length: int, page: int = 0, attempt: int = 0) -> bytes:
    return shake_256(f"card:{page}:{attempt}:{sheet}".encode()).digest(length)


def match_sheet(match_seed: str, sheet_number: int) -> str:
    return sha256(f"game:{sheet_number}:{match_seed}".encode()).hexdigest()


def game_seed(match_seed: str, game_number: int) -> str:
    """The seed with which a single game gets the same cards as this game of the match."""
    sheet_number, place = divmod(game_number, GAMES_PER_SHEET)
    return f"{match_sheet(match_seed, sheet_number)}/{place + 1}"
