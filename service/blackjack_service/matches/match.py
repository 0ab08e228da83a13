"""A match: an immutable value that a step of moves turns into the next."""

import math
from hashlib import sha256
from typing import NamedTuple

import numpy as np

from blackjack_service.matches.dealing import Settled, deal_games, make_moves
from blackjack_service.matches.seats import Array, Seats
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.payout import BET
from blackjack_service.states.hands import MOVES, NONE
from blackjack_service.states.space import state_space

WAIT = len(MOVES)  # the code of `null` among the codes of moves
GROUPS = 32  # decisions are tallied in groups of games, whose spread gives regret its error
_BYTES_PER_SEAT = 128  # an open game and a settled one
_BYTES_PER_MATCH = 8192


class MatchSetup(NamedTuple):
    rules: Rules
    seed: str
    own_seed: bool
    games: int
    seats: int


class Score(NamedTuple):
    games: int = 0
    wins: int = 0
    losses: int = 0
    tenths: int = 0
    tenths_squared: int = 0

    @property
    def mean(self) -> float | None:
        return self.tenths / (BET * self.games) if self.games else None

    @property
    def stderr(self) -> float | None:
        if self.games < 2:
            return None
        spread = self.games * self.tenths_squared - self.tenths**2
        return math.sqrt(spread / (self.games - 1)) / (BET * self.games)

    def plus(self, tenths: Array) -> "Score":
        return Score(
            self.games + len(tenths),
            self.wins + int(np.count_nonzero(tenths > 0)),
            self.losses + int(np.count_nonzero(tenths < 0)),
            self.tenths + int(tenths.sum()),
            self.tenths_squared + int(tenths @ tenths),
        )


class Match(NamedTuple):
    setup: MatchSetup
    version: int
    last_step: str  # a digest of its moves, to know a retry
    open: Seats
    settled: Settled  # by the last step
    score: Score
    tally: Array  # how often each decision was made, by column and group

    @property
    def dealt(self) -> int:
        return self.score.games + len(self.open.number)

    @property
    def finished(self) -> bool:
        return self.score.games == self.setup.games

    @property
    def most_bytes(self) -> int:
        """What the match can come to hold, however it is played."""
        return _BYTES_PER_MATCH + self.setup.seats * _BYTES_PER_SEAT + self.tally.nbytes


class ClosedMoveError(ValueError):
    def __init__(self, position: int, game: int, move: Move, open_moves: tuple[Move, ...]) -> None:
        super().__init__(f"{move} is not open in game {game}")
        self.position, self.game, self.move, self.open_moves = position, game, move, open_moves


def start(setup: MatchSetup) -> Match:
    space = state_space(setup.rules)
    open_games, settled = deal_games(space, setup.seed, 0, setup.seats)
    tally = np.zeros((len(space.decisions), space.columns, min(setup.games, GROUPS)), np.uint32)
    return Match(setup, 0, "", open_games, settled, Score().plus(settled.tenths), tally)


def digest(codes: bytes) -> str:
    return sha256(codes).hexdigest()


def step(match: Match, codes: bytes) -> Match:
    """Make one move, given by its code or as WAIT, in each open game; then fill the free seats."""
    setup, space, seats = match.setup, state_space(match.setup.rules), match.open
    all_moves = np.frombuffer(codes, np.uint8)
    rows = np.flatnonzero(all_moves != WAIT)
    moves, points = all_moves.take(rows), seats.points(space).take(rows)
    decisions = space.decision.take(points * len(MOVES) + moves)
    for at in np.flatnonzero(decisions == NONE)[:1]:
        game, open_moves = int(seats.number[rows[at]]), space.points[points[at]].moves
        raise ClosedMoveError(int(rows[at]), game, MOVES[moves[at]], open_moves)

    tally = match.tally.copy()
    _, columns, groups = tally.shape
    cells = (decisions * columns + seats.column.take(rows)) * groups
    np.add.at(tally.ravel(), cells + seats.number.take(rows) % groups, np.uint32(1))

    seats, settled = make_moves(space, setup.seed, seats, rows, moves)
    if count := min(setup.seats - len(seats.number), setup.games - match.dealt):
        new_games, ended_at_once = deal_games(space, setup.seed, match.dealt, count)
        seats, settled = seats.followed_by(new_games), settled.followed_by(ended_at_once)
    score = match.score.plus(settled.tenths)
    return Match(setup, match.version + 1, digest(codes), seats, settled, score, tally)
