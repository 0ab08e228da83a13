"""Buy-ins, rebuys and `cash_out`, with both clients."""

from contextlib import closing

import httpx
import pytest

from blackjack_client import AsyncClient, Client, NotFoundError, UnconfirmedCashOutError
from tests.client.blocking import Blocking


@pytest.fixture(params=["blocking", "async"])
def connect(request, transport):
    """A client whose requests pass through `relay(request, send)`."""

    def connect(relay=lambda request, send: send(request)):
        relayed = httpx.MockTransport(lambda request: relay(request, transport.handle_request))
        options = {"transport": relayed, "retries": 1, "trust_env": False}
        if request.param == "blocking":
            return closing(Client("http://test", **options))
        return closing(Blocking(AsyncClient("http://test", **options)))

    return connect


def test_bring_chips_rebuy_and_cash_out(connect):
    with connect() as client:
        table = client.open_table("casino", cards=["A", 9, "K", 9], max_buy_in=2000)
        joined = client.join(table, buy_in=300)
        assert client.bet(client.rebuy(joined, joined.max_rebuy), 15).chips == 2022.5
        assert client.cash_out(joined) == 2022.5
        assert client.get_table(table).players == []
        assert client.cash_out(joined.id) == 2022.5
        assert client.join(client.open_table(max_buy_in=3000), buy_in=2022.5).chips == 2022.5
        with pytest.raises(NotFoundError):
            client.cash_out(f"{table.id}.nobody")


def test_for_a_player_who_left_in_mid_round_it_waits_for_the_settlement(connect, client):
    table = client.open_table("casino", cards=[10, 10, 10, 10, 10, 8])
    north, east = client.join(table), client.join(table)
    client.bet(north, 100)
    client.bet(east, 10)
    client.leave(north)

    def settle_after_the_first_answer(request, send):
        reply = send(request)
        if request.method == "POST" and client.get_table(table).round:
            client.stand(client.get_player(east))
        return reply

    with connect(settle_after_the_first_answer) as leaving:
        assert leaving.cash_out(north) == 1100


def test_it_waits_for_a_bet_to_be_dealt_and_played(connect, client):
    table = client.open_table("casino", cards=[5, 10, 9, 6, 10, 8, 10])
    north, east = client.join(table), client.join(table)
    north = client.bet(north, 100)
    steps = [
        lambda: client.bet(east, 10),
        lambda: client.double(north),
        lambda: client.stand(client.get_player(east)),
    ]

    def play_a_step_after_each_request(request, send):
        reply = send(request)
        if steps:
            steps.pop(0)()
        return reply

    with connect(play_a_step_after_each_request) as leaving:
        assert leaving.cash_out(north) == 1200


@pytest.mark.parametrize(
    ("preset", "cards", "history"),
    [
        ("casino", [10, "A", 10, 8], ["decline-insurance", "stand"]),
        ("lab", ["A", 10, 10], ["ace-11", "stand"]),
    ],
)
def test_alone_a_hand_that_nobody_plays_stands_after_turn_seconds(connect, preset, cards, history):
    with connect() as client:
        table = client.open_table(preset, cards=cards, turn_seconds=1)
        chips = client.cash_out(client.bet(client.join(table), 10))
        (box,) = client.get_table(table).last_round.boxes
    assert (box.history, chips) == (history, 1000 + box.net_chips)


def test_a_rebuy_just_before_leaving_is_counted(connect, client):
    rebuys = [client.join(client.open_table(), buy_in=100)]

    def rebuy_first(request, send):
        if request.method == "POST" and rebuys:
            client.rebuy(rebuys.pop(), 50)
        return send(request)

    with connect(rebuy_first) as leaving:
        assert leaving.cash_out(rebuys[0]) == 150


def losing_replies(count):
    def relay(request, send):
        reply = send(request)
        if request.url.path.endswith("cash-out") and next(losses, False):
            raise httpx.ReadError("reset")
        return reply

    losses = iter([True] * count)
    return relay


def test_a_lost_reply_does_not_lose_the_chips(connect):
    with connect(losing_replies(1)) as client:
        assert client.cash_out(client.join(client.open_table(), buy_in=321)) == 321


def test_if_every_reply_is_lost_the_error_has_the_chips(connect):
    with connect(losing_replies(2)) as client, pytest.raises(UnconfirmedCashOutError) as raised:
        client.cash_out(client.join(client.open_table(), buy_in=321))
    assert raised.value.chips == 321
