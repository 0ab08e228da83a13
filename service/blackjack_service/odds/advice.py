"""What each move is worth in one position. Only that hand is solved, against that up card."""

from typing import NamedTuple

import numpy as np

from blackjack_service.odds.chances import NONE_GONE, Chances
from blackjack_service.odds.hand_odds import HandOdds
from blackjack_service.odds.lattice import ROOT
from blackjack_service.odds.openings import insurance_ev
from blackjack_service.odds.positions import Position, shoe_lasts
from blackjack_service.odds.shoes import CARD_VALUES
from blackjack_service.odds.splits import Split
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move, open_moves
from blackjack_service.states.hands import CODE, MOVES, NONE
from blackjack_service.states.space import state_space

_DECIMALS = 13  # so that rounding errors do not choose between moves that are worth the same


class Advice(NamedTuple):
    best: Move | None  # None if a described hand has no move, but may be insured
    evs: dict[Move, float]
    bust_if_hit: float | None
    exact: bool
    insurance_ev: float | None

    def cost(self, move: Move) -> float:
        return max(self.evs.values()) - self.evs[move]


def advice_for(position: Position) -> Advice:
    rules, moves = position.rules, position.moves
    space, chances = state_space(rules), _chances_at(position)
    state = space.player.number[position.hand]
    natural = chances.of_natural(NONE_GONE).item()

    if set(moves) & set(INSURANCE_CHOICE):
        in_play = open_moves(rules, space.player.hands[state], 1) or (Move.STAND,)
        peeked = natural if rules.peek else 0.0
        played_on = max(_evs(position, chances, in_play).values())
        game = peeked * chances.payout_against_natural[state] + (1 - peeked) * played_on
        insured = game + insurance_ev(natural)
        evs = {move: insured if move is Move.INSURE else game for move in moves}
    else:
        in_play = moves
        side_bet = insurance_ev(0.0 if rules.peek else natural) if position.insured else 0.0
        evs = {move: ev + side_bet for move, ev in _evs(position, chances, moves).items()}

    evs = {move: _rounded(ev) for move, ev in evs.items()}
    unsplit = position.hands == 1 and Move.SPLIT not in in_play
    return Advice(
        best=max(evs, key=evs.__getitem__, default=None),
        evs=evs,
        bust_if_hit=_rounded(_bust_if_hit(chances, state)) if Move.HIT in moves else None,
        exact=rules.decks is None or not moves or (unsplit and shoe_lasts(position)),
        insurance_ev=_rounded(insurance_ev(natural)) if position.prices_insurance else None,
    )


def _chances_at(position: Position) -> Chances:
    rules, up = position.rules, position.up
    put_back = up if rules.decks else NONE
    shoe = tuple(
        count + (v == put_back) for v, count in zip(CARD_VALUES, position.unseen, strict=True)
    )
    return Chances(state_space(rules), shoe, columns=(max(up - 1, 0),))


def _evs(position: Position, chances: Chances, moves: tuple[Move, ...]) -> dict[Move, float]:
    """The ev of all the player's hands together, after any peek, without insurance."""
    number, hands, waiting = chances.space.player.number, position.hands, position.waiting
    of_move = HandOdds(chances, number[position.hand]).evs(None).of_move
    evs = {MOVES[code]: by_node[0, 0, ROOT] for code, by_node in of_move.items()}
    if waiting or Move.SPLIT in moves:
        split = Split(chances, position.split_value or position.hand.pair, still_in_shoe=0)
        best_play = split.hand.evs(None)
        later_hands = split.best_ev(best_play, hands, waiting).item()
        evs = {move: ev + later_hands for move, ev in evs.items()}
        evs[Move.SPLIT] = split.best_ev(best_play, hands + 1, waiting + 2).item()
    earlier_hands = sum(
        chances.settled(np.array([number[shape]]), NONE_GONE).item() for shape in position.played
    )
    return {move: evs[move] + earlier_hands for move in moves}


def _bust_if_hit(chances: Chances, state: int) -> float:
    player = chances.space.player
    busts = player.bust[player.after_card[player.after_move[state, CODE[Move.HIT]]]]
    return float(chances.of_next_card(NONE_GONE)[busts].sum())


def _rounded(figure: float) -> float:
    return round(float(figure), _DECIMALS) + 0.0  # adding 0 turns -0.0 into 0.0
