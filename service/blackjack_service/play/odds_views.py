"""From the solver's answers to their schemas."""

from collections.abc import Iterable

import blackjack_schemas as wire
from blackjack_service.odds.advice import Advice
from blackjack_service.odds.grading import Grade, Mistake
from blackjack_service.odds.regret import MatchReview
from blackjack_service.odds.solution import Solution
from blackjack_service.play.game_views import rules_view
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import Round


def advice_view(advice: Advice) -> wire.Advice:
    best, evs, bust_if_hit, exact = advice
    return wire.Advice(best=best, ev=evs, bust_if_hit=bust_if_hit, exact=exact)


def review_view(choices: list[tuple[Round, Move, Advice]]) -> wire.Review:
    decisions = [
        wire.Decision(
            version=version,
            hand=round_.active,
            total=round_.hands[round_.active].total,
            soft=round_.hands[round_.active].soft,
            move=move,
            best=advice.best,
            ev=advice.evs,
            cost=advice.cost(move),
        )
        for version, (round_, move, advice) in enumerate(choices)
    ]
    return wire.Review(
        decisions=decisions,
        regret=sum(decision.cost for decision in decisions),
        exact=all(advice.exact for _, _, advice in choices),
    )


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


def match_review_view(review: MatchReview) -> wire.MatchReview:
    return wire.MatchReview(**review._asdict() | {"mistakes": _mistakes(review.mistakes)})


def _mistakes(mistakes: Iterable[Mistake]) -> list[wire.Mistake]:
    return [wire.Mistake(**mistake._asdict()) for mistake in mistakes]
