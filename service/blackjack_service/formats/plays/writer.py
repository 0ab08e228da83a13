"""Writing plays as a plays file."""

from collections.abc import Sequence
from itertools import zip_longest

from blackjack_schemas import Chart, Play, Rules
from blackjack_schemas.charts import INSURANCE_ROW, value_name
from blackjack_schemas.counting import Tags
from blackjack_service.formats.plays.header import write_header
from blackjack_service.formats.plays.line import INSTEAD_OF_SURRENDER
from blackjack_service.formats.plays.notes import may_drop_surrender_by_mistake
from blackjack_service.formats.plays.order import counts_of, hides_surrender


def write_plays(
    plays: Sequence[Play],
    rules: Rules,
    count: Tags | str,
    chart: Chart,
    *,
    title: str = "",
    remarks: Sequence[str] = (),
) -> str:
    """The text of a file of exceptions to `chart`. `remarks` are comments, one for each play.

    It reads back as the same plays, in the same order.
    """
    lines = [
        _write_play(play, _overrides_surrender(play, plays[at + 1 :], rules, chart))
        for at, play in enumerate(plays)
    ]
    width = max(map(len, lines), default=0)
    limits = [_where_overruled(play, plays[:at]) for at, play in enumerate(plays)]
    body = []
    for line, remark, limit in zip_longest(lines, remarks, limits):
        comment = "; ".join(filter(None, (remark, limit)))
        body.append(f"{line:<{width}}  # {comment}" if comment else line)
    comments = [f"# {line}".rstrip() for line in title.splitlines()]
    return "\n".join([*comments, *write_header(rules, count), "", *body, ""])


def _overrides_surrender(play: Play, later: Sequence[Play], rules: Rules, chart: Chart) -> bool:
    """The line must then say so, or a reader would take it for a mistake."""
    return may_drop_surrender_by_mistake(play, chart) or any(
        hides_surrender(play, other, rules) for other in later
    )


def _where_overruled(play: Play, earlier: Sequence[Play]) -> str | None:
    """A line has one index, so a comment says where a play further out takes over from it."""
    further_out = [
        other
        for other in earlier
        if (other.row, other.column) == (play.row, play.column)
        and set(counts_of(other)) < set(counts_of(play))
        and other.moves[: len(play.moves)] != play.moves
    ]
    if not further_out:
        return None
    nearest = max(further_out, key=lambda other: len(counts_of(other)))
    return f"but {'/'.join(nearest.moves)} {_write_index(nearest)}"


def _write_play(play: Play, overrides_surrender: bool) -> str:
    cell = _write_hand(play.row)
    if play.row != INSURANCE_ROW and play.column != value_name(None):
        cell += f" v {play.column}"
    moves = "/".join(play.moves)
    if overrides_surrender:
        moves += INSTEAD_OF_SURRENDER
    return f"{cell}, {moves}, {_write_index(play)}"


def _write_index(play: Play) -> str:
    return f"{play.from_}+" if play.below is None else f"below {play.below}"


def _write_hand(row: str) -> str:
    kind, _, number = row.rpartition(" ")
    if kind == "pair":
        return f"{number},{number}"
    if kind == "soft" and 13 <= int(number) <= 20:
        return f"A,{int(number) - 11}"
    return number if kind == "hard" else row
