"""From the solver's advice to its schemas."""

from typing import Any, NamedTuple

import blackjack_schemas as wire
from blackjack_schemas.advice import PlayerAdvice, PlayerReview
from blackjack_schemas.charts import value_name
from blackjack_service.odds.advice import Advice
from blackjack_service.rules.moves import Move
from blackjack_service.rules.round import Round


class Choice(NamedTuple):
    round: Round  # when the move was due
    move: Move
    advice: Advice


def advice_view(advice: Advice) -> wire.Advice:
    return wire.Advice(**_advice(advice))


def hand_advice_view(advice: Advice) -> wire.HandAdvice:
    return wire.HandAdvice(**_advice(advice), insurance_ev=advice.insurance_ev)


def player_advice_view(advice: Advice, full_shoe_advice: Advice) -> PlayerAdvice:
    return PlayerAdvice(**_advice(advice), full_shoe_best=full_shoe_advice.best)


def review_view(choices: list[Choice]) -> wire.Review:
    return wire.Review(**_review(choices))


def player_review_view(
    choices: list[Choice],
    full_shoe_advice: list[Advice],
    round_number: int | None,
    clock_moves: int,
) -> PlayerReview:
    review = _review(choices)
    for decision, advice in zip(review["decisions"], full_shoe_advice, strict=True):
        decision["full_shoe_best"] = advice.best
        decision["by_clock"] = decision["version"] >= len(choices) - clock_moves
    return PlayerReview(**review, round=round_number)


def _advice(advice: Advice) -> dict[str, Any]:
    best, evs, bust_if_hit, exact, _ = advice
    return {"best": best, "ev": evs, "bust_if_hit": bust_if_hit, "exact": exact}


def _splittable_pair(round_: Round) -> str | None:
    pair = round_.hands[round_.active].pair
    return value_name(pair) if pair and round_.rules.max_hands > 1 else None


def _review(choices: list[Choice]) -> dict[str, Any]:
    decisions = [
        {
            "version": version,
            "hand": round_.active,
            "total": round_.hands[round_.active].total,
            "soft": round_.hands[round_.active].soft,
            "pair": _splittable_pair(round_),
            "move": move,
            "best": advice.best,
            "ev": advice.evs,
            "cost": advice.cost(move),
        }
        for version, (round_, move, advice) in enumerate(choices)
    ]
    return {
        "decisions": decisions,
        "regret": sum(advice.cost(move) for _, move, advice in choices),
        "exact": all(choice.advice.exact for choice in choices),
    }
