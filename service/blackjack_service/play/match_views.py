"""From a match to the JSON of `MatchState`.

Written straight from the arrays: a Python object for each number would cost more than the games.
"""

from functools import lru_cache

import orjson

import blackjack_schemas as wire
from blackjack_service.matches.match import Match
from blackjack_service.matches.situations import catalogue_of, list_situations
from blackjack_service.play.game_views import fairness, rules_view
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET


def match_json(match_id: str, match: Match) -> bytes:
    (rules, seed, own_seed, games, seats), score = match.setup, match.score
    listing, situations, tenths = list_situations(match), _situations(rules), match.settled.tenths
    state = {
        "id": match_id,
        "version": match.version,
        "status": "finished" if match.finished else "playing",
        "games": games,
        "seats": seats,
        "situations": [situations[number] for number in listing.numbers],
        "open": {"game": match.open.number, "situation": listing.of_open},
        "settled": {
            "game": match.settled.number,
            "situation": listing.of_settled,
            "net": tenths / BET if (tenths % BET).any() else tenths // BET,
        },
        "score": {
            "games": score.games,
            "wins": score.wins,
            "pushes": score.games - score.wins - score.losses,
            "losses": score.losses,
            "mean": score.mean,
            "stderr": score.stderr,
        },
        "rules": rules_view(rules).model_dump(),
        "fairness": fairness(seed, own_seed, revealed=match.finished).model_dump(),
    }
    return orjson.dumps(state, option=orjson.OPT_SERIALIZE_NUMPY)


@lru_cache(maxsize=64)
def _situations(rules: Rules) -> list[orjson.Fragment]:
    catalogue = catalogue_of(rules).situations
    return [orjson.Fragment(wire.Situation(**s._asdict()).model_dump_json()) for s in catalogue]
