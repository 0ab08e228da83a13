"""Solutions in the test's own process, each worked out once."""

from functools import cache

from blackjack_service.odds.grading import grade
from blackjack_service.odds.solution import solve

solved = cache(solve)


def graded(rules, chart):
    return grade(rules, chart, solved(rules).best.plan)
