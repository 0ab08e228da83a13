"""From an outlook to the ev of each open move, insurance included."""

from typing import NamedTuple

from blackjack_service.odds.analysis import insurance_ev
from blackjack_service.odds.outlooks import Outlook
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move, open_moves
from blackjack_service.rules.round import Round


class Advice(NamedTuple):
    best: Move
    evs: dict[Move, float]
    bust_if_hit: float | None
    exact: bool

    def cost(self, move: Move) -> float:
        return self.evs[self.best] - self.evs[move]


def advise(round_: Round, outlook: Outlook) -> Advice:
    rules, hands, moves = round_.rules, round_.hands, round_.moves
    if moves == INSURANCE_CHOICE:
        evs = {
            Move.INSURE: outlook.before_peek + insurance_ev(outlook.natural),
            Move.DECLINE_INSURANCE: outlook.before_peek,
        }
    else:
        side_bet = insurance_ev(0.0 if rules.peek else outlook.natural) if round_.insured else 0
        evs = {move: outlook.evs[move] + side_bet for move in moves}
    return Advice(
        best=max(evs, key=evs.__getitem__),
        evs=evs,
        bust_if_hit=outlook.bust_if_hit if Move.HIT in moves else None,
        exact=rules.decks is None
        or (len(hands) == 1 and Move.SPLIT not in open_moves(rules, hands[0], 1)),
    )
