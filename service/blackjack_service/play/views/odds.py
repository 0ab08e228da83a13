"""From the solver's answers to their schemas."""

from collections.abc import Iterable

import blackjack_schemas as wire
from blackjack_schemas.charts import value_name
from blackjack_schemas.counting import VALUES, Tags
from blackjack_service.odds.cells import CellForm, FormsByCell
from blackjack_service.odds.effects import Effects
from blackjack_service.odds.grading import Grade, Mistake
from blackjack_service.odds.regret import MatchReview
from blackjack_service.odds.solution import Solution
from blackjack_service.play.views.games import rules_view
from blackjack_service.rules.options import Rules


def odds_view(rules: Rules, solution: Solution) -> wire.Odds:
    return wire.Odds(
        ev=solution.ev,
        chart_ev=solution.chart_ev,
        exact=solution.exact,
        chart=solution.best.chart,
        rules=rules_view(rules),
    )


def grade_view(grade: Grade, solution: Solution) -> wire.Grade:
    mistakes = _mistakes(grade.mistakes)
    return wire.Grade(ev=grade.ev, best_ev=solution.ev, exact=solution.exact, mistakes=mistakes)


def cells_view(forms: FormsByCell, solution: Solution) -> wire.Cells:
    cells = [
        wire.Cell(row=row, column=column, forms=list(map(_form_view, forms[row, column])))
        for row, columns in solution.best.chart.items()
        for column in columns
        if (row, column) in forms
    ]
    return wire.Cells(cells=cells, exact=solution.exact)


def _form_view(form: CellForm) -> wire.CellForm:
    examples = [
        wire.ExampleHand(
            hand=list(map(value_name, example.values)),
            hands=example.hands,
            ace_values=list(example.ace_values) or None,
            total=example.total,
            soft=example.soft,
        )
        for example in form.examples
    ]
    return wire.CellForm(**form._asdict() | {"examples": examples})


def effects_view(effects: Effects, count: Tags | None) -> wire.Effects:
    tags = count and [count[value] for value in VALUES]
    return wire.Effects(
        ev=effects.ev,
        effects={VALUES[value - 1]: effect for value, effect in effects.effects.items()},
        betting_correlation=effects.betting_correlation(tags) if tags else None,
        exact=effects.exact,
    )


def match_review_view(review: MatchReview) -> wire.MatchReview:
    return wire.MatchReview(**review._asdict() | {"mistakes": _mistakes(review.mistakes)})


def _mistakes(mistakes: Iterable[Mistake]) -> list[wire.Mistake]:
    return [wire.Mistake(**mistake._asdict()) for mistake in mistakes]
