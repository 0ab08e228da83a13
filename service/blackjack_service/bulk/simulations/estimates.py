"""Estimates of a hand's final net, which `luck` compares before and after each card.

They are the strategy's expected nets from an endless deck, found by recursion over the arrays of
`states`. There is one deck for each of a few levels of richness, from full of small cards to full
of tens, so that a shoe is always close to one of them. A poor estimate adds noise but never bias.
"""

from functools import cache, lru_cache

import numpy as np

from blackjack_schemas.count_limits import ALL_COUNTS
from blackjack_service.bulk.engine.counts import Counter, Counting
from blackjack_service.bulk.engine.lookups import Lookups, lookups_of
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.bulk.simulations.strategy import Strategy
from blackjack_service.rules.cards import DECK, ONE_DECK
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import CODE, NONE, Floats, Ints
from blackjack_service.states.skews import skewed_deck, tag_moments

# Estimates are whole thousandths of a bet. Their sums, weighted by numbers of cards, are then exact
# in float32, so no result depends on how NumPy orders a sum.
UNITS_PER_TENTH = 100

_SPLIT = CODE[Move.SPLIT]
_MAX_LEVEL = 8
_SKEW_PER_LEVEL = 0.022  # so that a level is about one point of the Hi-Lo true count


class Richness:
    """Levels of richness in the cards that a count favours, numbered from 0."""

    def __init__(self, tags: Array) -> None:
        self._mean_tag, deviation = tag_moments(tags)
        self._tag_sd = deviation or 1
        levels = range(-_MAX_LEVEL, _MAX_LEVEL + 1)
        # By level and value. A rich shoe has lost its high tags, so its skew is negative.
        self.chances: Floats = np.array([skewed_deck(tags, -n * _SKEW_PER_LEVEL) for n in levels])

    def level(self, dealt_sum: Array, dealt: Array, left: Array) -> Ints:
        """The level nearest to each shoe, from the sum of its dealt tags and its card counts."""
        surplus = dealt_sum - np.float32(self._mean_tag) * dealt
        levels = np.rint(surplus / (left * np.float32(self._tag_sd * _SKEW_PER_LEVEL)))
        return np.clip(levels, -_MAX_LEVEL, _MAX_LEVEL).astype(np.intp) + _MAX_LEVEL


class Estimates:
    """The last axis of each `after_` array is the card that comes next."""

    def __init__(self, rules: Rules, counting: Counting, strategy: Strategy) -> None:
        assert rules.decks
        lookups, counter = lookups_of(rules), Counter(counting, rules.decks)
        self.richness = Richness(counter.tags)
        chances = self.richness.chances

        # Finished hands that are paid alike share a kind. The state NONE gets a kind worth 0.
        no_hand = np.zeros_like(lookups.tenths[:1])
        payouts, kinds = np.unique(
            np.vstack([lookups.tenths, no_hand]), axis=0, return_inverse=True
        )
        self.kind_of_hand: Ints = kinds.ravel()
        against_dealer = _against_dealer(lookups, chances, payouts)
        # By level, kind of hand and the dealer's state.
        self.after_dealer_card = _in_units(against_dealer[..., lookups.dealer_after_card])

        # By level, column and the player's state.
        finished = _before_hole_card(lookups, chances, against_dealer)[..., self.kind_of_hand]
        counts = _typical_counts(counter, chances, rules.decks, counting.penetration)
        plans = strategy.plan[..., counts - ALL_COUNTS.start].transpose(0, 2, 1)
        hands = _hand_values(lookups, chances, finished, plans)
        self.after_player_card = _in_units(hands[..., lookups.after_card])
        if lookups.dealer.shows_card:
            self._estimate_opening(lookups, chances, hands)

    def _estimate_opening(self, lookups: Lookups, chances: Floats, hands: Floats) -> None:
        ends = lookups.dealer.ends_at_peek[lookups.dealer_after_two_cards]
        # By level, up card, first card and second card.
        played_on = hands[..., lookups.after_two_cards]
        ended = lookups.tenths[lookups.after_two_cards, lookups.dealer_natural]
        peek_swing = (ended - played_on) * ends.any(axis=1)[:, None, None]
        second = played_on + (chances @ ends.T)[..., None, None] * peek_swing
        first = np.einsum("lufs,ls->luf", second, chances)
        self.peek_swing = _in_units(peek_swing)  # the change if the peek finds a natural
        self.after_second_card, self.after_first_card = _in_units(second), _in_units(first)
        self.after_up_card = _in_units(np.einsum("luf,lf->lu", first, chances))


@lru_cache(maxsize=2)  # each takes up to 6 MiB
def estimates_of(rules: Rules, counting: Counting, strategy: Strategy) -> Estimates:
    return Estimates(rules, counting, strategy)


def _in_units(tenths: Floats) -> Array:
    return np.ascontiguousarray(np.rint(tenths * UNITS_PER_TENTH), np.float32)


def _against_dealer(lookups: Lookups, chances: Floats, payouts: Array) -> Floats:
    """What a finished hand is worth, by level, kind of hand and the dealer's state."""

    @cache
    def worth(dealer: int) -> Floats:
        if not lookups.dealer.takes_card[dealer]:
            return np.tile(payouts[:, dealer], (len(chances), 1))
        return _mean(
            [worth(after) for after in lookups.dealer_after_card[dealer].tolist()], chances
        )

    return np.stack([worth(dealer) for dealer in range(len(lookups.dealer.hands))], axis=-1)


def _before_hole_card(lookups: Lookups, chances: Floats, against_dealer: Floats) -> Floats:
    """The same by level, column and kind of hand, once any peek has found no natural."""
    if not lookups.dealer.shows_card:
        return against_dealer[:, None, :, lookups.dealer.first]
    dealers = lookups.dealer_after_two_cards
    weights = chances[:, None, :] * ~lookups.dealer.ends_at_peek[dealers]
    weights /= weights.sum(axis=-1, keepdims=True)
    worth: Floats = np.einsum("lkuh,luh->luk", against_dealer[..., dealers], weights)
    return worth


def _typical_counts(counter: Counter, chances: Floats, decks: int, penetration: float) -> Array:
    """The count of a shoe at each level, halfway to its cut card."""
    unseen = round(decks * len(DECK) * (1 - penetration / 2))
    seen_sums = (np.array(ONE_DECK) * decks - chances * unseen) @ counter.tags
    return counter.count(np.rint(seen_sums), np.array(unseen))


def _hand_values(lookups: Lookups, chances: Floats, finished: Floats, plans: Array) -> Floats:
    """What a hand is worth, by level, column and state. `plans` is by point, level and column."""
    player = lookups.player

    @cache
    def worth(state: int, hands: int) -> Floats:
        if player.takes_card[state]:
            return _mean([worth(n, hands) for n in player.after_card[state].tolist()], chances)
        value = finished[..., state]
        if (point := lookups.point_at[state, hands, 0]) != NONE:
            for move in set(plans[point].ravel().tolist()) - {NONE}:
                after = int(player.after_move[state, move])
                moved = 2 * worth(after, hands + 1) if move == _SPLIT else worth(after, hands)
                value = np.where(plans[point] == move, moved, value)
        return value

    # A hand from a split is valued as one of two, which it nearly always is.
    counts = [2 if hand.from_split else 1 for hand in player.hands]
    return np.stack([worth(state, hands) for state, hands in enumerate(counts)], axis=-1)


def _mean(after_each_card: list[Floats], chances: Floats) -> Floats:
    mean: Floats = np.einsum("clx,lc->lx", after_each_card, chances)
    return mean
