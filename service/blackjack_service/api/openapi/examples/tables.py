"""Examples of tables. The first of each request play a round in a row: open, join, bet, move."""

from typing import Any

from blackjack_schemas.tables import NewTable, PlayerRounds, PlayerState
from blackjack_service.api.openapi.examples import EXAMPLE_ID, games
from blackjack_service.play.tables.lifecycle import table_for
from blackjack_service.play.tables.views import (
    cash_out_view,
    player_state,
    round_view,
    shoe_record,
    table_state,
)
from blackjack_service.rules.moves import Move
from blackjack_service.rules.table import play as table_play
from blackjack_service.rules.table.state import Table

_TOKEN = "Vd4nS9pLw2EfHa6Jt0GkXg"
_WIN = {"preset": "casino", "cards": [7, 6, 4, 10, 9, 8]}
_TO_TRY = {  # the moves' descriptions name these, for games and tables alike
    title: games.REQUESTS["create_game"][title]
    for title in (
        "An ace to choose",
        "A pair to split, double or surrender",
        "An offer of insurance",
    )
}
_ACE, _PAIR, _INSURANCE = _TO_TRY.values()

REQUESTS: dict[str, dict[str, Any]] = {
    "create_table": {
        "A round to win: join, bet, hit, then stand": _WIN,
        "Casino rules with random cards": {"preset": "casino"},
        "Two seats, high stakes and a deep shoe": {
            "preset": "casino",
            "seats": 2,
            "buy_in": 10000,
            "min_bet": 100,
            "max_bet": 5000,
            "penetration": 0.85,
            "turn_seconds": 60,
        },
        "Players bring or top up to 5,000 chips": {"preset": "casino", "max_buy_in": 5000},
        **_TO_TRY,
    },
    "join_table": {
        "With a name": {"name": "north"},
        "Without one": {},
        "With 500 chips, which leaves room for a rebuy": {"name": "south", "buy_in": 500},
    },
    "bet": {
        "Ten chips": {"amount": 10},
        "A hundred chips, for the high-stakes table": {"amount": 100},
        "With entropy for the shuffle": {"amount": 25, "entropy": "any text of your own"},
    },
    "rebuy": {"A hundred chips, after joining with 500": {"amount": 100}},
    "player_choose_ace": games.REQUESTS["choose_ace"],
}


def replies() -> dict[str, Any]:
    def opened(request: dict[str, Any]) -> Table:
        return table_for(NewTable(seed="demo", **request))

    def joined(request: dict[str, Any], buy_in: int | None = None) -> Table:
        return table_play.join(opened(request), _TOKEN, "north", now=0, buy_in=buy_in)

    def played(request: dict[str, Any], *moves: Move) -> Table:
        table = table_play.bet(joined(request), 1, 10, now=0)
        for move in moves:
            table = table_play.move(table, 1, move, now=0)
        return table

    def player(table: Table) -> PlayerState:
        return player_state(f"{EXAMPLE_ID}.{_TOKEN}", 1, table_state(EXAMPLE_ID, table, None))

    won = played(_WIN, Move.HIT, Move.STAND)
    return {
        "create_table": table_state(EXAMPLE_ID, opened(_WIN), None),
        "get_table": table_state(EXAMPLE_ID, played(_WIN), None),
        "get_shoe": shoe_record(table_play.leave(won, 1, now=0), 1, list(won.settled)),
        "join_table": player(joined(_WIN)),
        "get_player": player(played(_WIN)),
        "get_player_rounds": PlayerRounds(rounds=list(map(round_view, won.settled))),
        "bet": player(played(_WIN)),
        "rebuy": player(table_play.rebuy(joined(_WIN, buy_in=500), 1, 100, now=0)),
        "cash_out": cash_out_view(table_play.leave(won, 1, now=0).departures[0]),
        "sit_out": player(table_play.sit_out(joined(_WIN), 1, now=0)),
        "player_hit": player(played(_WIN, Move.HIT)),
        "player_stand": player(won),
        "player_choose_ace": player(played(_ACE, Move.ACE_11)),
        "player_double": player(played(_PAIR, Move.DOUBLE)),
        "player_split": player(played(_PAIR, Move.SPLIT)),
        "player_surrender": player(played(_PAIR, Move.SURRENDER)),
        "player_insure": player(played(_INSURANCE, Move.INSURE)),
        "player_decline_insurance": player(played(_INSURANCE, Move.DECLINE_INSURANCE)),
    }
