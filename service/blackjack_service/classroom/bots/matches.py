"""One bot's match and its review. Every bot is dealt the same games."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import NamedTuple

import numpy as np

from blackjack_service.bulk.matches.match import Match, MatchSetup, start, step
from blackjack_service.bulk.matches.score import Score
from blackjack_service.bulk.matches.situations import list_situations
from blackjack_service.classroom.bots.players import Decide, open_bot
from blackjack_service.classroom.processes import Launcher, RunError
from blackjack_service.classroom.submissions.submission import Submission, SubmissionError
from blackjack_service.odds.best_chart import BestChart
from blackjack_service.odds.regret import MatchReview, review
from blackjack_service.odds.solution import solve
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import CODE, Floats

# Games that are open at once. A bot's time limit covers one move in each of them.
STEP_GAMES = 10_000

_CODES = {move.value: code for move, code in CODE.items()}


class Contest(NamedTuple):
    setup: MatchSetup
    best: BestChart
    seconds: float

    @classmethod
    def of(cls, rules: Rules, games: int, seed: str, seconds: float) -> "Contest":
        setup = MatchSetup(rules, seed, True, games, min(games, STEP_GAMES))
        return cls(setup, solve(rules).best, seconds)


class Played(NamedTuple):
    file: str
    score: Score
    review: MatchReview
    # Mean regret in each group of games. Every bot has the same groups.
    group_regrets: Floats
    notes: list[str]


class Failed(NamedTuple):
    file: str
    error: str
    is_unreadable: bool  # there was no bot to run


def play_bot(
    submission: Submission,
    launcher: Launcher,
    *,
    contest: Contest,
    on_games: Callable[[int], object],
) -> Played | Failed:
    """`on_games` gets the number of games that each step settles, and the rest if the bot fails."""
    setup, file = contest.setup, str(submission.path)
    match = start(setup)
    on_games(match.score.games)
    try:
        with open_bot(submission, setup.rules, contest.seconds, launcher) as (decide, notes):
            while not match.finished:
                if launcher.cancelled.is_set():
                    raise CancelledError
                match = _step(match, decide)
                on_games(len(match.settled.game))
    except (RunError, SubmissionError) as error:
        on_games(setup.shoes - match.score.games)
        return Failed(file, str(error), isinstance(error, SubmissionError))
    whole = review(setup.rules, match.dealt, match.tally, contest.best)
    return Played(file, match.score, whole, _group_regrets(match, contest.best), notes)


def _step(match: Match, decide: Decide) -> Match:
    listing = list_situations(match)
    numbers = np.take(listing.numbers, listing.of_open).tolist()
    moves = decide(numbers)
    try:
        return step(match, bytes([_CODES[move] for _, move in zip(numbers, moves, strict=True)]))
    # The bot's process checks each move, so this happens only if the bot has tampered with it.
    except (KeyError, TypeError, ValueError):
        raise RunError("move", "Its process sent moves that are not open.") from None


def _group_regrets(match: Match, best: BestChart) -> Floats:
    groups = match.tally.shape[-1]
    regrets = []
    for group in range(groups):
        games = len(range(group, match.dealt, groups))
        regrets.append(review(match.setup.rules, games, match.tally[..., [group]], best).regret)
    return np.array(regrets)
