"""The order in which a file's plays are tried."""

from functools import lru_cache
from typing import NamedTuple

from blackjack_schemas import Play, Rules
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_service.formats.plays.line import PlayLine
from blackjack_service.rules import options
from blackjack_service.states.charts import rows_of
from blackjack_service.states.space import StateSpace, state_space


class NumberedPlay(NamedTuple):
    line: int
    play: Play


def surrenders_first(lines: list[PlayLine], rules: Rules) -> list[NumberedPlay]:
    """The plays in file order, with each surrender moved ahead of any play that would hide it.

    Its fallback move keeps its place, and a line that says `instead of surrender` stays ahead.
    """
    stay_ahead = {line.number for line in lines if line.instead_of_surrender}
    ordered: list[NumberedPlay] = []
    for line in lines:
        for play in line.plays:
            hiding = [earlier for earlier in ordered if hides_surrender(earlier.play, play, rules)]
            to_pass = [earlier for earlier in hiding if earlier.line not in stay_ahead]
            if not to_pass:
                ordered.append(NumberedPlay(line.number, play))
                continue
            surrender, *fallback = play.moves
            at = ordered.index(to_pass[0])
            kept = [n for n in ordered[at:] if n in hiding and n.line in stay_ahead]
            passed = [n for n in ordered[at:] if n not in kept]
            ordered[at:] = [
                *kept,
                NumberedPlay(line.number, _with_moves(play, [surrender])),
                *passed,
            ]
            if fallback:
                ordered.append(NumberedPlay(line.number, _with_moves(play, fallback)))
    return ordered


def hides_surrender(earlier: Play, later: Play, rules: Rules) -> bool:
    """Whether, tried in this order, the earlier play could prevent the later one's surrender."""
    return (
        rules.surrender != "none"
        and later.moves[0] == "surrender"
        and earlier.moves[0] != "surrender"
        and overlap(earlier, later, rules)
    )


def overlap(one: Play, other: Play, rules: Rules) -> bool:
    """Whether both apply to some hand at some count. `16` and `8,8` can."""
    return (
        one.column == other.column
        and not set(counts_of(one)).isdisjoint(counts_of(other))
        and not points_of(one.row, rules).isdisjoint(points_of(other.row, rules))
    )


def counts_of(play: Play) -> range:
    first = ALL_COUNTS.start if play.from_ is None else play.from_
    return range(first, ALL_COUNTS.stop if play.below is None else play.below)


def space_of(rules: Rules) -> StateSpace:
    return state_space(options.Rules(**{name: getattr(rules, name) for name in options.OPTIONS}))


@lru_cache(maxsize=1024)
def points_of(row: str, rules: Rules) -> frozenset[int]:
    """The numbers of the decision points that a row may govern."""
    space = space_of(rules)
    return frozenset(n for n, point in enumerate(space.points) if row in rows_of(space, point))


def _with_moves(play: Play, moves: list[str]) -> Play:
    return play.model_copy(update={"moves": moves})
