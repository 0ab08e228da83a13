"""Examples of odds."""

from typing import Any

from blackjack_schemas import NewGame
from blackjack_service.odds.advice import advise
from blackjack_service.odds.grading import grade
from blackjack_service.odds.outlooks import position_of
from blackjack_service.odds.solution import solve
from blackjack_service.play import odds_views
from blackjack_service.play.setups import game_setup
from blackjack_service.rules.game import replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import PRESETS

_LIKE_THE_DEALER = {
    **{f"hard {n}": {"none": [Move.HIT if n < 17 else Move.STAND]} for n in range(2, 22)},
    **{f"ace on {n}": {"none": [Move.ACE_11 if n <= 10 else Move.ACE_1]} for n in range(17)},
}

REQUESTS: dict[str, dict[str, Any]] = {
    "get_odds": {
        "The lab game": {},
        "Casino rules": {"preset": "casino"},
        "One deck that pays 6:5": {
            "preset": "casino",
            "rules": {"decks": 1, "blackjack_pays": "6:5"},
        },
    },
    "grade_chart": {"Play the lab game like the dealer": {"chart": _LIKE_THE_DEALER}},
}


def replies() -> dict[str, Any]:
    lab = PRESETS["lab"]
    solution = solve(lab)
    fifteen = game_setup(NewGame(cards=["7", "8", "10"]))
    rounds = [replay(fifteen, moves).round for moves in ([], [Move.HIT])]
    choices = [(r, Move.HIT, advise(r, solution.outlooks.at(position_of(r)))) for r in rounds]
    return {
        "get_advice": odds_views.advice_view(choices[1][2]),
        "get_review": odds_views.review_view(choices),
        "get_odds": odds_views.odds_view(lab, solution),
        "grade_chart": odds_views.grade_view(
            grade(lab, _LIKE_THE_DEALER, solution.best.plan), solution
        ),
    }
