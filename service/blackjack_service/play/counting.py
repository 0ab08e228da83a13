"""What matches of shoes and simulations share: their count, and their results by count."""

from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_schemas.counting import (
    DEFAULT_DECK_STEP,
    DEFAULT_PENETRATION,
    DEFAULT_ROUNDING,
    VALUES,
    AtCount,
    Tags,
    read_count,
)
from blackjack_service.bulk.engine.counts import Counting
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.play.refusals import RefusalError
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET


def counting_of(
    rules: Rules,
    penetration: float | None,
    count: Tags | None,
    deck_step: int = DEFAULT_DECK_STEP,
    rounding: str = DEFAULT_ROUNDING,
) -> Counting:
    if rules.decks is None:
        raise RefusalError(
            "invalid_request",
            "Counting needs a finite shoe, and these rules have an endless deck. "
            "Choose a preset such as `casino`, or set `decks` in `rules`.",
        )
    tags = count or read_count(None)
    depth = DEFAULT_PENETRATION if penetration is None else penetration
    return Counting(depth, tuple(tags[value] for value in VALUES), deck_step, rounding)


def by_count_view(results: Array) -> list[AtCount]:
    return [
        AtCount.checked(count=count, games=games, net=tenths / BET, net_squared=squares / BET**2)
        for count, (games, tenths, squares) in zip(ALL_COUNTS, results.tolist(), strict=True)
        if games
    ]
