"""What should happen in a deal, according to the rules core."""

from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from blackjack_service.classroom.lab.deals import Deal
from blackjack_service.rules.cards import SUITS, Card
from blackjack_service.rules.moves import ACE_CHOICE, Move
from blackjack_service.rules.options import PRESETS
from blackjack_service.rules.round import Round, begin, choose, receive

Action = Literal["draw", "ask for card", "ask for ace", "end"]
Winner = Literal["player", "dealer", "tie"]
Ties = Literal["push", "dealer_unless_21"]

_WINNERS: dict[int, Winner] = {1: "player", 0: "tie", -1: "dealer"}


class Step(NamedTuple):
    action: Action
    before: Round

    @property
    def player_total(self) -> int:
        return self.before.hands[0].total

    @property
    def dealer_total(self) -> int:
        return self.before.dealer.total


@cache
def course_of(deal: Deal, *, stands_on_21: bool = False, ties: Ties = "push") -> tuple[Step, ...]:
    """The expected steps. They ask about every ace, which a program without the bonus skips."""
    round_ = begin(replace(PRESETS["lab"], auto_stand_21=stands_on_21, ties=ties))
    ranks, aces, steps = iter(deal.ranks), iter(deal.aces), []
    while not round_.finished:
        if round_.due:
            steps.append(Step("draw", round_))
            round_ = receive(round_, Card(next(ranks), SUITS[0]))
            if round_.dealer.soft and not deal.ace_falls:  # the core's dealer has no such reading
                round_ = round_._replace(dealer=round_.dealer._replace(aces="low"))
        elif round_.moves == ACE_CHOICE:
            steps.append(Step("ask for ace", round_))
            round_ = choose(round_, Move.ACE_11 if next(aces, 1) == 11 else Move.ACE_1)
        else:
            steps.append(Step("ask for card", round_))
            wants_more = len(round_.hands[0].cards) < len(deal.player)
            round_ = choose(round_, Move.HIT if wants_more else Move.STAND)
    return (*steps, Step("end", round_))


def winner_of(deal: Deal, ties: Ties = "push") -> Winner:
    net = course_of(deal, ties=ties)[-1].before.net_tenths
    return _WINNERS[(net > 0) - (net < 0)]
