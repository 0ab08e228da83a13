"""The fixed deals. Each aims at one rule and avoids the others, so a failure names its cause."""

from typing import NamedTuple

from blackjack_service.classroom.lab.handout import Rule
from blackjack_service.rules.cards import ACE


class Deal(NamedTuple):
    player: tuple[int, ...]  # ranks; the player answers y until all are dealt
    dealer: tuple[int, ...]
    aim: Rule | None = None
    aces: tuple[int, ...] = ()  # the player's choices, if asked; by default 1
    ace_falls: bool = True  # whether the dealer's 11 falls to 1 when a later card would bust

    @property
    def ranks(self) -> tuple[int, ...]:
        return self.player + self.dealer

    @property
    def counting(self) -> Rule:
        """The rule that a wrong total breaks."""
        has_special_card = any(rank == ACE or rank > 10 for rank in self.ranks)
        return self.aim if self.aim and has_special_card else Rule.SUM

    @property
    def has_player_ace(self) -> bool:
        return ACE in self.player


LOW_CARDS = Deal((4, 6, 8), (2, 5, 3, 9))  # all different, so that each can be followed
PLAYER_21 = Deal((5, 7, 9), (10, 10), Rule.NOT_BUST)
QUEEN = Deal((5, 12), (10, 9), Rule.FACES)
FIRST_ACE = Deal((1, 8, 6), (10, 8), Rule.PLAYER_ACE)
FIRST_ACE_AS_11 = Deal((1, 8), (10, 8), Rule.BONUS, aces=(11,))
LATER_ACE = Deal((4, 1, 9), (10, 9), Rule.PLAYER_ACE)
LATER_ACE_AS_11 = Deal((4, 1, 5), (10, 9), Rule.BONUS, aces=(11,))
BUSTING_ACE = Deal((10, 8, 1), (10, 8), Rule.PLAYER_ACE)  # 11 would bust, so asking is optional

DEALS = (
    LOW_CARDS,
    Deal((7, 8, 9), (), Rule.BUST),  # the handout's two sample runs
    Deal((7, 8), (10, 4, 10), Rule.DEALER_BUST),
    Deal((10, 9), (8, 10), Rule.HIGHER_WINS),  # by one
    Deal((10, 9), (10, 10), Rule.HIGHER_WINS),
    Deal((10, 10), (10, 6, 3), Rule.DEALER_DRAWS),  # on 16, behind
    Deal((10, 10), (9, 8), Rule.DEALER_STANDS),  # on 17, behind
    Deal((4, 9), (8, 9), Rule.DEALER_STANDS),  # on 17, ahead
    Deal((3, 9), (10, 4, 8), Rule.DEALER_AHEAD),
    Deal((9, 6), (7, 8, 4), Rule.DEALER_AHEAD),  # level
    Deal((6,), (9, 5, 10)),  # the player stands on one card
    Deal((10, 3, 9), (), Rule.BUST),  # 22 is the lowest bust
    Deal((10, 10), (5, 9, 8), Rule.DEALER_BUST),
    PLAYER_21,
    Deal((10, 10), (8, 6, 7), Rule.HIGHER_WINS),  # the dealer's 21
    Deal((2, 3, 2, 4, 3, 5), (2, 4, 2, 3, 2, 5)),  # long hands
    Deal((10, 8), (9, 9), Rule.TIES),
    Deal((9, 8), (10, 7), Rule.TIES),
    Deal((10, 10), (5, 9, 6), Rule.TIES),
    Deal((8, 4, 9), (6, 7, 8), Rule.TIES),  # at 21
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

# A later card takes the dealer's 11 over 21. If the ace stays 11, the game ends at that card.
SOFT_DEALS = (
    Deal((3, 9), (1, 4, 9, 5), Rule.DEALER_ACE_LATER),  # the player is behind even a fallen 14
    Deal((10, 9), (1, 4, 10, 8), Rule.DEALER_ACE_LATER),  # the ace falls only once
    Deal((10, 9), (5, 1, 6, 8), Rule.DEALER_ACE_LATER),  # it is the second card, and 22 is enough
    Deal((10, 9), (1, 2, 3, 9, 1, 2), Rule.DEALER_ACE_LATER),  # another ace follows
    Deal((10, 9), (1, 1, 10, 10), Rule.DEALER_ACE_LATER),  # only one of two aces can fall
    Deal((10, 9), (5, 7, 1, 10), Rule.DEALER_ACE_LATER),  # an ace that counts 1 cannot fall
)

BONUS_DEALS = (
    LATER_ACE_AS_11,
    FIRST_ACE_AS_11,
    Deal((1, 1, 7), (10, 8), Rule.BONUS, aces=(1, 11)),
    Deal((1, 1, 7), (10, 8), Rule.BONUS, aces=(11, 1)),
    Deal((10, 1), (10, 9), Rule.BONUS, aces=(11,)),  # 11 just fits
    Deal((1, 5, 8), (), Rule.BONUS, aces=(11,)),  # a chosen 11 does not fall
)
