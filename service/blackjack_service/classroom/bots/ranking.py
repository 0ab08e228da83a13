"""Ordering bots by regret, with a shared rank for those that the games cannot tell apart."""

from typing import NamedTuple

import numpy as np

from blackjack_service.classroom.bots.matches import Failed, Played

_STANDARD_ERRORS = 2
_ROUNDING_NOISE = 1e-12


class Ranked(NamedTuple):
    rank: int
    bot: Played


def rank_bots(bots: list[Played | Failed]) -> list[Ranked | Failed]:
    """Best first, and failed bots last. After two bots of rank 1 comes rank 3."""
    played = sorted((b for b in bots if isinstance(b, Played)), key=lambda b: b.review.regret)
    ranked: list[Ranked] = []
    for place, bot in enumerate(played, 1):
        shares = ranked and _cannot_tell_apart(played[ranked[-1].rank - 1], bot)
        ranked.append(Ranked(ranked[-1].rank if shares else place, bot))
    return [*ranked, *(bot for bot in bots if isinstance(bot, Failed))]


def _cannot_tell_apart(best: Played, other: Played) -> bool:
    """A paired test: both bots played the same games, so compare them group by group."""
    differences = other.group_regrets - best.group_regrets
    stderr = float(differences.std(ddof=1) / np.sqrt(len(differences)))
    return other.review.regret - best.review.regret <= _STANDARD_ERRORS * stderr + _ROUNDING_NOISE
