"""Each kind of record, with how it is written and read."""

from blackjack_service.bulk.matches.match import Match
from blackjack_service.rules.game import Game
from blackjack_service.rules.table.state import Table
from blackjack_service.storage.records.envelope import Kind
from blackjack_service.storage.records.games import read_game, write_game
from blackjack_service.storage.records.matches import read_match, write_match
from blackjack_service.storage.records.tables import read_table, write_table

SETUP_BYTES = 8000  # a match's setup lies within this many bytes of the start of its body

GAME = Kind[Game]("game", write_game, lambda body, _: read_game(body))
MATCH = Kind[Match]("match", write_match, read_match)
# A table keeps few write tokens, so that its header stops growing within a few rounds.
TABLE = Kind[Table]("table", write_table, read_table, tokens_kept=16)
LOG_ENTRY = Kind[bytes]("log", lambda data: data, lambda body, _: body)
