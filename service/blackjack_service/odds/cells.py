"""The best chart's cells: how often each is met, what each move in it loses, and its hands."""

from collections.abc import Iterator
from typing import NamedTuple

from blackjack_service.odds.analysis import analysis_of
from blackjack_service.odds.best_chart import STRAY, point_evs
from blackjack_service.odds.example_hands import Example, ExampleHands
from blackjack_service.odds.shoes import NOTHING
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.charts import column_name
from blackjack_service.states.forms import Form, forms_by_row, judge
from blackjack_service.states.hands import Ints


class CellForm(NamedTuple):
    moves: tuple[Move, ...]
    best: Move
    costs: dict[Move, float]
    frequency: float  # times per game, under the best chart
    examples: list[Example]


FormsByCell = dict[tuple[str, str], list[CellForm]]  # by row and column


def forms_by_cell(rules: Rules, plan: Ints) -> FormsByCell:
    """Each cell's commonest form comes first. `plan` is the best chart's."""
    analysis = analysis_of(rules, NOTHING)
    space, valuation = analysis.space, analysis.value(plan)
    frequency = analysis.frequency(analysis.reach(plan))
    # These weights also count the hands that only a mistake leads to.
    weights, evs = point_evs(analysis, valuation, plan)
    sums = weights[..., None] * evs
    hands = ExampleHands(analysis, valuation, analysis.reach(plan, STRAY))

    def met_in(row: list[Form], column: int) -> Iterator[CellForm]:
        for form in sorted(row, key=lambda form: -weights[form.points, column].sum()):
            if examples := hands.of(form, column, plan[form.points[0], column]):
                judged = judge(form, row, plan[:, column], weights[:, column], sums[:, column])
                times = max(float(frequency[form.points, column].sum()), 0)
                yield CellForm(form.moves, *judged, times, examples)

    return {
        (name, column_name(space, column)): forms
        for name, row in forms_by_row(space).items()
        for column in range(space.columns)
        if (forms := list(met_in(row, column)))
    }
