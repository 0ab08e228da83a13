"""A match: an immutable value that a step of moves turns into the next.

Each seat plays a shoe to its end and then takes the next. In a match of games, a shoe lasts for one
round. The seats' rows are in the order of their games' numbers.
"""

from dataclasses import dataclass
from hashlib import sha256
from typing import Any, NamedTuple

import numpy as np

from blackjack_service.bulk.engine.counts import Counting, no_results, results_by_count
from blackjack_service.bulk.engine.dealing import Dealing, Rounds, deal
from blackjack_service.bulk.engine.game_shoes import GameShoes
from blackjack_service.bulk.engine.lasting_shoes import LastingShoes, ShoeKind
from blackjack_service.bulk.engine.rows import Array, Rows, look_up, where
from blackjack_service.bulk.matches.score import Score
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import MOVES, NONE, Ints
from blackjack_service.states.space import state_space

WAIT = len(MOVES)  # the code of `null` among the codes of moves
_TALLY_GROUPS = 32  # decisions are tallied in groups of games, whose variance gives regret's error
_BYTES_PER_SEAT = 128  # an open game and a settled one, without a lasting shoe's cards
_BYTES_PER_MATCH = 8192

Shoes = GameShoes | LastingShoes


class MatchSetup(NamedTuple):
    rules: Rules
    seed: str
    own_seed: bool
    shoes: int  # in a match of games, one for each
    seats: int
    counting: Counting | None = None  # None in a match of games


@dataclass
class Settled(Rows):
    game: Array
    hand: Array  # state of the last hand
    column: Array
    tenths: Array
    shoe: Array
    count_before: Array | None = None  # in a match of shoes


class Match(NamedTuple):
    setup: MatchSetup
    version: int
    last_step: str  # a digest of its moves, to recognise a retry
    shoes_taken: int
    games: Array  # the number of each seat's latest game
    rounds: Rounds  # those that ended at the deal are settled, and their seats are free
    shoes: Shoes
    settled: Settled  # by the last step
    score: Score
    by_count: Array  # all zeros in a match of games
    tally: Array  # how often each decision was made, by column and group; no groups for shoes

    @property
    def open(self) -> Ints:
        """The rows that await a move."""
        return where(self.rounds.point != NONE)

    @property
    def dealt(self) -> int:
        return self.score.games + len(self.open)

    @property
    def shoes_played(self) -> int:
        in_play = (self.rounds.point != NONE) | ~self.shoes.spent
        return self.shoes_taken - int(np.count_nonzero(in_play))

    @property
    def finished(self) -> bool:
        return self.shoes_played == self.setup.shoes

    @property
    def most_bytes(self) -> int:
        """The most memory that the match can need, however it is played."""
        cards = self.shoes.cards.shape[1] if isinstance(self.shoes, LastingShoes) else 0
        return _BYTES_PER_MATCH + self.setup.seats * (_BYTES_PER_SEAT + cards) + self.tally.nbytes


class ClosedMoveError(ValueError):
    def __init__(self, position: int, game: int, move: Move, open_moves: tuple[Move, ...]) -> None:
        super().__init__(f"{move} is not open in game {game}")
        self.position, self.game, self.move, self.open_moves = position, game, move, open_moves


def digest(codes: bytes) -> str:
    return sha256(codes).hexdigest()


def start(setup: MatchSetup) -> Match:
    space, shoes = state_space(setup.rules), _new_shoes(setup, 0, setup.seats)
    games, rounds, settled = _deal_games(setup, shoes, 0)
    groups = 0 if setup.counting else min(setup.shoes, _TALLY_GROUPS)
    tally = np.zeros((len(space.decisions), space.columns, groups), np.uint32)
    return _scored(
        Match(setup, 0, "", len(shoes), games, rounds, shoes, settled, Score(), no_results(), tally)
    )


def step(match: Match, codes: bytes) -> Match:
    """Make one move, given by its code or as WAIT, in each open game; then fill the free seats."""
    all_moves = np.frombuffer(codes, np.uint8)
    positions = where(all_moves != WAIT)
    rows, moves = match.open.take(positions), all_moves.take(positions)
    tally = _tallied(match, rows, _decisions(match, positions, rows, moves))

    setup, rounds, shoes = match.setup, match.rounds.copy(), match.shoes.copy()
    dealing = Dealing(setup.rules, shoes, rounds)
    dealing.move(rows, moves)
    settled = _settle(dealing, match.games, shoes, rows.compress(rounds.point.take(rows) == NONE))

    playing = where(rounds.point != NONE)
    continuing = where((rounds.point == NONE) & ~shoes.spent)
    shoes.next_round(continuing)
    wanted = min(setup.seats - len(playing) - len(continuing), setup.shoes - match.shoes_taken)
    next_shoes: Any = shoes.rows(continuing).followed_by(
        _new_shoes(setup, match.shoes_taken, wanted)
    )
    games, next_rounds, ended_at_once = _deal_games(setup, next_shoes, match.dealt)
    stepped = match._replace(
        version=match.version + 1,
        last_step=digest(codes),
        shoes_taken=match.shoes_taken + wanted,
        games=np.concatenate([match.games.take(playing), games]),
        rounds=rounds.rows(playing).followed_by(next_rounds),
        shoes=shoes.rows(playing).followed_by(next_shoes),
        settled=settled.followed_by(ended_at_once),
        tally=tally,
    )
    return _scored(stepped)


def _decisions(match: Match, positions: Ints, rows: Ints, moves: Array) -> Ints:
    space, points = state_space(match.setup.rules), match.rounds.point.take(rows)
    decisions = look_up(space.decision, points, moves)
    for at in where(decisions == NONE)[:1]:
        game, open_moves = int(match.games[rows[at]]), space.points[points[at]].moves
        raise ClosedMoveError(int(positions[at]), game, MOVES[moves[at]], open_moves)
    return decisions


def _tallied(match: Match, rows: Ints, decisions: Ints) -> Array:
    tally = match.tally.copy()
    _, columns, groups = tally.shape
    if groups:
        cells = (decisions * columns + match.rounds.column.take(rows)) * groups
        np.add.at(tally.ravel(), cells + match.games.take(rows) % groups, np.uint32(1))
    return tally


def _new_shoes(setup: MatchSetup, taken: int, count: int) -> Any:
    """Shoes of the setup's kind. Games are numbered from 0, and a table's shoes from 1."""
    if setup.counting:
        return LastingShoes.new(ShoeKind(setup.rules, setup.seed, setup.counting), taken + 1, count)
    return GameShoes.new(setup.seed, setup.rules.decks, taken, count)


def _deal_games(setup: MatchSetup, shoes: Shoes, first: int) -> tuple[Array, Rounds, Settled]:
    games = np.arange(first, first + len(shoes), dtype=np.int32)
    dealing = deal(setup.rules, shoes)
    ended = where(dealing.rounds.point == NONE)
    return games, dealing.rounds, _settle(dealing, games, shoes, ended)


def _settle(dealing: Dealing, games: Array, shoes: Shoes, rows: Ints) -> Settled:
    return Settled(
        game=games.take(rows),
        hand=dealing.rounds.hand.take(rows),
        column=dealing.rounds.column.take(rows),
        tenths=dealing.settle(rows),
        shoe=shoes.number.take(rows),
        count_before=shoes.count_before.take(rows) if isinstance(shoes, LastingShoes) else None,
    )


def _scored(match: Match) -> Match:
    settled, by_count = match.settled, match.by_count
    if settled.count_before is not None:
        by_count = by_count + results_by_count(settled.count_before, settled.tenths)
    return match._replace(score=match.score.plus(settled.tenths), by_count=by_count)
