"""Reading the cards and the numbers in what a program prints."""

import re

_NAMES = (
    *("11|a|ace|one", "two|deuce", "three", "four", "five", "six", "seven", "eight", "nine"),
    *("t|ten|face", "j|jack", "q|queen", "k|king"),
)


def shows(printed: str, rank: int) -> bool:
    """By its rank, its value or its name, which may have the initial of a suit, as in KH."""
    names = "|".join(f"0?{each}|{_NAMES[each - 1]}" for each in (rank, min(rank, 10)))
    words = re.findall(r"\d+|[a-z]+", printed.lower())
    return any(re.fullmatch(f"({names})[shdc]?", word) for word in words)


def numbers_in(printed: str) -> set[int]:
    return set(map(int, re.findall(r"\d{1,9}", printed)))
