"""From a game to its `GameState`. A live game's view holds only what the player can see."""

import dataclasses
from functools import cache, lru_cache
from typing import Any

import blackjack_schemas as wire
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

Fields = dict[str, Any]  # a model's fields, which the enclosing model validates

_STATUS = {(): "finished", ACE_CHOICE: "choosing_ace", INSURANCE_CHOICE: "offering_insurance"}


def game_state(game_id: str, game: Game) -> wire.GameState:
    (rules, seed, own_seed, script), round_ = game.setup, game.round
    return wire.GameState.checked(
        id=game_id,
        version=game.version,
        status=status(round_),
        actions=actions(round_.moves),
        dealer=dealer_view(round_),
        history=list(game.history),
        rules=rules_view(rules),
        fairness=fairness(seed, own_seed, script, revealed=round_.finished),
        **box_fields(round_, 0),
    )


def status(round_: Round) -> str:
    return _STATUS.get(round_.moves, "playing")


def box_fields(round_: Round, index: int) -> Fields:
    """What a game and a table's box have in common."""
    box = round_.boxes[index]
    return {
        "hands": [_hand(hand, round_.settlement(hand)) for hand in box.hands],
        "active_hand": round_.active if round_.moves and index == round_.turn else None,
        "insurance": _insurance(round_.insurance_tenths(box)) if box.insured else None,
        "result": _result(round_.box_tenths(box)) if round_.finished else None,
    }


def dealer_view(round_: Round) -> wire.Dealer:
    showing = round_.dealer_showing
    return wire.Dealer.checked(
        cards=list(map(_card, showing.cards, showing.values)),
        total=showing.total,
        soft=showing.soft,
        hidden=len(round_.dealer.cards) - len(showing.cards),
    )


@cache
def actions(moves: tuple[Move, ...]) -> list[str]:
    return list(dict.fromkeys(action_of(move.value) for move in moves))


@lru_cache(maxsize=256)
def rules_view(rules: Rules) -> wire.Rules:
    return wire.Rules.checked(**dataclasses.asdict(rules))


def fairness(
    seed: str, own_seed: bool, script: tuple[ScriptedCard, ...] = (), *, revealed: bool
) -> wire.Fairness:
    return wire.Fairness.checked(
        scheme=draws.SCHEME,
        source=source(own_seed, script),
        commitment=draws.commitment(seed),
        seed=seed if revealed else None,
        cards=[spell_card(*card) for card in script] if revealed and script else None,
    )


def source(own_seed: bool, script: tuple[ScriptedCard, ...]) -> str:
    return "script" if script else "seed" if own_seed else "server"


@lru_cache(maxsize=2048)  # a move leaves every other hand at the table as it was
def _hand(hand: Hand, settlement: Settlement | None) -> wire.Hand:
    return wire.Hand.checked(
        cards=list(map(_card, hand.cards, hand.values)),
        total=hand.total,
        soft=hand.soft,
        stake=hand.stake,
        outcome=settlement.outcome if settlement else None,
        net=amount(settlement.tenths) if settlement else None,
        reason=settlement.reason if settlement else None,
    )


@cache
def _card(card: Card, value: int) -> wire.Card:
    return wire.Card.checked(rank=RANKS[card.rank - 1], suit=card.suit, value=value or None)


def _insurance(tenths: int | None) -> wire.InsuranceBet:
    net = None if tenths is None else amount(tenths)
    return wire.InsuranceBet.checked(stake=amount(INSURANCE_STAKE), net=net)


@cache
def _result(tenths: int) -> wire.Result:
    outcome = "win" if tenths > 0 else "lose" if tenths < 0 else "push"
    return wire.Result.checked(outcome=outcome, net=amount(tenths))


def amount(tenths: int) -> int | float:
    return tenths / BET if tenths % BET else tenths // BET
