"""Reading the cards and the numbers in what a program prints."""

import re
from functools import cache

_NAMES = (
    *("11|a|ace|one", "two|deuce", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("t|ten|face", "j|jack", "q|queen", "k|king"),
)


def shows(printed: str, rank: int) -> bool:
    """By its rank, its value or its name, which may have the initial of a suit, as in KH."""
    return not _spellings(rank).isdisjoint(re.findall(r"\d+|[a-z]+", printed.lower()))


@cache
def _spellings(rank: int) -> set[str]:
    ranks = (rank, min(rank, 10))
    names = [
        name for each in ranks for name in (f"{each}", f"{each:02}", *_NAMES[each - 1].split("|"))
    ]
    return {name + suit for name in names for suit in ("", "s", "h", "d", "c")}


def numbers_in(printed: str) -> set[int]:
    return set(map(int, re.findall(r"\d{1,9}", printed)))
