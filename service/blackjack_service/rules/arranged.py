"""A game that starts from chosen hands, as reinforcement learning's exploring starts do.

Unlike any other game, it cannot be replayed from its setup and moves, so it is never stored.
"""

from collections.abc import Sequence

from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Game, Setup, deal_what_is_due
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.round import Box, begin, resume
from blackjack_service.rules.shoe import Shoe, stack


class ImpossibleHandError(ValueError):
    """No game can go on from these hands."""


def arrange(
    setup: Setup,
    player: Sequence[ScriptedCard],
    dealer: Sequence[ScriptedCard],
    insured: bool | None = None,
) -> Game:
    """The hands' cards leave the shoe first. Later cards come from the setup's script and seed."""
    rules, start = setup.rules, begin(setup.rules)
    if not player or (start.dealer.owed and not dealer):
        raise ImpossibleHandError(f"the {'dealer' if player else 'player'} has no card")
    if rules.charlie and len(player) > rules.charlie:
        raise ImpossibleHandError(f"a hand ends at {rules.charlie} cards, as a Charlie")
    shoe = Shoe(
        setup.seed, rules.decks, stack((*player, *dealer, *setup.script), rules.decks, None)
    )

    hand, dealer_hand = Hand(rules.aces), start.dealer
    for _ in player:
        if hand.awaits_ace:
            raise ImpossibleHandError("an ace whose value is chosen must be the last card")
        card, shoe = shoe.draw()
        hand = hand.take(card)
    if hand.bust:
        raise ImpossibleHandError(f"the player is bust, with {hand.total}")
    for _ in range(max(len(dealer), dealer_hand.owed)):  # a missing hole card is drawn
        card, shoe = shoe.draw()
        dealer_hand = dealer_hand.take(card)
    return deal_what_is_due(setup, (), resume(rules, Box((hand,), insured), dealer_hand), shoe)
