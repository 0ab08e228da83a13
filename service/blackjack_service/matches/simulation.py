"""Shoes played to their ends by a strategy."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from blackjack_service.matches.counts import MAX_COUNT, Counting, no_results, results_by_count
from blackjack_service.matches.dealing import deal
from blackjack_service.matches.lasting_shoes import LastingShoes, ShoeKind
from blackjack_service.matches.rows import Array, pick, where
from blackjack_service.matches.strategy import Play, strategy_of
from blackjack_service.rules.options import Rules
from blackjack_service.states.charts import Chart
from blackjack_service.states.hands import NONE
from blackjack_service.states.space import state_space

_SHOES_AT_ONCE = 25_000  # enough that NumPy's cost per call is small; it bounds the memory, too


class Study(NamedTuple):
    rules: Rules
    counting: Counting
    chart: Chart
    plays: tuple[Play, ...]
    seed: str
    shoes: range  # their numbers


class Played(NamedTuple):
    """One round from each of many shoes."""

    shoe: Array
    count_before: Array
    tenths: Array


def simulate(study: Study) -> Array:
    """The results by count."""
    results = no_results()
    for played in play_shoes(study):
        results += results_by_count(played.count_before, played.tenths)
    return results


def play_shoes(study: Study) -> Iterator[Played]:
    kind = ShoeKind(study.rules, study.seed, study.counting)
    strategy = strategy_of(state_space(study.rules), study.chart, study.plays)
    for first in study.shoes[::_SHOES_AT_ONCE]:
        shoes = LastingShoes.new(kind, first, min(_SHOES_AT_ONCE, study.shoes.stop - first))
        while len(shoes):
            yield Played(shoes.number, shoes.count_before, _play_round(study, strategy, shoes))
            shoes = shoes.next_round(where(~shoes.spent))


def _play_round(study: Study, strategy: Array, shoes: LastingShoes) -> Array:
    dealing = deal(study.rules, shoes.draw, len(shoes))
    rounds = dealing.rounds
    rows = where(rounds.point != NONE)
    while rows.size:
        cell = pick(rounds.point, rows), pick(rounds.column, rows)
        dealing.move(rows, pick(strategy, *cell, shoes.count_now(rows) + MAX_COUNT))
        rows = rows.compress(pick(rounds.point, rows) != NONE)
    return dealing.settle(np.arange(len(shoes)))
