"""The shoes of a one-seat table, many at once, and what a counter knows of each."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from blackjack_service.matches.counts import Counter, Counting
from blackjack_service.matches.rows import Array, Rows, pick, where
from blackjack_service.matches.shuffling import UNKNOWN, first_cards, values_of
from blackjack_service.rules.cards import DECK
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import hole_card_draw
from blackjack_service.rules.shuffles import cut_card, shoe_secret, shuffled
from blackjack_service.states.hands import Ints

# Few last rounds go this far past the cut card. The core works out the rest of those shoes.
_CARDS_PAST_CUT = 18


class ShoeKind:
    """What all the shoes of a match or a simulation have in common."""

    def __init__(self, rules: Rules, seed: str, counting: Counting) -> None:
        assert rules.decks, "an endless deck cannot be counted"
        self.seed, self.decks, self.size = seed, rules.decks, rules.decks * len(DECK)
        self.cut = cut_card(rules.decks, counting.penetration)
        self.counter = Counter(counting.tags, rules.decks)
        self.hole_card_draw = hole_card_draw(rules)


@dataclass
class LastingShoes(Rows):
    kind: ShoeKind
    number: Array
    cards: Array  # values - 1, in order
    dealt: Array
    dealt_sum: Array  # of their tags, a hole card's included
    round_start: Array  # the cards dealt before this round
    count_before: Array
    ran_dry: Array

    @classmethod
    def new(cls, kind: ShoeKind, first: int, count: int) -> Self:
        numbers = range(first, first + count)
        cards = first_cards(kind.seed, kind.decks, numbers, kind.cut + _CARDS_PAST_CUT)
        zeros = np.zeros(count, np.int16)
        return cls(
            kind,
            number=np.arange(first, first + count),
            cards=cards,
            dealt=zeros.copy(),
            dealt_sum=zeros.copy(),
            round_start=zeros.copy(),
            count_before=kind.counter.count(zeros, kind.size - zeros),
            ran_dry=np.zeros(count, bool),
        )

    @property
    def spent(self) -> Array:
        """Whether each is replaced when its round is settled."""
        spent: Array = (self.dealt >= self.kind.cut) | self.ran_dry
        return spent

    def next_round(self, rows: Ints) -> Self:
        """These shoes, once their rounds are settled."""
        shoes = self if len(rows) == len(self) else self.rows(rows)
        count = self.kind.counter.count(shoes.dealt_sum, self.kind.size - shoes.dealt)
        return replace(shoes, round_start=shoes.dealt.copy(), count_before=count)

    def count_now(self, rows: Ints) -> Array:
        """The count in rounds that await a move."""
        counter = self.kind.counter
        seen_sum, unseen = pick(self.dealt_sum, rows), self.kind.size - pick(self.dealt, rows)
        if (draw := self.kind.hole_card_draw) is not None:
            hole_card = pick(self.cards, rows, pick(self.round_start, rows) + draw)
            seen_sum, unseen = seen_sum - pick(counter.tags, hole_card), unseen + 1
        return counter.count(seen_sum, unseen)

    def draw(self, rows: Ints) -> Array:
        dealt = pick(self.dealt, rows)
        values = pick(self.cards, rows, dealt)
        for at in where(values == UNKNOWN).tolist():
            self._go_on(rows[at])
            dealt[at] = self.dealt[rows[at]]
            values[at] = self.cards[rows[at], dealt[at]]
        self.dealt[rows] = dealt + 1
        self.dealt_sum[rows] = pick(self.dealt_sum, rows) + pick(self.kind.counter.tags, values)
        return values

    def _go_on(self, row: int) -> None:
        """Find the next card of a shoe that has been dealt as far as it was known."""
        kind, cards = self.kind, self.cards[row, :-1]
        secret = shoe_secret(kind.seed, int(self.number[row]))
        if self.dealt[row] < kind.size:
            cards[:] = values_of(shuffled(DECK * kind.decks, secret, 0, ""))
            return
        # It is dry: it starts again as if the cards on the table had been its first. The earlier
        # rounds' cards are always enough, since one player's round cannot take a whole deck.
        earlier, on_table = np.split(cards.copy(), [self.round_start[row]])
        cards[:] = [*on_table, *shuffled(earlier.tolist(), secret, 1, "")]
        self.dealt[row], self.dealt_sum[row] = len(on_table), kind.counter.tags[on_table].sum()
        self.round_start[row], self.ran_dry[row] = 0, True
