"""The rounds that a player has played, as far as the table still has them."""

from blackjack_schemas.tables import PlayerRounds
from blackjack_service.play.services import Services
from blackjack_service.play.tables.players import find_player
from blackjack_service.play.tables.views import round_view
from blackjack_service.rules.table.round import TableRound
from blackjack_service.rules.table.state import Table
from blackjack_service.storage.records.tables import read_round
from blackjack_service.storage.tables import SHOES_KEPT


async def rounds_of(services: Services, player_id: str, after: int) -> PlayerRounds:
    table, player = await find_player(services, player_id)
    logged = await _logged_after(services, player_id.partition(".")[0], table, after)
    # The table itself keeps each player's latest round, however old its shoe is.
    rounds = {played.number: played for played in (*logged, *table.settled)}
    return PlayerRounds.checked(
        rounds=[
            round_view(played)
            for number, played in sorted(rounds.items())
            if number > after and any(bet.player == player.number for bet in played.bets)
        ]
    )


async def _logged_after(
    services: Services, table_id: str, table: Table, after: int
) -> list[TableRound]:
    """Reads back from the newest, since a page that keeps up needs only that one."""
    rounds: list[TableRound] = []
    for shoe in range(table.shoe.number, 0, -1)[:SHOES_KEPT]:
        _, log = await services.store.tables.load_shoe(table_id, shoe) or (table, [])
        for entry in reversed(log):
            if (played := read_round(table.setup.rules, entry)).number <= after:
                return rounds
            rounds.append(played)
    return rounds
