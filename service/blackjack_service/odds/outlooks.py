"""The former way to ask for advice, kept until its callers have moved to `advice_for`."""

from blackjack_service.odds.advice import Advice, advice_for
from blackjack_service.odds.positions import Position, position_of

__all__ = ["UnsplitOutlooks", "outlook_after_split", "position_of"]


class UnsplitOutlooks:
    def at(self, position: Position) -> Advice:
        return advice_for(position)


def outlook_after_split(_rules: object, position: Position) -> Advice:
    return advice_for(position)
