"""A counter at a table, played by the core: the reference that the array engine is compared with.

The count and the plays are worked out here from the manual's words, and share no code with it.
"""

import math
from collections import defaultdict
from fractions import Fraction
from functools import cache
from operator import mul
from typing import NamedTuple

from blackjack_client import chart_policy
from blackjack_schemas.charts import rows_for, value_name
from blackjack_service.bulk.matches.situations import Situation
from blackjack_service.rules.game import Setup
from blackjack_service.rules.moves import Move
from blackjack_service.rules.table.play import bet, join, move
from blackjack_service.rules.table.state import Terms, open_table
from tests.bulk.direct_matches import after_moves, new_match, situation_of, situations_in

A_DECK = (4,) * 9 + (16,)
ROUNDED = {
    "floor": math.floor,
    "truncate": math.trunc,
    "nearest": lambda count: math.floor(count + Fraction(1, 2)),
}


class Played(NamedTuple):
    count_before: int
    net: float
    decisions: list[tuple[Situation, int]]  # each with the count then
    ran_dry: bool = False
    cards: int = 0


@cache
def true_count(running, unseen, step, rounding):
    steps = max(ROUNDED["nearest"](Fraction(unseen, step)), 1)
    return ROUNDED[rounding](Fraction(running * 52, steps * step))


def count_at(table, counting):
    _, tags, step, rounding = counting
    running = sum(map(mul, tags, table.seen))
    if deck_sum := sum(map(mul, tags, A_DECK)):
        count = running - deck_sum * (table.setup.rules.decks - 1)
    else:
        count = true_count(running, table.unseen, step, rounding)
    return max(-40, min(count, 40))


def counter(chart, plays):
    """A policy of a situation and the count."""
    by_chart, in_column = chart_policy(chart), defaultdict(list)
    for play in plays:
        in_column[play["column"]].append(play)

    def first_play(rows, situation, count):
        for play in in_column[value_name(situation.dealer)]:
            if play["row"] in rows and (
                count >= play["from"] if "from" in play else count < play["below"]
            ):
                yield from (name for name in play["moves"] if name in situation.moves)

    def policy(situation, count):
        rows = rows_for(situation.total, situation.soft, situation.pair, situation.moves)
        usual = next(first_play(rows[:1], situation, count), None) or by_chart(situation)
        return usual if usual == "split" else next(first_play(rows, situation, count), usual)

    return policy


def play_table(rules, seed, counting, shoes, policy, hands=1, others=()):
    """The counter's rounds, by shoe. `others` has a policy for each player seated before them."""
    policies = [*others, *[policy] * hands]
    terms = Terms(seats=len(policies), buy_in=10**9, penetration=counting.penetration)
    table = open_table(Setup(rules, seed), terms)
    for seat in range(len(policies)):
        table = join(table, f"token {seat}", None, now=0)
    rounds = {shoe: [] for shoe in range(1, shoes + 1)}
    while (shoe := table.shoe.number) <= shoes:
        count_before, unseen, decisions = count_at(table, counting), table.unseen, []
        for player in table.players:
            table = bet(table, player.seat, 10, now=0)
        while table.live:
            decisions.append((situation_of(table.live.round), count_at(table, counting)))
            table = move(table, table.turn, Move(policies[table.turn - 1](*decisions[-1])), now=0)
        last, cards = table.last.round, len(table.last.cards)
        net = sum(map(last.box_tenths, last.boxes[len(others) :])) / 10
        rounds[shoe].append(Played(count_before, net, decisions, cards > unseen, cards))
    return rounds


def play_direct_match(rules, seed, counting, shoes, policy, seats):
    """The same for a match of shoes on the engine. Also returns the finished match."""
    match, rounds, decisions = new_match(rules, seed, shoes, seats, counting), {}, {}
    while True:
        settled = match.settled
        columns = settled.game, settled.shoe, settled.count_before, settled.tenths / 10
        for game, shoe, count, net in zip(*(column.tolist() for column in columns), strict=True):
            rounds.setdefault(shoe, []).append(Played(count, net, decisions.pop(game, [])))
        if match.finished:
            return rounds, match
        rows, (situations, _) = match.open, situations_in(match)
        due = list(zip(situations, match.shoes.count_now(rows).tolist(), strict=True))
        for game, decision in zip(match.games[rows].tolist(), due, strict=True):
            decisions.setdefault(game, []).append(decision)
        match = after_moves(match, [policy(*decision) for decision in due])


def play_match(client, policy, **options):
    """The same over HTTP. Also returns its last state."""
    match, rounds, decisions = client.create_match(**options), {}, {}
    while True:
        settled = match.settled
        for game, shoe, count, net in zip(
            settled.game, settled.shoe, settled.count, settled.net, strict=True
        ):
            rounds.setdefault(shoe, []).append(Played(count, net, decisions.pop(game, [])))
        if match.finished:
            return rounds, match
        moves = []
        for game, situation, count in zip(
            match.open.game, match.open.situation, match.open.count, strict=True
        ):
            decision = Situation(**vars(match.situations[situation])), count
            decisions.setdefault(game, []).append(decision)
            moves.append(policy(*decision))
        match = client.step_match(match, moves)
