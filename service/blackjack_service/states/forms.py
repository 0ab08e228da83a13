"""The forms of a chart's rows. Hard 16 of two cards may double, and of three may not: two forms."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from blackjack_service.rules.moves import Move
from blackjack_service.states.charts import own_row, rows_of
from blackjack_service.states.hands import CODE, MOVES, Floats, Ints
from blackjack_service.states.space import StateSpace


class Form(NamedTuple):
    moves: tuple[Move, ...]  # those that are open
    points: list[int]


class Judgement(NamedTuple):
    best: Move
    costs: dict[Move, float]  # in first bets, each time that the move is made


def forms_by_row(space: StateSpace) -> dict[str, list[Form]]:
    own_rows = {own_row(space, point) for point in space.points}
    points: dict[str, dict[tuple[Move, ...], list[int]]] = defaultdict(lambda: defaultdict(list))
    for number, point in enumerate(space.points):
        # A total that only a pair makes, such as hard 4, is that pair where it cannot split.
        total = rows_of(space, point)[-1]
        is_only_a_pair = total not in own_rows and Move.SPLIT not in point.moves
        points[total if is_only_a_pair else own_row(space, point)][point.moves].append(number)
    return {row: [Form(*form) for form in forms.items()] for row, forms in points.items()}


def judge(form: Form, row: Sequence[Form], planned: Ints, times: Floats, sums: Floats) -> Judgement:
    """What each of a form's moves gives up against the planned one, or 0 if it is no worse.

    `planned` and `times` met are by point. `sums` is by point and move: the ev, times `times`.
    A chart makes one choice for all the forms that have the same two moves, so they are pooled.
    """
    best = planned[form.points[0]]
    costs = {}
    for move in form.moves:
        pool = [
            p for other in row if move in other.moves for p in other.points if planned[p] == best
        ]
        lost = (sums[pool, best] - sums[pool, CODE[move]]).sum() / times[pool].sum()
        costs[move] = max(round(float(lost), 12), 0.0)
    return Judgement(MOVES[best], costs)
