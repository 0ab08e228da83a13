"""Tables as they are stored. The files under records/ are never written again."""

import json
from pathlib import Path

import pytest

from blackjack_service.play.tables.views import round_view, table_state
from blackjack_service.rules.game import Setup
from blackjack_service.rules.options import PRESETS
from blackjack_service.rules.table import play as table_play
from blackjack_service.rules.table.state import Terms, open_table
from blackjack_service.storage.records.envelope import FORMAT
from blackjack_service.storage.records.tables import (
    read_round,
    read_table,
    write_table,
)
from blackjack_service.storage.repository import NewerRecordError

RECORDS = Path(__file__).parent / "records"


def stand_until(table, rounds):
    while table.rounds_settled < rounds:
        if live := table.live:
            table = table_play.move(table, live.turn, live.moves[1], 0)
        else:
            table = table_play.bet(table, table.waited_for[0].seat, 10, 0)
    return table


def still_holds(shown, recorded):
    """Replies may gain fields."""
    if isinstance(recorded, dict):
        return all(still_holds(shown[field], value) for field, value in recorded.items())
    if isinstance(recorded, list):
        return len(shown) == len(recorded) and all(map(still_holds, shown, recorded))
    return shown == recorded


STORED = sorted(f"{path.parent.name}/{path.stem}" for path in RECORDS.glob("*/*.body"))


def stored(name):
    return read_table((RECORDS / f"{name}.body").read_bytes(), int(Path(name).parent.name))


def test_the_newest_format_has_not_changed_since_its_fixture():
    name = f"{FORMAT}/table-latecomer"
    assert write_table(stored(name)) == (RECORDS / f"{name}.body").read_bytes()


@pytest.mark.parametrize("name", STORED)
def test_a_stored_table_loses_nothing_when_it_is_written_again(name):
    assert read_table(write_table(stored(name)), FORMAT) == stored(name)


@pytest.mark.parametrize("name", STORED)
def test_a_stored_table_opens_whole_and_plays_on(name):
    table = stored(name)
    recorded = json.loads((RECORDS / f"{name}.json").read_text())
    assert still_holds(table_state("id", table, None).model_dump(), recorded["state"])
    assert [[p.token, p.join_key, p.last_action] for p in table.players] == recorded["secrets"]
    assert [d._asdict() for d in table.departures] == recorded.get("departures", [])
    assert table.deadline == recorded["deadline"]
    later = table_play.run_clock(table, 10**6)
    assert still_holds(table_state("id", later, None).model_dump(), recorded["after_the_clock"])


@pytest.mark.parametrize("name", STORED)
def test_a_stored_player_owns_their_latest_box_and_their_next(name):
    table = stored(name)
    numbers = [player.number for player in table.players]
    assert len(set(numbers)) == len(numbers) <= table.arrivals
    for player in table.players:
        if latest := table.latest_round(player.seat):
            assert latest.bets[latest.box_at(player.seat)].player == player.number
        assert player.bet is None or player.bet.player == player.number


def test_a_stored_log_opens_whole():
    entries = (RECORDS / "2/shoe-casino.log").read_bytes().splitlines()
    rounds = [round_view(read_round(PRESETS["casino"], entry)).model_dump() for entry in entries]
    assert still_holds(rounds, json.loads((RECORDS / "2/shoe-casino.json").read_text()))


def test_a_later_scheme_is_newer_and_not_damaged():
    body = (RECORDS / "2/table-new.body").read_bytes()
    with pytest.raises(NewerRecordError):
        read_table(body.replace(b'"scheme":2', b'"scheme":3'), 2)


def test_a_record_does_not_grow_with_its_tables_age():
    table = open_table(Setup(PRESETS["casino"], "seed"), Terms(buy_in=10**6))
    table = table_play.join(table_play.join(table, "a", None, 0), "b", None, 0)
    young = stand_until(table, 10)
    assert len(write_table(stand_until(young, 1000))) < 1.1 * len(write_table(young))


def test_a_players_latest_round_is_kept_while_sitting_out():
    table = open_table(Setup(PRESETS["casino"], "seed"), Terms())
    table = stand_until(table_play.join(table_play.join(table, "a", None, 0), "b", None, 0), 1)
    later = stand_until(table_play.sit_out(table, 2, 0), 60)
    assert later.shoe.number > 1
    assert read_table(write_table(later), FORMAT).latest_round(2) == table.last
