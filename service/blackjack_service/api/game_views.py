"""From a game to its schemas. A live game's view is built only from what the player can see."""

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
from blackjack_service.rules.payout import BET, INSURANCE_STAKE, Settlement
from blackjack_service.rules.round import Round
from blackjack_service.rules.table import TableRules

_STATUS = {(): "finished", ACE_CHOICE: "choosing_ace", INSURANCE_CHOICE: "offering_insurance"}


def game_state(game_id: str, game: Game) -> wire.GameState:
    (rules, seed, own_seed, script), history, round_, _ = game
    finished, dealer = round_.finished, round_.dealer_showing
    return wire.GameState(
        id=game_id,
        version=len(history),
        status=_STATUS.get(round_.moves, "playing"),
        actions=actions(round_.moves),
        hands=[_hand(hand, round_.settlement(hand)) for hand in round_.hands],
        active_hand=None if finished else round_.active,
        dealer=wire.Dealer(
            cards=_cards(dealer),
            total=dealer.total,
            soft=dealer.soft,
            hidden=len(round_.dealer.cards) - len(dealer.cards),
        ),
        insurance=_insurance(round_) if round_.insured else None,
        result=_result(round_.net_tenths) if finished else None,
        history=list(history),
        rules=rules_view(rules),
        fairness=fairness(seed, own_seed, script, revealed=finished),
    )


@cache
def actions(moves: tuple[Move, ...]) -> list[str]:
    return list(dict.fromkeys(action_of(move.value) for move in moves))


@lru_cache(maxsize=256)
def rules_view(rules: TableRules) -> wire.Rules:
    return wire.Rules(**dataclasses.asdict(rules))


def fairness(
    seed: str, own_seed: bool, script: tuple[ScriptedCard, ...] = (), *, revealed: bool
) -> wire.Fairness:
    return wire.Fairness(
        scheme=draws.SCHEME,
        source="script" if script else "seed" if own_seed else "server",
        commitment=draws.commitment(seed),
        seed=seed if revealed else None,
        cards=[spell_card(*card) for card in script] if revealed and script else None,
    )


def _hand(hand: Hand, settlement: Settlement | None) -> wire.Hand:
    return wire.Hand(
        cards=_cards(hand),
        total=hand.total,
        soft=hand.soft,
        stake=hand.stake,
        outcome=settlement.outcome if settlement else None,
        net=_bets(settlement.tenths) if settlement else None,
    )


def _cards(hand: Hand) -> list[wire.Card]:
    return list(map(_card, hand.cards, hand.values))


@cache
def _card(card: Card, value: int) -> wire.Card:
    return wire.Card(rank=RANKS[card.rank - 1], suit=card.suit, value=value or None)


def _insurance(round_: Round) -> wire.InsuranceBet:
    net = round_.insurance_tenths
    return wire.InsuranceBet(stake=_bets(INSURANCE_STAKE), net=None if net is None else _bets(net))


@cache
def _result(tenths: int) -> wire.Result:
    outcome = "win" if tenths > 0 else "lose" if tenths < 0 else "push"
    return wire.Result(outcome=outcome, net=_bets(tenths))


def _bets(tenths: int) -> int | float:
    return tenths / BET if tenths % BET else tenths // BET
