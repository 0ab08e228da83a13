"""From a table to its replies. A view holds only what everyone at the table can see."""

from functools import lru_cache

from blackjack_schemas import tables as wire
from blackjack_schemas.cards import spell_card
from blackjack_schemas.counting import VALUES
from blackjack_schemas.shoes import SeatEntropy, ShoeRecord
from blackjack_service.play.views.games import (
    Fields,
    actions,
    amount,
    box_fields,
    dealer_view,
    rules_view,
    source,
    status,
)
from blackjack_service.rules.draws import commitment
from blackjack_service.rules.table import shuffles
from blackjack_service.rules.table.round import TableRound, entropy_of
from blackjack_service.rules.table.state import CHIP, Departure, Player, Table, script_for


def table_state(table_id: str, table: Table, seconds_left: float | None) -> wire.TableState:
    live, last = table.live, table.last
    return wire.TableState.checked(
        id=table_id,
        version=table.version,
        status=status(live.round) if live else "betting",
        turn=table.turn,
        seconds_left=seconds_left,
        players=[_seated(table, player) for player in table.players],
        round=_round(live) if live else None,
        last_round=round_view(last) if last else None,
        shoe=_shoe(table),
        rules=rules_view(table.setup.rules),
        **table.terms._asdict() | {"max_buy_in": table.terms.buy_in_limit},
    )


def player_state(player_id: str, seat: int, table: wire.TableState) -> wire.PlayerState:
    player = table.player(seat)
    assert player
    return wire.PlayerState.checked(
        id=player_id,
        number=player.number,
        seat=seat,
        version=player.version,
        chips=player.chips,
        actions=player.actions,
        table=table,
    )


def cash_out_view(departure: Departure) -> wire.CashOut:
    return wire.CashOut.checked(chips=amount(departure.chips), final=departure.final)


def seconds_left(table: Table, now: float) -> float | None:
    """Clamped, because another replica's clock may have set the deadline."""
    if (deadline := table.deadline) is None:
        return None
    return round(float(min(max(deadline - now, 0), table.terms.turn_seconds)), 1)


def player_actions(table: Table, player: Player) -> list[str]:
    return ["bet", "sit-out"] if table.may_bet(player) else actions(table.moves(player))


@lru_cache(maxsize=512)  # every reply repeats the last round
def round_view(played: TableRound) -> wire.TableRound:
    return wire.TableRound.checked(**_round(played))


def shoe_record(table: Table, number: int, rounds: list[TableRound]) -> ShoeRecord:
    setup, replaced = table.setup, number < table.shoe.number
    secret, script = shuffles.shoe_secret(setup.seed, number), script_for(setup, number)
    first = rounds[0] if rounds else table.live
    entropy = entropy_of(first.bets) if first else []
    return ShoeRecord.checked(
        number=number,
        scheme=shuffles.SCHEME,
        source=source(setup.own_seed, script),
        commitment=commitment(secret),
        entropy=[SeatEntropy.checked(seat=seat, entropy=text) for seat, text in entropy],
        secret=secret if replaced else None,
        cards=[spell_card(*card) for card in script] if replaced and script else None,
        rules=rules_view(setup.rules),
        penetration=table.terms.penetration,
        rounds=list(map(round_view, rounds)),
    )


def _round(played: TableRound) -> Fields:
    round_ = played.round
    boxes = [
        {
            "seat": bet.seat,
            "name": bet.name,
            "bet": bet.amount,
            "chips_before": amount(bet.chips_before),
            "net_chips": amount(played.net_chips(box)) if round_.finished else None,
            "history": list(played.histories[box]),
            "clock_moves": played.clock_moves[box],
            "player": bet.player,
            "bought_in": bet.bought_in and amount(bet.bought_in),
            **box_fields(round_, box),
        }
        for box, bet in enumerate(played.bets)
    ]
    return {
        "number": played.number,
        "shoe": played.shoe,
        "dealer": dealer_view(round_),
        "boxes": boxes,
        "shoe_after": _cards_seen(played, played.ran_out) if round_.finished else None,
    }


def _cards_seen(of: Table | TableRound, ran_out: bool) -> Fields:
    seen = dict(zip(VALUES, of.seen, strict=True))
    return {"unseen": of.unseen, "seen": seen, "ran_out": ran_out}


def _seated(table: Table, player: Player) -> Fields:
    live = table.live
    return {
        "number": player.number,
        "seat": player.seat,
        "name": player.name,
        "chips": amount(table.chips(player)),
        "bet": player.bet.amount if player.bet else None,
        "sitting_out": player.sitting_out,
        "left": player.left,
        "version": player.version,
        "actions": player_actions(table, player),
        "bought_in": amount(player.bought_in),
        "max_rebuy": table.max_rebuy(player) // CHIP,
        "timed_out": player.timed_out,
        "unaffordable": actions(live.unaffordable) if live and live.turn == player.seat else [],
        "rounds_played": player.rounds_played,
    }


def _shoe(table: Table) -> Fields:
    setup, number = table.setup, table.shoe.number
    return {
        "number": number,
        **_cards_seen(table, ran_out=bool(table.live and table.live.ran_out)),
        "commitment": _commitment(setup.seed, number),
        "next_commitment": _commitment(setup.seed, number + 1),
        "source": source(setup.own_seed, script_for(setup, number)),
    }


@lru_cache(maxsize=2048)
def _commitment(seed: str, number: int) -> str:
    return commitment(shuffles.shoe_secret(seed, number))
