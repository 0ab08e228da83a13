"""Matches played on the engine itself, for tests that are not about HTTP."""

import numpy as np

from blackjack_service.bulk.matches.match import WAIT, MatchSetup, start, step
from blackjack_service.bulk.matches.situations import Situation, catalogue_of, list_situations
from blackjack_service.odds.regret import review
from blackjack_service.states.hands import CODE
from tests.odds.solutions import solved

SEATS = 60_000


def new_match(rules, seed, shoes, seats=SEATS, counting=None):
    """Without `counting`, each shoe lasts for one game."""
    return start(MatchSetup(rules, str(seed), True, shoes, min(seats, shoes), counting))


def after_moves(match, moves):
    return step(match, bytes([CODE[move] if move else WAIT for move in moves]))


def situations_in(match):
    """The situation of each open game, and that of each game that the last step settled."""
    listing, catalogue = list_situations(match), catalogue_of(match.setup.rules).situations
    listed = [catalogue[number] for number in listing.numbers]
    return [[listed[at] for at in part.tolist()] for part in (listing.of_open, listing.of_settled)]


def situation_of(round_):
    """What the engine should show a bot of this round of the core."""
    hands, rules = round_.hands, round_.rules
    hand = hands[min(round_.active, len(hands) - 1)]
    pair, up = (
        (hand.pair, round_.dealer.cards[0].value) if rules.deal == "standard" else (None, None)
    )
    to_charlie = rules.charlie and rules.charlie - len(hand.cards)
    return Situation(hand.total, hand.soft, pair, up, round_.moves, to_charlie)


def play_games(rules, policy, games, seed):
    """The finished match. The policy is asked once for each situation that comes up."""
    match, catalogue = new_match(rules, seed, games), catalogue_of(rules).situations
    codes = np.full(len(catalogue), WAIT, np.uint8)
    while not match.finished:
        listing = list_situations(match)
        numbers = np.take(listing.numbers, listing.of_open)
        for number in set(numbers[codes[numbers] == WAIT].tolist()):
            codes[number] = CODE[policy(catalogue[number])]
        match = step(match, codes[numbers].tobytes())
    return match


def review_of(match):
    rules = match.setup.rules
    return review(rules, match.dealt, match.tally, solved(rules).best)
