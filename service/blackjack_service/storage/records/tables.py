"""A table's body: a line of JSON for the table, then one for each round that it holds.

A round's line includes its cards, so it can be read without its shoe. The same line is the round's
entry in the shoe's log.
"""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_letters
from typing import Any

import orjson

from blackjack_service.rules.cards import DECK, Card
from blackjack_service.rules.moves import Move
from blackjack_service.rules.options import Rules
from blackjack_service.rules.table import round as table_round
from blackjack_service.rules.table import shuffles
from blackjack_service.rules.table.round import Bet, TableRound
from blackjack_service.rules.table.state import CHIP, Departure, Player, Table, Terms, new_shoe
from blackjack_service.storage.records.games import read_setup, write_setup
from blackjack_service.storage.repository import NewerRecordError

_CARD_OF = dict(zip(ascii_letters, DECK, strict=True))
_LETTER_OF = dict(zip(DECK, ascii_letters, strict=True))


def write_table(table: Table) -> bytes:
    shoe = table.shoe
    fields = write_setup(table.setup) | {
        "scheme": shuffles.SCHEME,
        "terms": table.terms._asdict(),
        "version": table.version,
        "clock_started": table.clock_started,
        "betting_until": table.betting_until,
        "arrivals": table.arrivals,
        "players": [player._asdict() for player in table.players],
        # Tuples, without field names, since there can be a hundred.
        "departures": list(map(tuple, table.departures)),
        "shoe": shoe.number,
        "entropy": shoe.entropy,
        "order": _write_cards(shoe.order),
        "discards": shoe.discards,
    }
    rounds = (*table.settled, table.live) if table.live else table.settled
    return b"\n".join([orjson.dumps(fields, default=Bet._asdict), *map(write_round, rounds)])


def read_table(body: bytes, record_format: int) -> Table:
    first, *lines = body.split(b"\n")
    fields = orjson.loads(first)
    if fields["scheme"] != shuffles.SCHEME:
        raise NewerRecordError
    if record_format < 4:
        _migrate_to_format_4(fields)
    setup = read_setup(fields)
    rounds = [read_round(setup.rules, line) for line in lines]
    if record_format < 5:
        rounds = _migrate_to_format_5(fields, rounds)
    live = rounds.pop() if rounds and not rounds[-1].round.finished else None
    shoe = new_shoe(setup, fields["shoe"])._replace(
        entropy=fields["entropy"],
        order=_read_cards(fields["order"]),
        discards=tuple(fields["discards"]),
    )
    return Table(
        setup,
        Terms(**fields["terms"]),
        shoe,
        version=fields["version"],
        players=tuple(map(_read_player, fields["players"])),
        live=live,
        settled=tuple(rounds),
        clock_started=fields["clock_started"],
        departures=tuple(map(Departure._make, fields["departures"])),
        arrivals=fields["arrivals"],
        betting_until=fields["betting_until"],
    )


def _migrate_to_format_4(fields: dict[str, Any]) -> None:
    """Earlier formats store `bought_in` in whole chips, and omit it if it is the default buy-in."""
    fields["departures"] = []
    for player in fields["players"]:
        player["bought_in"] = player.get("bought_in", fields["terms"]["buy_in"]) * CHIP


def _migrate_to_format_5(fields: dict[str, Any], rounds: list[TableRound]) -> list[TableRound]:
    """Number the players in seat order, and mark each one's waiting bet and latest box."""
    fields |= {"arrivals": len(fields["players"]), "betting_until": 0}
    owners = {}
    for number, player in enumerate(fields["players"], start=1):
        player["number"] = owners[player["latest_round"], player["seat"]] = number
        if player["bet"]:
            player["bet"] |= {"player": number, "bought_in": player["bought_in"]}
    return [
        r._replace(bets=tuple(b._replace(player=owners.get((r.number, b.seat))) for b in r.bets))
        for r in rounds
    ]


def write_round(played: TableRound) -> bytes:
    """A JSON array without field names, which the shoe's log would repeat for every round."""
    number, shoe, seen_before, bets, _, cards, histories, clock_moves = played
    fields = number, shoe, seen_before, bets, _write_cards(cards), histories, clock_moves
    # Copy the result: each one from orjson keeps a 4 kB buffer, and the memory store holds hundreds
    # for a table.
    return bytes(memoryview(orjson.dumps(fields, default=tuple)))


@lru_cache(maxsize=1024)  # every load of a table reads the same settled rounds again
def read_round(rules: Rules, line: bytes) -> TableRound:
    """A log names no format. Its lines from before format 5 lack the clock's moves."""
    number, shoe, seen_before, written_bets, cards, histories, *clock_moves = orjson.loads(line)
    bets, card = tuple(Bet(*bet) for bet in written_bets), _read_cards(cards).__getitem__
    dealt = table_round.deal(rules, number, shoe, tuple(seen_before), bets, card)
    moves = tuple(tuple(map(Move, history)) for history in histories)
    *_, (played, _) = table_round.replay(dealt, moves, card)
    return played._replace(clock_moves=tuple(*clock_moves) or played.clock_moves)


def _read_player(fields: dict[str, Any]) -> Player:
    fields["bet"] = fields["bet"] and Bet(**fields["bet"])
    return Player(**fields)


def _write_cards(cards: Iterable[Card]) -> str:
    return "".join(map(_LETTER_OF.__getitem__, cards))


def _read_cards(letters: str) -> tuple[Card, ...]:
    return tuple(map(_CARD_OF.__getitem__, letters))
