"""What an agent sees of a hand."""

from collections.abc import Sequence
from typing import NamedTuple


class Seen(NamedTuple):
    """The full observation. The basic one is its first three numbers, as in Blackjack-v1."""

    total: int
    dealer: int  # the up card, with an ace as 1; 0 in a one-card deal
    soft: int
    pair: int  # the value of two equal cards, or 0
    from_split: int
    may_double: int
    may_split: int
    may_surrender: int
    question: int  # 1 for insurance, 2 for an ace's value, else 0


SIZES = Seen(32, 11, 2, 11, 2, 2, 2, 2, 3)
LENGTHS = {"basic": 3, "full": len(SIZES)}


def see(
    total: int,
    dealer: int | None,
    soft: bool,
    pair: int | None,
    moves: Sequence[str],
    from_split: bool = False,
) -> Seen:
    question = 1 if "insure" in moves else 2 if "ace-1" in moves else 0
    may = (int(move in moves) for move in ("double", "split", "surrender"))
    return Seen._make((total, dealer or 0, int(soft), pair or 0, int(from_split), *may, question))
