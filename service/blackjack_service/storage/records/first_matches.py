"""The migration of a match from format 1 to format 2.

A format 1 record has no legend to say what its state and decision numbers mean. So this file keeps
a frozen copy of the numbering that wrote it, and must not change when `states` does.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any

import numpy as np

from blackjack_service.bulk.engine.counts import no_results
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.rules.cards import Card
from blackjack_service.rules.hand import Hand
from blackjack_service.rules.moves import INSURANCE_CHOICE, after_move, dealer_hits, open_moves
from blackjack_service.rules.options import Rules
from blackjack_service.rules.round import begin

_Steps = Iterable[tuple[str, Hand]]

FIRST_ARRAYS = (
    "games shoes.words shoes.drawn shoes.left rounds.dealer rounds.column insurance rounds.hand "
    "rounds.hands rounds.waiting rounds.waiting_hand rounds.played "
    "settled.game settled.hand settled.column settled.tenths tally.cell tally.times"
)
_OFFERED, _INSURED = 1, 2


def migrate(rules: Rules, fields: dict[str, Any], arrays: dict[str, Array]) -> None:
    games, insurance = arrays["games"], arrays.pop("insurance")
    _, columns, groups = fields["tally_shape"]
    fields["groups"], fields["legends"] = groups, _legends(rules)
    fields["shoes_taken"] = fields["score"]["games"] + len(games)
    arrays["open"], arrays["offered"] = np.ones(len(games), bool), insurance == _OFFERED
    arrays["rounds.insured"] = insurance == _INSURED
    arrays["shoes.number"], arrays["settled.shoe"] = games, arrays["settled.game"]
    arrays["by_count"] = no_results()
    arrays["tally.decision"], arrays["tally.cell"] = divmod(arrays["tally.cell"], columns * groups)


@lru_cache(maxsize=64)
def _legends(rules: Rules) -> dict[str, dict[int, str]]:
    def of_player(hand: Hand) -> _Steps:
        if hand.owed:
            return _cards(hand)
        return [(m, after_move(hand, m)[0]) for m in open_moves(rules, hand, 1 + hand.from_split)]

    hands = _states(begin(rules).hands[0], of_player)
    dealers = _states(begin(rules).dealer, lambda h: _cards(h) if dealer_hits(rules, h) else ())
    decisions = [text for path, hand in hands for text in _decisions(rules, path, hand)]
    return {
        "hands": dict(enumerate(path for path, _ in hands)),
        "dealers": dict(enumerate(path for path, _ in dealers)),
        "decisions": dict(enumerate(decisions)),
    }


def _cards(hand: Hand) -> _Steps:
    return [(str(value), hand.take(Card(value, "spades"))) for value in range(1, 11)]


def _states(first: Hand, steps: Callable[[Hand], _Steps]) -> list[tuple[str, Hand]]:
    found, unexplored = {_rank(first): ("", first)}, [("", first)]
    for path, hand in unexplored:
        for word, after in steps(hand):
            if _rank(after) not in found:
                found[_rank(after)] = f"{path} {word}", after
                unexplored.append(found[_rank(after)])
    return [found[rank] for rank in sorted(found)]


def _rank(hand: Hand) -> tuple[Any, ...]:
    split = hand.from_split and len(hand.cards) <= 2
    held = hand.total, hand.soft, min(len(hand.cards), 3), hand.pair or 0, hand.awaits_ace
    return *held, hand.owed, hand.stake, split, split and hand.is_split_ace, hand.ending or ""


def _decisions(rules: Rules, path: str, hand: Hand) -> Iterable[str]:
    if hand.owed:
        return
    unsplit = len(hand.cards) <= 2 and not hand.from_split
    fewest = 2 if hand.from_split and len(hand.cards) <= 2 else 1
    points = {}
    for count in range(fewest, 2 if unsplit else rules.max_hands + 1):
        moves = open_moves(rules, hand, count)
        for waiting in range(count):
            points[moves, (count, waiting) if "split" in moves else None] = count, waiting
    if rules.insurance and unsplit and len(hand.cards) == 2 and not hand.ending:
        points[INSURANCE_CHOICE, None] = 1, 0
    for (moves, _), (count, waiting) in points.items():
        yield from (f"{path};{count};{waiting};{move}" for move in moves)
