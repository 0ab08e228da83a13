"""A stored match's legend, which says what each of its state and decision numbers means.

With it, a later release can number them differently and still read the record. A state is spelled
as the cards' values and the moves that lead to it, such as `8 8 split 3`. A decision is spelled
`<state>;<hands>;<hands waiting>;<move>`.
"""

from functools import cache, lru_cache
from typing import Any

import numpy as np

from blackjack_service.bulk.engine.rows import Array
from blackjack_service.rules.moves import INSURANCE_CHOICE, Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import CODE, MOVES, NONE, Ints
from blackjack_service.states.space import StateSpace, state_space

_WORDS = (*map(str, range(1, 11)), *MOVES)
_ARRAYS_OF = {
    "hands": ("rounds.hand", "rounds.waiting_hand", "rounds.played", "settled.hand"),
    "dealers": ("rounds.dealer",),
    "decisions": ("tally.decision",),
}


def legends_for(rules: Rules, arrays: dict[str, Array]) -> dict[str, dict[str, str]]:
    """The meaning of each hand, dealer and decision number that occurs in these arrays."""
    legends = {}
    for kind, legend in _legends(rules).items():
        numbers = np.concatenate([arrays[name].ravel() for name in _ARRAYS_OF[kind]])
        used = np.flatnonzero(np.bincount(numbers[numbers != NONE])).tolist()
        legends[kind] = {str(number): legend.meanings[number] for number in used}
    return legends


def renumber(rules: Rules, arrays: dict[str, Array], legends: dict[str, dict[Any, str]]) -> None:
    """Replace the stored numbers by the current ones."""
    for kind, legend in _legends(rules).items():
        stored = list(map(int, legends[kind]))
        current = np.full(max(stored, default=0) + 2, NONE)  # the extra entry maps NONE to itself
        current[stored] = list(map(legend.number, legends[kind].values()))
        for name in _ARRAYS_OF[kind]:
            arrays[name] = current.take(arrays[name]).astype(arrays[name].dtype)


class _StateLegend:
    def __init__(self, first: int, after_word: Ints) -> None:
        self._first, self._after_word = first, after_word
        self.number = cache(self._follow)
        self.meanings, found = {first: ""}, [first]
        for state in found:
            for word, after in zip(_WORDS, after_word[state].tolist(), strict=False):
                if after != NONE and after not in self.meanings:
                    self.meanings[after] = f"{self.meanings[state]} {word}".lstrip()
                    found.append(after)

    def _follow(self, meaning: str) -> int:
        state = self._first
        for word in meaning.split():
            state = _known(self._after_word[state, _WORDS.index(word)], meaning)
        return state


class _DecisionLegend:
    def __init__(self, space: StateSpace, hands: _StateLegend) -> None:
        self._space, self._hands = space, hands
        self.number = cache(self._find)
        room = {space.point_at[*at]: at[1:] for at in np.argwhere(space.point_at != NONE).tolist()}
        self.meanings: dict[int, str] = {}
        for decision, (point, move) in enumerate(space.decisions):
            count, waiting = room.get(point, (1, 0))
            hand = hands.meanings[space.points[point].state]
            self.meanings[decision] = f"{hand};{count};{waiting};{move}"

    def _find(self, meaning: str) -> int:
        hand, count, waiting, move = meaning.split(";")
        state, space = self._hands.number(hand), self._space
        point = space.point_at[state, int(count), int(waiting)]
        if move in INSURANCE_CHOICE:
            point = space.insurance_point[state]
        return _known(space.decision[_known(point, meaning), CODE[Move(move)]], meaning)


def _known(number: int, meaning: str) -> int:
    if number == NONE:
        raise ValueError(f"these rules have no `{meaning}`")
    return int(number)


@lru_cache(maxsize=64)
def _legends(rules: Rules) -> dict[str, _StateLegend | _DecisionLegend]:
    space = state_space(rules)
    player, dealer = space.player, space.dealer
    hands = _StateLegend(player.first, np.hstack([player.after_card, player.after_move]))
    return {
        "hands": hands,
        "dealers": _StateLegend(dealer.first, dealer.after_card),
        "decisions": _DecisionLegend(space, hands),
    }
