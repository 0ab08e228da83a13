import asyncio
import json
import pickle

import httpx
import pytest

from blackjack_client import (
    AsyncClient,
    Client,
    InvalidRequestError,
    MoveNotOpenError,
    NotFoundError,
    ProblemError,
    StaleVersionError,
    UnreachableError,
    calls,
    chart_policy,
)
from tests.lossy_proxy import LossyProxy
from tests.odds.charts import stand_from
from tests.processes import free_port


def test_both_clients_have_every_call():
    names = {name for name in vars(calls) if name in calls.__all__ and name.islower()}
    assert len(names) > 20
    for kind in (Client, AsyncClient):
        assert {name: getattr(kind, name).__name__ for name in names} == {n: n for n in names}


def test_each_move_has_a_method(client):
    def deal(*cards):
        return client.create_game("casino", rules={"surrender": "late"}, cards=cards)

    assert client.choose_ace(client.create_game(cards=["A"]), 11).history == ["ace-11"]
    assert client.move(client.create_game(cards=["A"]), "ACE_1").history == ["ace-1"]
    for move in ("hit", "stand", "double", "split", "surrender"):
        assert getattr(client, move)(deal(8, 6, 8, 5)).history == [move]
    assert client.insure(deal(9, 1, 9, 5)).insurance.stake == 0.5
    assert client.decline_insurance(deal(9, 1, 9, 5)).history == ["decline-insurance"]


def test_problems_are_raised_by_kind(client):
    game = client.create_game(cards=[2, 3], seed=2**100)
    with pytest.raises(MoveNotOpenError) as closed:
        client.split(game)
    assert (closed.value.status, closed.value.actions) == (409, ["hit", "stand"])
    assert pickle.loads(pickle.dumps(closed.value)).code == "move_not_open"
    client.hit(game)
    with pytest.raises(StaleVersionError):
        client.stand(game)
    with pytest.raises(InvalidRequestError, match="decks"):
        client.create_game(rules={"decks": 99})
    client.delete_game(game)
    for unknown in (game.id, "../presets", "?"):
        with pytest.raises(NotFoundError):
            client.get_game(unknown)


def test_a_move_whose_reply_is_lost_draws_one_card(live):
    async def hit_async(url, game):
        async with AsyncClient(url) as client:
            return await client.hit(game)

    with LossyProxy(live.port) as proxy, Client(url := f"127.0.0.1:{proxy.port}") as client:
        game = client.create_game(cards=[2, 3, 4, 5])
        proxy.lose_reply_to(b"/hit")
        game = client.hit(game)
        proxy.lose_reply_to(b"/hit")
        game = asyncio.run(hit_async(url, game))
        assert (game.hand.total, client.get_game(game)) == (9, game)
        proxy.lose_reply_to(b"DELETE")
        client.delete_game(game)
        assert proxy.lost == 3


def test_the_async_client_plays_the_same_match(live, client):
    policy = chart_policy(stand_from(17))

    async def play():
        async with AsyncClient(live.url) as remote:
            return await remote.play(policy, 5000, seed=1, seats=700, review=True)

    assert asyncio.run(play()) == client.play(policy, 5000, seed=1, review=True)


def test_a_policy_that_gives_no_move_fails_instead_of_waiting_for_ever(client):
    with pytest.raises(TypeError, match="returned None"):
        client.play(lambda _: None, 10)


def test_it_waits_as_long_as_a_refusal_asks_and_then_gives_up(monkeypatch):
    pauses, busy = [], {"title": "", "status": 503, "code": "a_later_code", "detail": "Busy."}
    monkeypatch.setattr("time.sleep", pauses.append)
    reply = httpx.MockTransport(
        lambda _: httpx.Response(503, json=busy, headers={"Retry-After": "3"})
    )
    with pytest.raises(ProblemError, match="Busy") as refusal:
        Client(transport=reply, retries=2).create_game()
    assert (pauses, refusal.value.code) == ([3, 3], "a_later_code")


def test_no_server_or_the_wrong_one_is_a_clear_error():
    with pytest.raises(UnreachableError, match="No reply from"):
        Client(f"127.0.0.1:{free_port()}", retries=0).presets()
    for status, error in ((200, UnreachableError), (502, ProblemError)):
        page = httpx.MockTransport(lambda _, status=status: httpx.Response(status, text="<html>"))
        with pytest.raises(error, match="blackjack service"):
            Client(transport=page, retries=0).create_game()


def test_replies_may_grow(transport):
    def grown(value):
        if isinstance(value, list):
            return [grown(item) for item in value]
        if not isinstance(value, dict):
            return value
        fields = {name: grown(item) for name, item in value.items()} | {"later": [1]}
        renamed = ("source", "surrender", "status" if "hands" in fields else None)
        return fields | {name: "later" for name in renamed if name in fields}

    def later_release(request):
        reply = transport.handle_request(request)
        return httpx.Response(reply.status_code, json=grown(json.loads(reply.content or "null")))

    client = Client(transport=httpx.MockTransport(later_release))
    game = client.stand(client.create_game(cards=[10, 10, 10]))
    assert (game.status, game.fairness.source, game.result.net) == ("later", "later", -1)
    assert client.play(chart_policy(stand_from(17)), 100, review=True).score.games == 100
