"""Notes on lines that do not do what their author is likely to have meant."""

import numpy as np

from blackjack_schemas import Chart, Play, Rules
from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_service.formats.plays.line import INSTEAD_OF_SURRENDER, PlayLine
from blackjack_service.formats.plays.order import (
    NumberedPlay,
    counts_of,
    overlap,
    points_of,
    space_of,
    surrenders_first,
)
from blackjack_service.rules.moves import Move
from blackjack_service.states import plays as state_plays
from blackjack_service.states.charts import plan_of
from blackjack_service.states.hands import CODE, Ints

_WITH_SURRENDER = {"hit": "Rh", "stand": "Rs", "split": "Rp"}


def line_notes(lines: list[PlayLine], rules: Rules, chart: Chart) -> list[str]:
    """Each line is judged by what a simulation would do with it and without it."""
    space = space_of(rules)
    plan = plan_of(space, {r: {c: list(map(Move, chart[r][c])) for c in chart[r]} for r in chart})

    def moves_made(plays: list[NumberedPlay], points: list[int]) -> Ints:
        tried = [
            state_plays.Play(play.row, play.column, counts_of(play), tuple(map(Move, play.moves)))
            for _, play in plays
        ]
        return np.array(
            [state_plays.moves_with_plays(space, n, plan[n], tried, ALL_COUNTS) for n in points]
        )

    plays, notes = surrenders_first(lines, rules), []
    # Work backwards, and drop each line that has no effect. Of two equal lines, only the later is
    # then reported.
    for line in reversed(lines):
        points = sorted({point for play in line.plays for point in points_of(play.row, rules)})
        related = [n for n in plays if any(overlap(n.play, play, rules) for play in line.plays)]
        own = [numbered for numbered in related if numbered.line == line.number]
        others = [numbered for numbered in related if numbered.line != line.number]
        before = moves_made(others, points)
        replaced = before[before != moves_made(related, points)]
        if not replaced.size:
            works_alone = (moves_made(own, points) != moves_made([], points)).any()
            reason = _why_idle(line, lines, others if works_alone else [], rules, chart)
            notes.append(f"{line.place}, changes nothing: {reason}")
            plays = [numbered for numbered in plays if numbered.line != line.number]
        elif CODE[Move.SURRENDER] in replaced and (advice := _surrender_advice(line, chart)):
            notes.append(f"{line.place}, replaces the chart's surrender. {advice}")
    return notes[::-1]


def may_drop_surrender_by_mistake(play: Play, chart: Chart) -> bool:
    """`15 v 10, hit, below 0` can only mean "do not surrender", so that is no mistake."""
    cell = chart.get(play.row, {}).get(play.column, [])
    ends_surrender = play.below is not None and cell[1:2] == play.moves[:1]
    return cell[:1] == ["surrender"] and "surrender" not in play.moves and not ends_surrender


def _why_idle(
    line: PlayLine, lines: list[PlayLine], hiding: list[NumberedPlay], rules: Rules, chart: Chart
) -> str:
    original = next(other for other in lines if other.plays == line.plays)
    if original is not line:
        return f"it repeats line {original.number}"
    if hiding:
        numbers = sorted({numbered.line for numbered in hiding})
        return f"it is hidden by line {' and line '.join(map(str, numbers))}"
    play, points = line.plays[0], space_of(rules).points
    if not any(play.moves[0] in points[point].moves for point in points_of(play.row, rules)):
        return f"these rules allow no {play.moves[0]} on {play.row}"
    usual = chart.get(play.row, {}).get(play.column, play.moves)[: len(play.moves)]
    return (
        f"the chart already says {'/'.join(usual)} on {play.row} v {play.column}. "
        "Write the exception, as in `13 v 2, hit, below -1`"
    )


def _surrender_advice(line: PlayLine, chart: Chart) -> str | None:
    moves = [play.moves[0] for play in line.plays if may_drop_surrender_by_mistake(play, chart)]
    if not moves or line.instead_of_surrender:
        return None
    move = moves[0]
    return (
        f"Write `{_WITH_SURRENDER.get(move, f'surrender/{move}')}` to surrender where you can "
        f"and otherwise {move}, or `{move}{INSTEAD_OF_SURRENDER}` if you mean it"
    )
