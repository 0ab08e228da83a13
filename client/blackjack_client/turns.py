"""A player's own part in what a table's stream tells."""

from blackjack_schemas import PlayerState, TableRound, TableState


def player_at(table: TableState, player: PlayerState) -> PlayerState | None:
    """The player at a later state of his table; None if he has left, or a newcomer has his seat."""
    seated = table.player(player.seat)
    if seated is None or seated.left or seated.version < player.version:
        return None
    own = seated.model_dump(include={"version", "chips", "actions"})
    return player.model_copy(update=own | {"table": table})


def has_a_stake(player: PlayerState) -> bool:
    seated, live = player.table.player(player.seat), player.table.round
    return bool((seated and seated.bet) or (live and live.box(player.seat)))


def is_broke(player: PlayerState) -> bool:
    """He will never have another turn."""
    return not player.actions and not has_a_stake(player)


class Turns:
    """Picks one event for each of a player's decisions, though others' moves cause many."""

    def __init__(self) -> None:
        self._version = -1  # his, at his last turn
        self._round: TableRound | None = None  # the last one settled by then

    def is_new(self, player: PlayerState) -> bool:
        """One who sits out may always bet, and is asked again only after the next round."""
        seated, settled = player.table.player(player.seat), player.table.last_round
        rests = seated and seated.sitting_out and self._version >= 0 and settled == self._round
        if rests or not player.actions or player.version == self._version:
            return False
        self._version, self._round = player.version, settled
        return True
