"""The words of a game at the terminal: the classroom exercise's, and a casino table's."""

from typing import NamedTuple

import blackjack_schemas as wire
from blackjack_service.rules.cards import RANKS, Card
from blackjack_service.rules.hand import Hand

_YES = ("y", "yes", "yeah", "yep", "yup", "sure", "ok", "okay")
_NO = ("n", "no", "nope", "nah")
_YES_OR_NO = "Type y for Yes, n for No: "
_KEYS = {"hit": "h", "stand": "s", "double": "d", "split": "p", "surrender": "r"}
_SYMBOLS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}


class Question(NamedTuple):
    text: str
    prompt: str
    moves: dict[str, str]  # by answer


def _yes_or_no(text: str, yes: str, no: str, **more: str) -> Question:
    return Question(text, _YES_OR_NO, dict.fromkeys(_YES, yes) | dict.fromkeys(_NO, no) | more)


_ANOTHER_CARD = _yes_or_no(
    "Do you want another card?", "hit", "stand", h="hit", hit="hit", s="stand", stand="stand"
)
_INSURANCE = _yes_or_no(
    "Do you want insurance?",
    "insure",
    "decline-insurance",
    insure="insure",
    decline="decline-insurance",
)
_ACE = Question(
    "Do you want your ace to count as 1 or 11?",
    "Type 1 or 11: ",
    {"1": "ace-1", "one": "ace-1", "11": "ace-11", "eleven": "ace-11"},
)


class LabDialogue:
    def __init__(self) -> None:
        self._cards_told = 0

    def ask(self, game: wire.GameState) -> Question:
        return _ACE if game.status == "choosing_ace" else _ANOTHER_CARD

    def tell(self, game: wire.GameState) -> list[str]:
        hand, lines = game.hand, []
        if not self._cards_told:
            lines += ["*" * 34, "** Welcome to CS A131 BlackJack! **", "*" * 34]
        if len(hand.cards) > self._cards_told:
            which = "next" if self._cards_told else "first"
            lines.append(f"Your {which} card is: {hand.cards[-1].rank}")
            self._cards_told = len(hand.cards)
        if len(hand.cards) > 1 and game.status != "choosing_ace" and game.history[-1] != "stand":
            lines.append(f"Your combined value is: {hand.total}")

        dealer = Hand("flexible")  # replies give only his last total
        for card in game.dealer.cards:
            dealer = dealer.take(Card(RANKS.index(card.rank) + 1, card.suit))
            lines += [
                "Dealer draws another card.",
                f"Dealer's card is: {card.rank}",
                f"Dealer's value is {dealer.total}, you have {hand.total}",
            ]
        endings = {
            "bust": "Sorry. You lose!",
            "win": "Dealer loses. You win!",
            "lose": "Dealer wins. You lose!",
            "push": "It's a tie!",
        }
        return [*lines, endings[hand.outcome]] if hand.outcome else lines


class CasinoDialogue:
    def ask(self, game: wire.GameState) -> Question:
        if game.status == "offering_insurance":
            return _INSURANCE
        if game.actions == ["hit", "stand"]:
            return _ANOTHER_CARD
        keys = {_KEYS.get(action, action): action for action in game.actions}
        prompt = f"Type {', '.join(f'{key} to {action}' for key, action in keys.items())}: "
        usual = {word: move for word, move in _ANOTHER_CARD.moves.items() if move in game.actions}
        return Question("What do you do?", prompt, usual | keys | {a: a for a in game.actions})

    def tell(self, game: wire.GameState) -> list[str]:
        lines = [""] if game.history else []
        lines.append(f"Dealer: {_cards(game.dealer)}{' and one face down' * game.dealer.hidden}")
        several = len(game.hands) > 1
        for index, hand in enumerate(game.hands):
            notes = ["doubled"] * (hand.stake > 1)
            if several and index == game.active_hand:
                notes.append("in play")
            if hand.outcome:
                notes.append(f"{hand.outcome} {hand.net:+g}" if hand.net else hand.outcome)
            name = f"Hand {index + 1}:" if several else "You:   "
            lines.append(", ".join([f"{name} {_cards(hand)}", *notes]))
        if game.insurance and game.insurance.net is not None:
            lines.append(f"Insurance: {game.insurance.net:+g}")
        if game.result:
            net = game.result.net
            won_or_lost = (
                f"You {game.result.outcome} {abs(net):g} {'bet' if abs(net) == 1 else 'bets'}."
            )
            lines.append(won_or_lost if net else "You break even.")
        return lines


def _cards(hand: wire.Hand | wire.Dealer) -> str:
    cards = " ".join(card.rank + _SYMBOLS[card.suit] for card in hand.cards)
    return f"{cards} ({'soft ' * hand.soft}{hand.total})"
