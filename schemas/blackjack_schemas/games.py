"""Dealing a game, and its state."""

from typing import Annotated

from pydantic import Field

from blackjack_schemas.base import Amount, OneOf, ReplyModel, RequestModel
from blackjack_schemas.cards import Card, WrittenCard
from blackjack_schemas.fairness import Fairness, Seed
from blackjack_schemas.moves import MOVES, ActionName, MoveName, action_of
from blackjack_schemas.rules import Rules, RulesChoice

MAX_SCRIPT_LENGTH = 416  # eight decks

REASONS = {
    "bust": "the hand went over 21",
    "natural": "the hand is a natural, and the dealer's is not",
    "both_naturals": "both are naturals, so `ties` decides",
    "dealer_natural": "the dealer's natural beats the hand",
    "surrender": "the player gave up half the bet",
    "surrender_too_late": "the dealer's natural takes the whole bet despite a late surrender",
    "charlie": "the hand reached `charlie` cards without busting",
    "dealer_bust": "the dealer went over 21",
    "higher_total": "the hand's total is above the dealer's",
    "lower_total": "the hand's total is below the dealer's",
    "equal_totals": "the totals are equal, so `ties` decides",
}


class NewGame(RulesChoice):
    """How to deal. Every field is optional, and so is the body."""

    seed: Seed = None
    cards: list[WrittenCard] | None = Field(
        default=None,
        max_length=MAX_SCRIPT_LENGTH,
        description="The first cards, in the order drawn; then the seed takes over. 11 is a jack. "
        "The standard deal goes player, dealer's up card, player, dealer's hole card.",
    )


class AceChoice(RequestModel):
    """The value of the ace that was just dealt."""

    value: Annotated[int, OneOf(1, 11)] = Field(
        description="Send 1 or 11. The choice cannot be changed."
    )


class NoBody(RequestModel):
    """What a plain move accepts, for clients that always send an object."""


class Hand(ReplyModel):
    """One of the player's hands."""

    cards: list[Card] = Field(description="In the order dealt.")
    total: int = Field(description="The sum of the cards' values.")
    soft: bool = Field(description="An ace counts 11 and can still fall to 1.")
    stake: Amount = Field(description="In first bets: 2 after a double.")
    outcome: (
        Annotated[str, OneOf("win", "lose", "push", "bust", "blackjack", "surrender")] | None
    ) = Field(description="Null until it is known.")
    net: Amount | None = Field(description="Won or lost, in first bets; null until it is known.")
    reason: Annotated[str, OneOf(*REASONS)] | None = Field(
        default=None,
        description="Why the hand has its `outcome`; null until that is known. "
        + "; ".join(f"`{reason}`: {meaning}" for reason, meaning in REASONS.items())
        + ".",
    )

    def __str__(self) -> str:
        return _cards_and_total(self)


class Dealer(ReplyModel):
    """What can be seen of the dealer's hand."""

    cards: list[Card] = Field(description="The face-up cards.")
    total: int = Field(description="The sum of the face-up cards.")
    soft: bool = Field(description="A face-up ace counts 11 and can still fall to 1.")
    hidden: int = Field(description="How many cards lie face down.")

    def __str__(self) -> str:
        if self.hidden:
            return f"{_cards_and_total(self)} and one face down"
        return _cards_and_total(self)


def _cards_and_total(hand: Hand | Dealer) -> str:
    if not hand.cards:
        return "no cards"
    total = total_in_words(hand.total, hand.soft, awaits_ace=hand.cards[-1].value is None)
    return f"{' '.join(map(str, hand.cards))} ({total})"


def total_in_words(total: int, soft: bool, *, awaits_ace: bool = False) -> str:
    if awaits_ace:
        return f"{total} and an ace" if total else "an ace"
    return f"soft {total}" if soft else str(total)


class InsuranceBet(ReplyModel):
    """The side bet on a dealer's natural."""

    stake: Amount = Field(description="In first bets.")
    net: Amount | None = Field(description="Won or lost; null until it is known.")


class Result(ReplyModel):
    """How the whole game came out."""

    outcome: Annotated[str, OneOf("win", "lose", "push")] = Field(description="The sign of `net`.")
    net: Amount = Field(description="All hands and insurance together, in first bets.")


class GameState(ReplyModel):
    """All that the player may know about a game."""

    id: str = Field(description="The only key to the game. Keep it to yourself.")
    version: int = Field(description="How many moves have been made.")
    status: Annotated[str, OneOf("playing", "choosing_ace", "offering_insurance", "finished")] = (
        Field(description="What the game waits for.")
    )
    actions: list[ActionName] = Field(description="What is open now: `POST /games/{id}/<action>`.")
    hands: list[Hand] = Field(description="One hand, or more after a split, in order of play.")
    active_hand: int | None = Field(description="The index of the hand in play; null at the end.")
    dealer: Dealer
    insurance: InsuranceBet | None = Field(description="Null unless it was taken.")
    result: Result | None = Field(description="Null until the end.")
    history: list[MoveName] = Field(description="The moves made so far.")
    rules: Rules
    fairness: Fairness

    @property
    def finished(self) -> bool:
        return self.result is not None

    @property
    def moves(self) -> tuple[str, ...]:
        """The open moves: `actions`, with `choose-ace` as `ace-1` and `ace-11`."""
        return tuple(move for move in MOVES if action_of(move) in self.actions)

    @property
    def hand(self) -> Hand:
        """The hand in play, or the last one once the game is over."""
        return self.hands[-1 if self.active_hand is None else self.active_hand]
