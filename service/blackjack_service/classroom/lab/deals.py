"""The fixed deals. Each aims at one rule and avoids the others, so that a failure names its cause.

The handout does not say whether a dealer's ace that counted 11 can later fall to 1. In the rules
core it can. So no judged deal has a card that would make it fall.
"""

from typing import NamedTuple

from blackjack_service.classroom.lab.handout import Rule
from blackjack_service.rules.cards import ACE


class Deal(NamedTuple):
    player: tuple[int, ...]  # ranks; the player answers y until all are dealt
    dealer: tuple[int, ...] = ()
    counting: Rule = Rule.SUM  # the rule that a wrong total breaks
    aces: tuple[int, ...] = ()  # the player's choices, if asked; by default 1

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.player + self.dealer

    @property
    def has_player_ace(self) -> bool:
        return ACE in self.player


PLAYER_21 = Deal((5, 7, 9), (10, 10))
QUEEN = Deal((5, 12), (10, 9), Rule.FACES)
FIRST_ACE = Deal((1, 8, 6), (10, 8), Rule.PLAYER_ACE)
FIRST_ACE_AS_11 = Deal((1, 8), (10, 8), Rule.ACE_CHOICE, aces=(11,))
LATER_ACE = Deal((4, 1, 9), (10, 9), Rule.PLAYER_ACE)
LATER_ACE_AS_11 = Deal((4, 1, 5), (10, 9), Rule.ACE_CHOICE, aces=(11,))
BUSTING_ACE = Deal((10, 8, 1), (10, 8), Rule.PLAYER_ACE)  # 11 would bust, so asking is optional
FALLING_ACE = Deal((10, 9), (1, 4, 10, 5))  # not judged: it only shows the program's reading

DEALS = (
    Deal((7, 8, 9)),  # the handout's two sample runs
    Deal((7, 8), (10, 4, 10)),
    Deal((10, 9), (8, 10)),  # the higher total wins, by one
    Deal((10, 9), (10, 10)),
    Deal((10, 10), (10, 6, 3)),  # the dealer draws on 16, behind
    Deal((10, 10), (9, 8)),  # the dealer stands on 17, behind
    Deal((4, 9), (8, 9)),  # the dealer stands on 17, ahead
    Deal((3, 9), (10, 4, 8)),  # the dealer draws under 17, ahead
    Deal((9, 6), (7, 8, 4)),  # the dealer draws under 17, level
    Deal((6,), (9, 5, 10)),  # the player stands on one card
    Deal((10, 3, 9)),  # 22 is the lowest bust
    Deal((10, 10), (7, 9, 6)),
    PLAYER_21,
    Deal((10, 10), (8, 6, 7)),  # the dealer's 21
    Deal((2, 3, 2, 4, 3, 5), (2, 4, 2, 3, 2, 5)),  # long hands
    Deal((10, 8), (9, 9)),  # equal totals
    Deal((9, 8), (10, 7)),
    Deal((10, 10), (5, 9, 6)),
    Deal((8, 4, 9), (6, 7, 8)),  # equal at 21
    Deal((11, 9), (10, 8), Rule.FACES),
    Deal((12, 8), (10, 9), Rule.FACES),
    Deal((13, 9), (10, 8), Rule.FACES),
    Deal((9, 11), (10, 8), Rule.FACES),
    QUEEN,
    Deal((8, 13), (10, 9), Rule.FACES),
    Deal((10, 9), (11, 8), Rule.FACES),
    Deal((10, 10), (9, 12), Rule.FACES),
    Deal((10, 9), (2, 13, 6), Rule.FACES),
    Deal((10, 9), (1, 7), Rule.DEALER_ACE),
    Deal((10, 10), (10, 1), Rule.DEALER_ACE),  # 11 just fits
    Deal((10, 9), (5, 6, 1, 8), Rule.DEALER_ACE),  # 11 would make 22
    Deal((10, 9), (1, 1, 6), Rule.DEALER_ACE),
    Deal((10, 9), (1, 6), Rule.DEALER_ACE),  # a soft 17
    LATER_ACE,
    FIRST_ACE,
    BUSTING_ACE,
)

BONUS_DEALS = (
    LATER_ACE_AS_11,
    FIRST_ACE_AS_11,
    Deal((1, 1, 7), (10, 8), Rule.ACE_CHOICE, aces=(1, 11)),
    Deal((1, 1, 7), (10, 8), Rule.ACE_CHOICE, aces=(11, 1)),
    Deal((10, 1), (10, 9), Rule.ACE_CHOICE, aces=(11,)),  # 11 just fits
    Deal((1, 5, 8), (), Rule.ACE_CHOICE, aces=(11,)),  # a chosen 11 does not fall
)
