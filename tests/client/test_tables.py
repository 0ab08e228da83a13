import asyncio
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import httpx
import pytest

from blackjack_client import (
    AsyncClient,
    Client,
    MoveNotOpenError,
    NotFoundError,
    ProblemError,
    UnreachableError,
)
from tests.lossy_proxy import LossyProxy


def test_a_round_at_a_table(client):
    table = client.open_table("casino", cards=[10, 9, 10, 6, 9, 7, 5], seats=2, buy_in=100)
    north, south = client.join(table, "north"), client.join(table.id)
    with pytest.raises(MoveNotOpenError, match="seat"):
        client.join(table)
    client.bet(north, 20, entropy="dice")
    south = client.bet(south, 10)
    with pytest.raises(MoveNotOpenError) as early:
        client.stand(south)
    assert early.value.code == "not_your_turn"

    north = client.get_player(north.id)
    advice = client.advice(north)
    assert (set(advice.ev), advice.full_shoe_best) == (set(north.actions), "hit")
    north = client.hit(north)
    south = client.move(south, "Stand")
    assert [player.chips for player in south.table.players] == [120, 110]
    assert [made.full_shoe_best for made in client.review(north).decisions] == ["hit"]
    assert client.get_shoe(table, 1).rounds == [south.table.last_round]

    client.leave(north)
    client.sit_out(south)
    assert [(p.seat, p.sitting_out) for p in client.get_table(table).players] == [(2, True)]


def test_a_lost_reply_takes_one_seat_one_bet_and_one_card(live):
    with LossyProxy(live.port) as proxy, Client(f"127.0.0.1:{proxy.port}") as client:
        table = client.open_table(cards=[2, 3, 4])
        proxy.lose_reply_to(b"/players")
        player = client.join(table)
        proxy.lose_reply_to(b"/bet")
        player = client.bet(player, 50)
        proxy.lose_reply_to(b"/hit")
        table = client.hit(player).table
        assert [seated.chips for seated in table.players] == [950]
        assert table.round.boxes[0].hands[0].total == 5
        proxy.lose_reply_to(b"DELETE")
        client.leave(player)
        assert proxy.lost == 4


@pytest.mark.all_cores
def test_bots_of_both_kinds_play_from_the_stream(live):
    def action(player):
        return "stand" if "stand" in player.actions else "decline-insurance"

    def rounds(player):
        return player.table.last_round.number if player.table.last_round else 0

    def blocking_bot(player):
        with Client(live.url) as client:
            for me in client.turns(player):
                if rounds(me) == 8:
                    break
                client.bet(me, 10) if "bet" in me.actions else client.move(me, action(me))
        return me

    async def async_bot(player):
        async with AsyncClient(live.url) as client:
            async for me in client.turns(player):
                if rounds(me) == 8:
                    break
                await (client.bet(me, 20) if "bet" in me.actions else client.move(me, action(me)))
        return me

    with Client(live.url) as client, ThreadPoolExecutor() as pool:
        table = client.open_table("casino", seed=1)
        first, second = client.join(table), client.join(table)
        playing = pool.submit(blocking_bot, first)
        second, first = asyncio.run(async_bot(second)), playing.result()
        played = client.get_shoe(table, 1).rounds
    assert [[box.bet for box in round_.boxes] for round_ in played] == [[10, 20]] * 8
    for player in (first, second):
        assert player.chips == 1000 + sum(round_.box(player.seat).net_chips for round_ in played)


def events(*tables, then=None):
    """A connection that sends these tables, and then ends, breaks, or says `gone`."""

    class Body(httpx.SyncByteStream, httpx.AsyncByteStream):
        def __iter__(self):
            yield b": keep-alive\n\nevent: later\ndata: of a later release\n\n"
            for table in tables:
                yield f"event: table\ndata: {table.model_dump_json()}\n\n".encode()
            if then == "break":
                yield b'event: table\ndata: {"id'
                raise httpx.ReadError("reset")
            if then == "gone":
                yield b"event: gone\ndata: {}\n\n"

        async def __aiter__(self):
            for chunk in self:
                yield chunk

    return httpx.Response(200, headers={"Content-Type": "text/event-stream"}, stream=Body())


def refusal(status, code):
    return httpx.Response(
        status, json={"title": "", "status": status, "code": code, "detail": code}
    )


@pytest.fixture(params=["blocking", "async"])
def hear(request, monkeypatch):
    """All that `watch` or `turns` yields, when its connections get these replies."""

    async def no_wait(_):
        pass

    def heard(method, subject, *replies):
        async def collect():
            client = AsyncClient(transport=transport, retries=1)
            return [state async for state in getattr(client, method)(subject)]

        script = list(replies)
        transport = httpx.MockTransport(lambda _: script.pop(0))
        if request.param == "async":
            return asyncio.run(collect())
        return list(getattr(Client(transport=transport, retries=1), method)(subject))

    monkeypatch.setattr("blackjack_client.tables.stream.LONGEST_LAG", 600)  # so nothing is skipped
    monkeypatch.setattr("blackjack_client.tables.readers.LONGEST_LAG", 600)
    monkeypatch.setattr("time.sleep", lambda _: None)
    monkeypatch.setattr("asyncio.sleep", no_wait)
    return heard


@pytest.mark.parametrize("gone_while_away", [False, True])
def test_the_stream_reconnects_and_repeats_nothing(client, hear, gone_while_away):
    table = client.open_table()
    states = [table, *(client.join(table).table for _ in range(3))]
    outage = [refusal(503, "server_busy") for _ in range(8)]
    replies = events(*states[:2], then="break"), *outage, events(states[1]), events(*states[1:])
    end = refusal(404, "table_not_found") if gone_while_away else events(states[3], then="gone")
    assert hear("watch", table, *replies, end) == states


def test_a_stream_that_never_opened_raises(hear):
    with pytest.raises(NotFoundError):
        hear("watch", "id", refusal(404, "table_not_found"))
    with pytest.raises(ProblemError, match="server_busy"):
        hear("watch", "id", refusal(503, "server_busy"), refusal(503, "server_busy"))
    with pytest.raises(UnreachableError, match="blackjack service"):
        hear("watch", "id", httpx.Response(200, html="<html>"))


def test_each_turn_comes_once_and_sitting_out_lasts_a_round(client, hear):
    table = client.open_table(cards=[10] * 6, seed=1)
    me = client.join(table)
    other = client.join(table)
    states = [me.table, other.table, (resting := client.sit_out(me)).table]
    states.append((other := client.bet(other, 10)).table)
    states.append((settled := client.stand(other)).table)
    client.bet(resting, 10)
    states.append((dealt := client.sit_out(settled)).table)
    client.leave(me)
    states.append(client.get_table(table))

    turns = hear("turns", me, events(*states))
    assert [turn.table for turn in turns] == [me.table, settled.table, dealt.table]
    assert (turns[-1].id, turns[-1].chips, turns[-1].actions) == (me.id, 990, ["hit", "stand"])


def test_turns_end_with_the_last_chips(client, hear):
    me = client.join(client.open_table(cards=[2, 10, 10], buy_in=10))
    dealt = client.bet(me, 10)
    turns = hear("turns", me, events(me.table, dealt.table, client.stand(dealt).table))
    assert turns == [me, dealt]


def test_watching_a_real_table(live):
    with Client(live.url) as client:
        table = client.open_table()
        watching = client.watch(table)
        assert next(watching) == table
        joined = client.join(table, "north")
        assert list(islice(watching, 1)) == [joined.table]
