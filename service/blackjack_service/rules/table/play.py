"""What players and the clock do to a table. Each function returns the table's next version.

After each action, `_advance` deals, settles and moves for absent players until the table needs a
player again. Call `run_clock` before any action, so that overdue timeouts happen first.
"""

from typing import Any

from blackjack_service.rules.moves import ACE_CHOICE, INSURANCE_CHOICE, Move
from blackjack_service.rules.round import Round
from blackjack_service.rules.table import round as table_round
from blackjack_service.rules.table.round import Bet, TableRound
from blackjack_service.rules.table.state import CHIP, Departure, Player, Table, new_shoe, script_for

SIT_OUT = "sit-out"
IDLE_SECONDS = 600  # after this long with nothing at stake, a newcomer may take the seat
DEPARTURES_KEPT = 100
_NEWEST_ALWAYS_KEPT = 10  # a lost reply to one of these may still be asked for again


class TableFullError(ValueError):
    pass


class NotYourTurnError(ValueError):
    pass


class BettingClosedError(ValueError):
    """The player has a bet waiting or a box in play, or too few chips for the smallest bet."""


class RebuyClosedError(ValueError):
    """The player has a bet waiting or a box in play."""


class AmountError(ValueError):
    """A bet, buy-in or rebuy is not a multiple of `step` from `least` to `most`, in tenths."""

    def __init__(self, least: int, most: int, step: int) -> None:
        super().__init__(least, most, step)
        self.least, self.most, self.step = least, most, step


def join(
    table: Table,
    token: str,
    name: str | None,
    now: float,
    join_key: str | None = None,
    buy_in: object = None,
) -> Table:
    terms = table.terms
    brought = terms.buy_in if buy_in is None else buy_in
    chips = _tenths(brought, terms.min_bet * CHIP, terms.buy_in_limit * CHIP)
    if len(table.players) == terms.seats:
        table = _end_seat(table, _longest_idle(table, now), displaced=True)
    taken = {player.seat for player in table.players}
    seat = min(set(range(1, terms.seats + 1)) - taken)
    if len(table.players) == 1:
        table = table._replace(clock_started=now)
    table = _wait_for_latecomer(table._replace(arrivals=table.arrivals + 1), now)
    newcomer = Player(table.arrivals, seat, name, token, join_key, chips, chips, idle_since=now)
    players = sorted([*table.players, newcomer], key=lambda player: player.seat)
    return _advance(table._replace(players=tuple(players)), now)


def leave(table: Table, seat: int, now: float) -> Table:
    return _advance(_end_seat(table, table.player(seat)), now)


def collect(table: Table, departure: Departure) -> Table:
    """Note that the player has been told their final chips. That makes the departure the newest."""
    others = [other for other in table.departures if other != departure]
    departures = (*others, departure._replace(collected=True))
    return table._replace(departures=departures, version=table.version + 1)


def bet(table: Table, seat: int, amount: object, now: float, entropy: str | None = None) -> Table:
    player = _bettor(table, seat)
    most = min(table.terms.max_bet, player.bankroll // CHIP)
    chips = _tenths(amount, table.terms.min_bet * CHIP, most * CHIP, step=CHIP) // CHIP
    waiting = Bet(
        seat, player.name, chips, player.bankroll, entropy, player.number, player.bought_in
    )
    player = _record_action(
        player, bet_label(amount, entropy), bet=waiting, bet_at=now, sitting_out=False
    )
    return _advance(_update(_forget_old_rounds(table), player), now)


def bet_label(amount: object, entropy: str | None) -> str:
    """A bet as `last_action` holds it, so that a retry of the same bet can be recognised."""
    return f"bet {amount!r} {entropy or ''}"


def rebuy(table: Table, seat: int, amount: object, now: float) -> Table:
    player = table.player(seat)
    if table.has_stake(player):
        raise RebuyClosedError
    chips = _tenths(amount, 1, table.max_rebuy(player))
    if not table.may_bet(player):
        table = _wait_for_latecomer(table, now)
    player = _record_action(
        player,
        rebuy_label(amount),
        bought_in=player.bought_in + chips,
        bankroll=player.bankroll + chips,
        idle_since=now,
    )
    return _advance(_update(table, player), now)


def rebuy_label(amount: object) -> str:
    return f"rebuy {amount!r}"


def sit_out(table: Table, seat: int, now: float) -> Table:
    return _advance(
        _update(table, _record_action(_bettor(table, seat), SIT_OUT, sitting_out=True)), now
    )


def move(table: Table, seat: int, chosen: Move, now: float) -> Table:
    if not table.live or table.turn != seat:
        raise NotYourTurnError
    table = _update(table, _record_action(table.player(seat), chosen))
    return _advance(_play(table, chosen, now), now)


def run_clock(table: Table, now: float) -> Table:
    """Each timeout happens at its deadline, so it does not matter when anybody looks."""
    while (deadline := table.deadline) is not None and deadline <= now:
        for player in table.waited_for:
            # A latecomer who had less than a whole turn only misses this round.
            if table.live or player.idle_since + table.terms.turn_seconds <= deadline:
                table = _update(table, _record_action(player, None, sitting_out=True))
        table = _advance(table if table.live else _deal(table, deadline), deadline)
    return table


def _wait_for_latecomer(table: Table, now: float) -> Table:
    """Give a whole turn to one who has just sat down, or who had too few chips to bet.

    The betting can at most double in length, so that nobody can hold up the deal.
    """
    if (usual_end := table.usual_end_of_betting) is None:
        return table
    return table._replace(betting_until=min(now, usual_end) + table.terms.turn_seconds)


def _advance(table: Table, now: float) -> Table:
    while True:
        if not (live := table.live):
            if table.waited_for or not any(player.bet for player in table.players):
                break
            table = _deal(table, now)
        elif live.round.finished:
            table = _settle(table, live, now)
        elif (player := table.player(live.turn)).sitting_out or player.left:
            table = _update(table, _record_action(player, None))
            table = _play(table, _clock_move(live.round), now, by_clock=True)
        else:
            break
    return table._replace(version=table.version + 1)


def _clock_move(round_: Round) -> Move:
    if round_.moves == INSURANCE_CHOICE:
        return Move.DECLINE_INSURANCE
    if round_.moves == ACE_CHOICE:
        return Move.ACE_11 if round_.hands[round_.active].total + 11 <= 21 else Move.ACE_1
    return Move.STAND


def _deal(table: Table, now: float) -> Table:
    rules, number = table.setup.rules, table.rounds_settled + 1
    bets = tuple(player.bet for player in table.players if player.bet)
    script = script_for(table.setup, table.shoe.number)
    shoe = table_round.shuffle_if_new(table.shoe, rules, script, bets)
    live = table_round.deal(rules, number, shoe.number, shoe.discards, bets, shoe.card)
    players = [p._replace(bet=None, latest_round=number) if p.bet else p for p in table.players]
    return table._replace(shoe=shoe, players=tuple(players), live=live, clock_started=now)


def _play(table: Table, chosen: Move, now: float, *, by_clock: bool = False) -> Table:
    assert table.live
    live = table_round.play(table.live, chosen, table.shoe.card, by_clock=by_clock)
    return table._replace(live=live, clock_started=now)


def _settle(table: Table, finished: TableRound, now: float) -> Table:
    nets = {bet.seat: finished.net_chips(box) for box, bet in enumerate(finished.bets)}
    players = [_paid(p, nets[p.seat], now) if p.seat in nets else p for p in table.players]
    shoe = table.shoe.discard(finished.cards)
    if shoe.is_spent(table.terms.penetration):
        shoe = new_shoe(table.setup, shoe.number + 1)
    table = table._replace(
        shoe=shoe, players=tuple(players), live=None, settled=(*table.settled, finished)
    )
    if gone := [player for player in players if player.left]:
        departures = [
            d if d.seat is None else d._replace(chips=table.player(d.seat).bankroll, seat=None)
            for d in table.departures
        ]
        table = _remove(table._replace(departures=tuple(departures)), gone)
    return table


def _paid(player: Player, net: int, now: float) -> Player:
    played = player.rounds_played + 1
    return player._replace(bankroll=player.bankroll + net, idle_since=now, rounds_played=played)


def _forget_old_rounds(table: Table) -> Table:
    """Drop settled rounds, except the last one and each player's latest.

    Called at a bet rather than at a settlement, so that a newly settled round is still in the table
    when the caller logs it.
    """
    wanted = {table.rounds_settled, *(player.latest_round for player in table.players)}
    return table._replace(settled=tuple([r for r in table.settled if r.number in wanted]))


def _longest_idle(table: Table, now: float) -> Player:
    idle = [
        player
        for player in table.players
        if now - player.idle_since > IDLE_SECONDS and not table.has_stake(player)
    ]
    if not idle:
        raise TableFullError
    return min(idle, key=lambda player: player.idle_since)


def _end_seat(table: Table, player: Player, *, displaced: bool = False) -> Table:
    """A waiting bet is taken back. A box keeps its seat until it is settled."""
    assert player.token
    if table.has_box(player):
        departure = Departure(player.token, table.chips(player), seat=player.seat)
        table = _update(table, player._replace(token=None, join_key=None))
    else:
        departure = Departure(player.token, player.bankroll, displaced)
        table = _remove(table, [player])
    earlier = list(table.departures)
    if len(earlier) >= DEPARTURES_KEPT:
        earlier.remove(min(earlier[:-_NEWEST_ALWAYS_KEPT], key=_need_to_remember))
    return table._replace(departures=(*earlier, departure))


def _need_to_remember(departure: Departure) -> tuple[bool, ...]:
    """A sort key: the departure with the lowest key is forgotten first.

    Collected departures go first, then uncollected ones of players who chose to leave, then those
    of displaced players. A departure whose box is still in play goes last.
    """
    uncollected = not departure.collected
    return not departure.final, uncollected, uncollected and departure.displaced


def _tenths(chips: object, least: int, most: int, step: int = 1) -> int:
    if isinstance(chips, int | float) and not isinstance(chips, bool):
        tenths = round(chips * CHIP, 3)  # forgives a float's error, as in 0.1 + 0.2
        if least <= tenths <= most and not tenths % step:
            return int(tenths)
    raise AmountError(least, most, step)


def _bettor(table: Table, seat: int) -> Player:
    if not table.may_bet(player := table.player(seat)):
        raise BettingClosedError
    return player


def _record_action(player: Player, action: str | None, **changes: Any) -> Player:
    return player._replace(version=player.version + 1, last_action=action, **changes)


def _update(table: Table, player: Player) -> Table:
    players = [player if other.seat == player.seat else other for other in table.players]
    return table._replace(players=tuple(players))


def _remove(table: Table, gone: list[Player]) -> Table:
    """When the last player goes, a used shoe is replaced so that its secret can be shown."""
    players = tuple([player for player in table.players if player not in gone])
    if not players and table.shoe.order:
        table = table._replace(shoe=new_shoe(table.setup, table.shoe.number + 1))
    return table._replace(players=players)
