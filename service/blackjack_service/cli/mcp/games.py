"""The games of one run, dealt in turn. Game n has the cards of the nth game of a match."""

from collections.abc import Mapping
from typing import NamedTuple

from blackjack_client import Client
from blackjack_schemas import GameState
from blackjack_service.cli.mcp.report import Scorer
from blackjack_service.rules.draws import game_seed


class Plan(NamedTuple):
    preset: str
    rules: Mapping[str, object]
    seed: str
    games: int | None  # None has no end


class Progress(NamedTuple):
    """All that the model may be told."""

    number: int  # of the game in play, from 1, or of the last one
    games: int | None
    game: GameState | None  # None once all are played
    settled: dict[int, GameState]  # by number: those that ended since the last reply
    net: float


class ClosedMoveError(Exception):
    def __init__(self, open_moves: tuple[str, ...]) -> None:
        if open_moves:
            super().__init__(f"That move is not open. The open moves are: {', '.join(open_moves)}.")
        else:
            super().__init__("No move is open: all the games have been played.")


class Games:
    """Nothing is dealt until the first call, since a host may start a server and never use it."""

    def __init__(self, client: Client, plan: Plan, scorer: Scorer | None) -> None:
        self._client, self._plan, self._scorer = client, plan, scorer
        self._states: list[GameState] = []  # of the game in play, after its deal and each move
        self._settled: dict[int, GameState] = {}
        self._played, self._net = 0, 0.0

    def look(self) -> Progress:
        game = self._game_in_play()
        settled, self._settled = self._settled, {}
        return Progress(self._played + bool(game), self._plan.games, game, settled, self._net)

    def play(self, move: str) -> Progress:
        game = self._game_in_play()
        if not game or move not in game.moves:
            if self._scorer:
                self._scorer.count_illegal_move()
            raise ClosedMoveError(game.moves if game else ())
        self._states.append(self._client.move(game, move))
        return self.look()

    def _game_in_play(self) -> GameState | None:
        """Settles and deals until a game needs a move."""
        while self._played != self._plan.games:
            if not self._states:
                self._deal()
            if not self._states[-1].finished:
                return self._states[-1]
            self._settle()
        return None

    def _deal(self) -> None:
        preset, rules, seed, _ = self._plan
        if self._scorer and not self._played:
            self._scorer.save()
        own_seed = game_seed(seed, self._played)
        self._states = [self._client.create_game(preset, rules=rules, seed=own_seed)]

    def _settle(self) -> None:
        game = self._states[-1]
        assert game.result
        if self._scorer:
            self._scorer.add(self._states, self._client.review(game))
        self._states, self._played = [], self._played + 1
        self._settled[self._played] = game
        self._net = round(self._net + game.result.net, 1)  # nets are whole tenths
        self._client.delete_game(game)
