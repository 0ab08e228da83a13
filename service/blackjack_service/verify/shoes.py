"""A table's replaced shoe, played again from its secret."""

from collections.abc import Iterator
from typing import Any

from blackjack_schemas.base import quote
from blackjack_schemas.shoes import ShoeRecord
from blackjack_schemas.tables import MAX_CHIPS, MAX_SEATS, Box, NewTable
from blackjack_schemas.tables import TableRound as StatedRound
from blackjack_service.errors import InputError
from blackjack_service.play.tables.lifecycle import table_for
from blackjack_service.play.tables.views import round_view
from blackjack_service.play.views.games import source
from blackjack_service.rules.moves import Move
from blackjack_service.rules.table import round as table_round
from blackjack_service.rules.table import shuffles
from blackjack_service.rules.table.round import Bet
from blackjack_service.rules.table.shoe import TableShoe
from blackjack_service.rules.table.state import CHIP, Table, script_for
from blackjack_service.verify.comparing import (
    broken_commitment,
    cause_of,
    compare,
    require_known,
)

FIELDS = {"rounds": list, "rules": dict, "entropy": list}

_OWN_CHOICE = {
    "seed": "The table's maker chose its seed, and so could know every card in advance.",
    "script": "The first cards were the table maker's script, which the commitment does not cover.",
}


def differences(stated: dict[str, Any], commitment_seen: str | None) -> Iterator[str]:
    if stated.get("secret") is None:
        raise InputError("this shoe is still in play, so its secret is not shown yet")
    require_known(stated.get("scheme"), shuffles.SCHEME, stated["rules"])
    yield from broken_commitment(stated, "", "secret", commitment_seen)

    try:
        record = ShoeRecord.model_validate(stated)
        table = table_for(
            NewTable(rules=stated["rules"], cards=stated["cards"], penetration=record.penetration)
        )
    except ValueError as error:
        yield f"no such shoe can be dealt. {cause_of(error)}"
        return
    script = script_for(table.setup, record.number)
    yield from compare("source", record.source, source(record.source == "seed", script))
    if record.cards and not script:
        yield "`cards` is a script, but only a table's first shoe can have one."
    if not record.rounds:
        yield "`rounds` is empty, but only a shoe that has dealt is replaced."
    yield from _round_differences(table, record, stated)


def _round_differences(table: Table, record: ShoeRecord, stated: dict[str, Any]) -> Iterator[str]:
    rules, script = table.setup.rules, script_for(table.setup, record.number)
    shoe = TableShoe(record.number, stated["secret"], rules.decks)
    entropy = {given.seat: given.entropy for given in record.entropy}
    first_number = 1 if record.number == 1 else record.rounds[0].number

    for index, round_ in enumerate(record.rounds):
        path = f"rounds[{index}]"
        if index and shoe.is_spent(record.penetration):
            yield f"`{path}` was dealt after the shoe had reached its `penetration`."
        yield from _impossible_boxes(path, round_)
        bets = tuple(_bet_of(box, entropy.get(box.seat)) for box in round_.boxes)
        if not index:
            mixed = [{"seat": seat, "entropy": text} for seat, text in table_round.entropy_of(bets)]
            yield from compare("entropy", stated["entropy"], mixed)

        shoe = table_round.shuffle_if_new(shoe, rules, script, bets)
        number = first_number + index
        played = table_round.deal(rules, number, shoe.number, shoe.discards, bets, shoe.card)
        while not played.round.finished:
            box = played.round.turn
            history, made = round_.boxes[box].history, len(played.histories[box])
            if made == len(history):
                yield f"`{path}.boxes[{box}].history` ends, but the replay still awaits a move."
            if history[made] not in played.moves:
                at = f"`{path}.boxes[{box}].history[{made}]` is {quote(history[made])}"
                yield f"{at}, but in the replay it is not open then."
            by_clock = len(history) - made <= round_.boxes[box].clock_moves
            played = table_round.play(played, Move(history[made]), shoe.card, by_clock=by_clock)
        yield from compare(path, stated["rounds"][index], round_view(played))
        shoe = shoe.discard(played.cards)


def _bet_of(box: Box, entropy: str | None) -> Bet:
    chips = round(box.chips_before * CHIP)
    bought_in = None if box.bought_in is None else round(box.bought_in * CHIP)
    return Bet(box.seat, box.name, box.bet, chips, entropy, box.player, bought_in)


def _impossible_boxes(path: str, round_: StatedRound) -> Iterator[str]:
    seats = [box.seat for box in round_.boxes]
    if not seats or seats != [seat for seat in range(1, MAX_SEATS + 1) if seat in seats]:
        yield f"`{path}.boxes` has the seats {quote(seats)}, which no table deals in that order."
    for index, box in enumerate(round_.boxes):
        if not (1 <= box.bet <= MAX_CHIPS and box.bet <= box.chips_before < MAX_CHIPS**2):
            yield f"`{path}.boxes[{index}].bet` is not one that its `chips_before` allows."
        if box.bought_in is not None and not 0 < box.bought_in < MAX_CHIPS**2:
            yield f"`{path}.boxes[{index}].bought_in` is not an amount of chips."


def findings(stated: dict[str, Any], commitment_seen: str | None) -> Iterator[str]:
    first, last = stated["rounds"][0]["number"], stated["rounds"][-1]["number"]
    rounds = f"round {first}" if first == last else f"rounds {first} to {last}"
    yield f"OK: the secret matches the commitment, and replays the cards and results of {rounds}."
    if note := _OWN_CHOICE.get(stated["source"]):
        yield note
    for given in stated["entropy"]:
        yield f"Seat {given['seat']}'s entropy is mixed into the cards: {given['entropy']!r}."
    if not stated["entropy"]:
        yield "No bet gave entropy, so the secret alone fixed the cards."
    if commitment_seen is None:
        yield "To show that the secret was fixed before the bets, pass the --commitment seen then."
    else:
        yield "The commitment is the one that you saw."
