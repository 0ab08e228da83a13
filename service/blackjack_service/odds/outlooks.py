"""What the moves are worth in one position of a live game."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from blackjack_service.odds.analysis import Analysis
from blackjack_service.odds.chances import Chances, one_card, unpack
from blackjack_service.odds.lattice import SPLIT, Lattice, Evs
from blackjack_service.odds.splits import Split
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import Round
from blackjack_service.states.hands import CODE, MOVES, NONE, Floats, Shape, shape_of
from blackjack_service.states.space import state_space


class Position(NamedTuple):
    """What the player can see. The solver gets nothing else, so its answers cannot leak."""

    hand: Shape
    column: int
    seen: int  # the player's cards, packed; 0 on an endless deck, where they tell nothing
    played: tuple[Shape, ...]  # earlier split hands
    waiting: int  # later split hands
    split_value: int  # 0 before any split


def position_of(round_: Round) -> Position:
    hands, active, up_cards = round_.hands, round_.active, round_.dealer.cards[:1]
    finite = round_.rules.decks is not None
    return Position(
        shape_of(hands[active]),
        up_cards[0].value - 1 if up_cards else 0,
        sum([one_card(card.value) for hand in hands for card in hand.cards]) if finite else 0,
        tuple([shape_of(hand) for hand in hands[:active]]),
        len(hands) - active - 1,
        hands[0].cards[0].value if len(hands) > 1 else 0,
    )


class Outlook(NamedTuple):
    bust_if_hit: float
    natural: float  # the chance that the dealer has one, before any peek
    before_peek: float  # the ev of best play, before any peek and insurance aside
    evs: dict[Move, float]  # once the peek is past, insurance aside; only open moves mean anything


class UnsplitOutlooks:
    """The outlook of every hand before a split."""

    def __init__(self, analysis: Analysis, best: Evs) -> None:
        lattice, player = analysis.unsplit, analysis.space.player
        self._node = {(player.shapes[s], cards): n for n, (s, cards) in enumerate(lattice.nodes)}
        self._moves = [move for move in MOVES if (player.after_move[:, CODE[move]] != NONE).any()]
        live = np.maximum(lattice.live[:, 0], 1e-300)
        self._figures: Floats = np.stack(
            [
                np.clip(lattice.bust_if_hit()[:, 0] / live, 0, 1).round(14),
                lattice.natural[:, 0],
                best.of_node[:, 0] + analysis.peeked,
                *(best.of_move[CODE[move], :, 0] / live for move in self._moves),
            ],
            axis=-1,
        )

    def at(self, position: Position) -> Outlook:
        node = self._node[position.hand, position.seen]
        bust, natural, before_peek, *evs = self._figures[node, position.column].tolist()
        return Outlook(bust, natural, before_peek, dict(zip(self._moves, evs, strict=True)))


@lru_cache(maxsize=8)
def _chances_of(rules: Rules) -> Chances:
    return Chances(state_space(rules))


def outlook_after_split(rules: Rules, position: Position) -> Outlook:
    """Computed afresh for the cards seen, those of the other hands included."""
    chances = _chances_of(rules)
    number, column, gone = chances.space.player.number, position.column, unpack(position.seen)
    lattice = Lattice(chances, number[position.hand], gone[None], rules.max_hands)
    worths = lattice.worth(None).of_move[:, 0, 0, column]

    hands = len(position.played) + 1 + position.waiting
    may_split = position.hand.pair and hands < rules.max_hands
    if position.waiting or may_split:
        split = Split(chances, position.split_value, gone)
        best = split.lattice.worth(None)
        worths += split.best_worth(best, hands, position.waiting)[column]
        if may_split:
            worths[SPLIT] = split.best_worth(best, hands + 1, position.waiting + 2)[column]
    dealer = chances.of_dealer(gone)[column] * chances.played_on
    worths += sum(dealer @ chances.payout[number[shape]] for shape in position.played)

    live = lattice.live[0, 0, column]
    bust = round(float(np.clip(lattice.bust_if_hit()[0, 0, column] / live, 0, 1)), 14)
    evs = dict(zip(MOVES, (worths / live).tolist(), strict=True))
    return Outlook(bust, float(lattice.natural[0, 0, column]), np.nan, evs)
