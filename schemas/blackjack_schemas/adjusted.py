"""Luck-adjusted nets, summed by count and by group of shoes.

The adjusted rounds of one shoe are correlated, so an error must come from the spread between whole
groups. The sums are whole numbers, so those of adjoining runs add up exactly.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, NamedTuple

from pydantic import Field

from blackjack_schemas.base import ReplyModel
from blackjack_schemas.count_limits import GROUPS, UNITS_PER_BET
from blackjack_schemas.counting import CountBeforeDeal, group_by_count

_ByGroup = Annotated[list[int], Field(min_length=GROUPS, max_length=GROUPS)]


class GroupSums(ReplyModel):
    """The games at one count, by group. A shoe's group is its number modulo 100."""

    count: CountBeforeDeal
    games: _ByGroup = Field(description="How many games each group had.")
    net: _ByGroup = Field(description="The sum of their adjusted nets, in millionths of a bet.")


class Estimate(NamedTuple):
    mean: float
    stderr: float | None


def add_sums(*runs: Iterable[GroupSums]) -> list[GroupSums]:
    """The `adjusted.sums` of several runs as one."""
    return [
        GroupSums(
            count=count,
            games=_totals(entry.games for entry in entries),
            net=_totals(entry.net for entry in entries),
        )
        for count, entries in group_by_count(*runs).items()
    ]


def adjusted_win(sums: Sequence[GroupSums], bets: Mapping[int, float], walked: int = 0) -> Estimate:
    """The mean winnings of the games at the counts in `bets`, with that bet at each.

    The rounds that were `walked` have no bet. Each group is taken to have an equal share of them.
    """
    entries = [entry for entry in sums if entry.count in bets]
    games = _totals(entry.games for entry in entries)
    weighted = ([bets[entry.count] * net for net in entry.net] for entry in entries)
    won = [math.fsum(nets) / UNITS_PER_BET for nets in zip(*weighted, strict=True)]
    rounds = sum(games) + walked
    mean = math.fsum(won) / rounds
    if (groups := len(games) - games.count(0)) < 2:
        return Estimate(mean, None)
    # The error of a ratio of two sums, since the groups differ in size.
    sizes = (size + walked / groups if size else 0 for size in games)
    squares = math.fsum((win - mean * size) ** 2 for win, size in zip(won, sizes, strict=True))
    return Estimate(mean, math.sqrt(squares * groups / (groups - 1)) / rounds)


def _totals(rows: Iterable[list[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]
