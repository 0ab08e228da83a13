"""Each kind of record, with the format that it is written in."""

from blackjack_service.matches.match import Match
from blackjack_service.rules.game import Game
from blackjack_service.storage.records.envelope import Kind
from blackjack_service.storage.records.games import read_game, write_game
from blackjack_service.storage.records.matches import MATCH_FORMAT, read_match, write_match


def _game_format(game: Game) -> int:
    """A reader of format 1 checks no option's value, and would take this one for `late`."""
    return 2 if game.setup.rules.surrender == "early" else 1


GAME = Kind[Game]("game", _game_format, write_game, lambda body, _: read_game(body))
MATCH = Kind[Match]("match", lambda _: MATCH_FORMAT, write_match, read_match)
