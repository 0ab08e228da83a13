"""From a game to the JSON of `GameState`. A live game's view holds only what the player can see.

These are plain values, because building the models would cost more than the move did. A property
test holds every reply to the model.
"""

import dataclasses
from functools import cache, lru_cache
from typing import Any

from blackjack_schemas.cards import spell_card
from blackjack_schemas.moves import action_of
from blackjack_service.rules import draws
from blackjack_service.rules.cards import RANKS, Card, ScriptedCard
from blackjack_service.rules.game import Game
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import ACE_CHOICE, INSURANCE_CHOICE, Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET, INSURANCE_STAKE, Settlement
from blackjack_service.rules.round import Round

View = dict[str, Any]

_STATUS = {(): "finished", ACE_CHOICE: "choosing_ace", INSURANCE_CHOICE: "offering_insurance"}


def game_state(game_id: str, game: Game) -> View:
    (rules, seed, own_seed, script), history, round_, _ = game
    finished, dealer = round_.finished, round_.dealer_showing
    return {
        "id": game_id,
        "version": len(history),
        "status": _STATUS.get(round_.moves, "playing"),
        "actions": actions(round_.moves),
        "hands": [_hand(hand, round_.settlement(hand)) for hand in round_.hands],
        "active_hand": None if finished else round_.active,
        "dealer": {
            "cards": list(map(_card, dealer.cards, dealer.values)),
            "total": dealer.total,
            "soft": dealer.soft,
            "hidden": len(round_.dealer.cards) - len(dealer.cards),
        },
        "insurance": _insurance(round_) if round_.insured else None,
        "result": _result(round_.net_tenths) if finished else None,
        "history": list(history),
        "rules": rules_view(rules),
        "fairness": fairness(seed, own_seed, script, revealed=finished),
    }


@cache
def actions(moves: tuple[Move, ...]) -> list[str]:
    return list(dict.fromkeys(action_of(move.value) for move in moves))


@lru_cache(maxsize=256)
def rules_view(rules: Rules) -> View:
    return dataclasses.asdict(rules)


def fairness(
    seed: str, own_seed: bool, script: tuple[ScriptedCard, ...] = (), *, revealed: bool
) -> View:
    return {
        "scheme": draws.SCHEME,
        "source": "script" if script else "seed" if own_seed else "server",
        "commitment": draws.commitment(seed),
        "seed": seed if revealed else None,
        "cards": [spell_card(*card) for card in script] if revealed and script else None,
    }


def _hand(hand: Hand, settlement: Settlement | None) -> View:
    return {
        "cards": list(map(_card, hand.cards, hand.values)),
        "total": hand.total,
        "soft": hand.soft,
        "stake": hand.stake,
        "outcome": settlement.outcome if settlement else None,
        "net": _bets(settlement.tenths) if settlement else None,
    }


@cache
def _card(card: Card, value: int) -> View:
    return {"rank": RANKS[card.rank - 1], "suit": card.suit, "value": value or None}


def _insurance(round_: Round) -> View:
    net = round_.insurance_tenths
    return {"stake": _bets(INSURANCE_STAKE), "net": None if net is None else _bets(net)}


@cache
def _result(tenths: int) -> View:
    outcome = "win" if tenths > 0 else "lose" if tenths < 0 else "push"
    return {"outcome": outcome, "net": _bets(tenths)}


def _bets(tenths: int) -> int | float:
    return tenths / BET if tenths % BET else tenths // BET
