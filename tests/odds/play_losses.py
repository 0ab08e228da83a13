"""What a listed play loses against the service's own advice, when its line is followed alone."""

from itertools import combinations_with_replacement

import numpy as np

from blackjack_service.odds.advice import advice_for
from blackjack_service.odds.described import describe
from blackjack_service.rules.cards import ONE_DECK
from blackjack_service.rules.moves import Move

LISTED_COUNTS = range(-10, 11)


def covers(play, count):
    return count >= play.from_ if play.below is None else count < play.below


def own_counts(play, earlier):
    """Those that it covers, up to where an earlier play for the same cell takes over."""
    same_cell = [other for other in earlier if (other.row, other.column) == (play.row, play.column)]
    covered = {count for count in LISTED_COUNTS if covers(play, count)}
    for other in same_cell:
        if (taken := {count for count in LISTED_COUNTS if covers(other, count)}) < covered:
            covered -= taken
    return sorted(covered)


def value_of(name):
    return 1 if name == "A" else int(name)


def hands_in(row):
    """A dealt hand of this row and one of three cards, where there are such. A pair is dealt."""
    kind, _, name = row.partition(" ")
    if kind == "pair":
        return [[value_of(name)] * 2]

    def is_in_row(hand):
        soft = 1 in hand and sum(hand) <= 11
        return (soft, sum(hand) + 10 * soft) == (kind == "soft", int(name))

    hands = []
    for size in (2, 3):
        possible = combinations_with_replacement(range(10, 0, -1), size)
        hands += [hand for hand in possible if is_in_row(hand) and hand != hand[:1] * 2][:1]
    return hands


def average_shoe(rules, tags, true_count):
    """Five eighths of a shoe, by value, at this true count. The tags must be balanced."""
    deck, tags = np.array(ONE_DECK), np.array(tags)
    return tuple(rules.decks * 5 / 8 * deck * (1 - true_count * tags / (deck @ tags**2)))


def loss(rules, tags, play, count):
    """The most that the play's first open move gives up, on any of its row's hands."""
    unseen = average_shoe(rules, tags, count + 0.5)  # counts are rounded down
    up = value_of(play.column)
    if play.row == "insurance":
        gain = advice_for(describe(rules, [10, 9], up)._replace(unseen=unseen)).insurance_ev
        return max(-gain if play.moves == ["insure"] else gain, 0)
    losses = [0]
    for hand in hands_in(play.row):
        position = describe(rules, hand, up)._replace(unseen=unseen)
        if made := [Move(move) for move in play.moves if move in position.moves]:
            losses.append(advice_for(position).cost(made[0]))
    return max(losses)
