"""Examples of odds."""

from typing import Any

from blackjack_schemas import AdviceRequest, Effects, EffectsRequest, NewGame
from blackjack_schemas.counting import COUNTS
from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.cells import forms_by_cell
from blackjack_service.odds.effects import effect_shoes, effects_of
from blackjack_service.odds.grading import grade
from blackjack_service.odds.positions import position_of
from blackjack_service.odds.shoes import NOTHING
from blackjack_service.odds.solution import best_ev, solve
from blackjack_service.play.advice import described
from blackjack_service.play.setups import game_setup, rules_of
from blackjack_service.play.views import advice as advice_views
from blackjack_service.play.views import odds as odds_views
from blackjack_service.rules.game import replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import PRESETS

_LIKE_THE_DEALER = {
    **{f"hard {n}": {"none": [Move.HIT if n < 17 else Move.STAND]} for n in range(2, 22)},
    **{f"ace on {n}": {"none": [Move.ACE_11 if n <= 10 else Move.ACE_1]} for n in range(17)},
}
_SIXTEEN = {"preset": "casino", "hand": [10, 6], "dealer": 10, "removed": [5, 5, 6]}
_ONE_DECK = {"rules": {"decks": 1, "aces": "low"}, "count": "hi-lo"}

REQUESTS: dict[str, dict[str, Any]] = {
    "advise_hand": {
        "16 against a ten, with three small cards gone": _SIXTEEN,
        "After splitting eights": {
            "preset": "casino",
            "hand": [8, 3],
            "dealer": 6,
            "hands": 2,
            "removed": [8],
        },
        "The lab game, with an ace counted 11": {"hand": ["A", 4], "ace_values": [11]},
    },
    "get_cells": {"The lab game": {}, "Casino rules": {"preset": "casino"}},
    "get_effects": {
        "Hi-Lo in the lab game, from one deck": _ONE_DECK,
        "Hi-Lo under casino rules": {"preset": "casino", "count": "hi-lo"},
    },
    "get_odds": {
        "The lab game": {},
        "Casino rules": {"preset": "casino"},
        "A shoe short of fives": {"preset": "casino", "removed": {"5": 12, "10": 4}},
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
    choices = [advice_views.Choice(r, Move.HIT, advice_for(position_of(r))) for r in rounds]
    advice = [choice.advice for choice in choices]
    cells, fifteen_cell = forms_by_cell(lab, solution.best.plan), ("hard 15", "none")
    return {
        "get_advice": advice_views.advice_view(advice[1]),
        "get_review": advice_views.review_view(choices),
        "get_player_advice": advice_views.player_advice_view(advice[1], advice[1]),
        "get_player_review": advice_views.player_review_view(
            choices, advice, round_number=1, clock_moves=0
        ),
        "advise_hand": advice_views.hand_advice_view(
            advice_for(described(AdviceRequest.model_validate(_SIXTEEN)))
        ),
        "get_odds": odds_views.odds_view(lab, solution),
        "grade_chart": odds_views.grade_view(
            grade(lab, _LIKE_THE_DEALER, solution.best.plan), solution
        ),
        "get_cells": odds_views.cells_view({fifteen_cell: cells[fifteen_cell]}, solution),
        "get_effects": _effects(),
    }


def _effects() -> Effects:
    rules = rules_of(EffectsRequest.model_validate(_ONE_DECK))
    evs = [best_ev(rules, shoe) for shoe in effect_shoes(rules, NOTHING)]
    return odds_views.effects_view(effects_of(rules, NOTHING, evs), COUNTS["hi-lo"])
