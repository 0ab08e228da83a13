"""The examples in the OpenAPI document. The replies come from playing the requests."""

from typing import Any

import orjson
from pydantic import BaseModel

from blackjack_schemas import GameState, NewGame, NewMatch
from blackjack_service.api import odds_views
from blackjack_service.api.game_views import game_state, rules_view
from blackjack_service.api.match_views import match_json
from blackjack_service.api.setups import game_setup, match_setup
from blackjack_service.api.steps import codes_of
from blackjack_service.matches.match import start, step
from blackjack_service.odds.advice import advise
from blackjack_service.odds.grading import grade
from blackjack_service.odds.outlooks import position_of
from blackjack_service.odds.regret import review
from blackjack_service.odds.solution import solve
from blackjack_service.rules.game import replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import PRESETS

_ID = "q3Zr8Kx1T0uWm5bYc2Lh7A"
_WIN = {"cards": [7, 8, 10, 4, 10]}
_ACE = {"cards": ["A", 9]}
_PAIR = {"preset": "casino", "rules": {"surrender": "late"}, "cards": [8, 6, 8, 10, 3, 10]}
_INSURANCE = {"preset": "casino", "cards": [10, "A", 9, 7]}
_MATCH = {"games": 3, "seed": "demo"}
_STEP = ["hit", "stand", None]
_LIKE_THE_DEALER = {
    **{f"hard {n}": {"none": [Move.HIT if n < 17 else Move.STAND]} for n in range(2, 22)},
    **{f"ace on {n}": {"none": [Move.ACE_11 if n <= 10 else Move.ACE_1]} for n in range(17)},
}

# By operation id, then by title.
REQUESTS: dict[str, dict[str, Any]] = {
    "create_game": {
        "A lab game to win: hit, then stand": _WIN,
        "A lab game with random cards": {},
        "An ace to choose": _ACE,
        "Casino rules with random cards": {"preset": "casino"},
        "A pair to split, double or surrender": _PAIR,
        "An offer of insurance": _INSURANCE,
        "The same cards every time": {"preset": "sutton-barto", "seed": 42},
    },
    "choose_ace": {"Count it 11": {"value": 11}, "Count it 1": {"value": 1}},
    "get_odds": {
        "The lab game": {},
        "Casino rules": {"preset": "casino"},
        "One deck that pays 6:5": {
            "preset": "casino",
            "rules": {"decks": 1, "blackjack_pays": "6:5"},
        },
    },
    "grade_chart": {"Play the lab game like the dealer": {"chart": _LIKE_THE_DEALER}},
    "create_match": {
        "Three lab games": _MATCH,
        "A million casino games, ten at a time": {"preset": "casino", "games": 10**6, "seats": 10},
    },
    "step_match": {"A first step for the three lab games": {"moves": _STEP}},
}


def replies() -> dict[str, Any]:
    """By operation id."""

    def state(request: dict[str, Any], *moves: Move) -> BaseModel:
        game = replay(game_setup(NewGame(seed="demo", **request)), moves)
        return GameState(**game_state(_ID, game))

    lab = PRESETS["lab"]
    solution = solve(lab)
    fifteen = game_setup(NewGame.model_validate(_WIN))
    rounds = [replay(fifteen, moves).round for moves in ([], [Move.HIT])]
    choices = [(r, Move.HIT, advise(r, solution.outlooks.at(position_of(r)))) for r in rounds]
    match = start(match_setup(NewMatch.model_validate(_MATCH)))
    stepped = step(match, codes_of(_STEP))
    models = {
        "create_game": state(_WIN),
        "hit": state(_WIN, Move.HIT),
        "get_game": state(_WIN, Move.HIT),
        "stand": state(_WIN, Move.HIT, Move.STAND),
        "choose_ace": state(_ACE, Move.ACE_11),
        "double": state(_PAIR, Move.DOUBLE),
        "split": state(_PAIR, Move.SPLIT),
        "surrender": state(_PAIR, Move.SURRENDER),
        "insure": state(_INSURANCE, Move.INSURE),
        "decline_insurance": state(_INSURANCE, Move.DECLINE_INSURANCE),
        "get_advice": odds_views.advice_view(choices[1][2]),
        "get_review": odds_views.review_view(choices),
        "get_odds": odds_views.odds_view(lab, solution),
        "grade_chart": odds_views.grade_view(
            grade(lab, _LIKE_THE_DEALER, solution.best.plan), solution
        ),
        "get_match_review": odds_views.match_review_view(
            review(stepped.setup.rules, stepped.dealt, stepped.tally, solution.best)
        ),
    }
    return {name: _rounded(model.model_dump(mode="json")) for name, model in models.items()} | {
        "list_presets": {name: rules_view(rules) for name, rules in PRESETS.items()},
        "create_match": orjson.loads(match_json(_ID, match)),
        "get_match": orjson.loads(match_json(_ID, stepped)),
        "step_match": orjson.loads(match_json(_ID, stepped)),
    }


def _rounded(value: Any) -> Any:
    """The last digits differ between processors, and the document must not."""
    if isinstance(value, dict):
        return {key: _rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_rounded(item) for item in value]
    return round(value, 6) if isinstance(value, float) else value
