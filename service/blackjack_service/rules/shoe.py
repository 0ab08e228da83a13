"""Where cards come from: first the script, then the seed."""

from collections import Counter
from typing import NamedTuple

from blackjack_service.rules.cards import DECK, RANKS, SUITS, Card, ScriptedCard
from blackjack_service.rules.draws import draw_index


class ScriptError(ValueError):
    """A script asks for more of a card than the shoe holds."""

    def __init__(self, position: int, name: str, decks: int) -> None:
        super().__init__(f"card {position + 1} is one {name} too many for `decks: {decks}`")
        self.position = position


class Shoe(NamedTuple):
    seed: str
    decks: int | None  # None is endless
    stacked: tuple[Card, ...] = ()
    dealt: tuple[Card, ...] = ()

    def draw(self) -> tuple[Card, "Shoe"]:
        seed, decks, stacked, dealt = self
        number = len(dealt)
        if number < len(stacked):
            card = stacked[number]
        elif decks is None:
            card = DECK[draw_index(seed, number, len(DECK))]
        else:
            # The index is into the sorted cards that remain. Skip the dealt cards to turn it into
            # an index into the full shoe.
            index = draw_index(seed, number, decks * len(DECK) - number)
            for gone in sorted(dealt):
                index += gone <= DECK[index // decks]
            card = DECK[index // decks]
        return card, Shoe(seed, decks, stacked, (*dealt, card))


def stack(
    script: tuple[ScriptedCard, ...], decks: int | None, face_down: int | None
) -> tuple[Card, ...]:
    """Turn a script into cards that the shoe holds, by choosing the suits that it leaves out.

    Cards that name a suit are taken first. The hole card, at the position `face_down`, gets its
    suit last. Otherwise the suits of the visible cards would hint at its rank.
    """
    if decks:
        _check_supply(script, decks)
    cards: dict[int, Card] = {}
    taken: Counter[Card] = Counter()
    for draw in sorted(range(len(script)), key=lambda n: (script[n].suit is None, n == face_down)):
        rank, suit = script[draw]
        suits = [suit] if suit else [SUITS[(draw + turn) % 4] for turn in range(4)]
        held = [Card(rank, s) for s in suits if decks is None or taken[Card(rank, s)] < decks]
        cards[draw] = held[0]
        taken[held[0]] += 1
    return tuple(cards[draw] for draw in range(len(script)))


def _check_supply(script: tuple[ScriptedCard, ...], decks: int) -> None:
    asked: Counter[tuple[int, str | None]] = Counter()
    for position, (rank, suit) in enumerate(script):
        asked.update({(rank, suit), (rank, None)})
        if suit and asked[rank, suit] > decks:
            raise ScriptError(position, f"{RANKS[rank - 1]} of {suit}", decks)
        if asked[rank, None] > len(SUITS) * decks:
            raise ScriptError(position, RANKS[rank - 1], decks)
