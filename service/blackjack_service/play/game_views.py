"""From a game to its `GameState`. A live game's view holds only what the player can see."""

import dataclasses
from functools import cache, lru_cache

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

_STATUS = {(): "finished", ACE_CHOICE: "choosing_ace", INSURANCE_CHOICE: "offering_insurance"}


def game_state(game_id: str, game: Game) -> wire.GameState:
    (rules, seed, own_seed, script), round_ = game.setup, game.round
    finished, dealer = round_.finished, round_.dealer_showing
    return wire.GameState.checked(
        id=game_id,
        version=game.version,
        status=_STATUS.get(round_.moves, "playing"),
        actions=actions(round_.moves),
        hands=[_hand(hand, round_.settlement(hand)) for hand in round_.hands],
        active_hand=None if finished else round_.active,
        dealer=wire.Dealer.checked(
            cards=list(map(_card, dealer.cards, dealer.values)),
            total=dealer.total,
            soft=dealer.soft,
            hidden=len(round_.dealer.cards) - len(dealer.cards),
        ),
        insurance=_insurance(round_) if round_.insured else None,
        result=_result(round_.net_tenths) if finished else None,
        history=list(game.history),
        rules=rules_view(rules),
        fairness=fairness(seed, own_seed, script, revealed=finished),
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
        source="script" if script else "seed" if own_seed else "server",
        commitment=draws.commitment(seed),
        seed=seed if revealed else None,
        cards=[spell_card(*card) for card in script] if revealed and script else None,
    )


def _hand(hand: Hand, settlement: Settlement | None) -> wire.Hand:
    return wire.Hand.checked(
        cards=list(map(_card, hand.cards, hand.values)),
        total=hand.total,
        soft=hand.soft,
        stake=hand.stake,
        outcome=settlement.outcome if settlement else None,
        net=_bets(settlement.tenths) if settlement else None,
    )


@cache
def _card(card: Card, value: int) -> wire.Card:
    return wire.Card.checked(rank=RANKS[card.rank - 1], suit=card.suit, value=value or None)


def _insurance(round_: Round) -> wire.InsuranceBet:
    net = None if round_.insurance_tenths is None else _bets(round_.insurance_tenths)
    return wire.InsuranceBet.checked(stake=_bets(INSURANCE_STAKE), net=net)


@cache
def _result(tenths: int) -> wire.Result:
    outcome = "win" if tenths > 0 else "lose" if tenths < 0 else "push"
    return wire.Result.checked(outcome=outcome, net=_bets(tenths))


def _bets(tenths: int) -> int | float:
    return tenths / BET if tenths % BET else tenths // BET
