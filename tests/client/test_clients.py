import asyncio
import inspect
import json
import pickle
from types import MappingProxyType

import httpx
import numpy as np
import pytest

from blackjack_client import (
    AsyncClient,
    Client,
    InvalidRequestError,
    MoveNotOpenError,
    NotFoundError,
    StaleVersionError,
    calls,
    chart_policy,
)
from blackjack_schemas import PlayerState
from blackjack_schemas.odds import UP_CARDS
from tests.lossy_proxy import LossyProxy
from tests.odds.charts import stand_from


def test_both_clients_have_every_call():
    names = {name for name in vars(calls) if name in calls.__all__ and name.islower()}
    assert len(names) > 20
    for kind in (Client, AsyncClient):
        assert {name: getattr(kind, name).__name__ for name in names} == {n: n for n in names}


def test_every_method_shows_its_real_arguments():
    for kind in (Client, AsyncClient):
        for name, method in inspect.getmembers(kind, inspect.isfunction):
            if not name.startswith("_"):
                assert not {"args", "kwargs"} & set(inspect.signature(method).parameters), name
    with Client() as client:
        join = inspect.signature(client.join)
    assert list(join.parameters)[:2] == ["table", "name"]
    assert join.return_annotation is PlayerState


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
    for unknown in (game.id, "../presets", "..", "?", "\udcff"):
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


def test_the_async_client_plays_the_same_match(shared_transport, client):
    policy = chart_policy(stand_from(17))

    async def play():
        async with AsyncClient(transport=shared_transport) as other:
            return await other.play(policy, 1000, seed=1, seats=300, review=True)

    assert asyncio.run(play()) == client.play(policy, 1000, seed=1, review=True)


def test_a_policy_sees_the_count_in_a_match_of_shoes(client):
    def stand_on_16_from_0(situation):
        if situation.total == 16 and not situation.soft and "stand" in situation.moves:
            return "stand" if situation.count >= 0 else "hit"
        return by_chart(situation)

    by_chart, setup = (
        chart_policy(stand_from(17)),
        {"rules": {"decks": 1}, "count": "zen", "seed": 1},
    )
    plays = [{"row": "hard 16", "column": up, "from": 0, "moves": ["stand"]} for up in UP_CARDS]
    played = client.play(stand_on_16_from_0, preset="sutton-barto", shoes=300, **setup).score
    simulated = client.simulate(300, "sutton-barto", chart=stand_from(17), plays=plays, **setup)
    assert (played.shoes, played.by_count) == (300, simulated.by_count)
    with pytest.raises(InvalidRequestError, match="no review"):
        client.play(by_chart, preset="casino", shoes=10, review=True)


def test_odds_for_any_shoe(client):
    one_deck = {"preset": "sutton-barto", "rules": {"decks": 1}}
    full, no_fives = client.odds(**one_deck), client.odds(**one_deck, removed={5: 4})
    assert no_fives.ev > full.ev
    assert client.grade(no_fives.chart, **one_deck, removed=[5] * 4).ev == pytest.approx(
        no_fives.chart_ev
    )
    effects = client.effects(**one_deck, removed=[5] * 3, values=[5])
    assert effects.ev + effects.effects["5"] == pytest.approx(no_fives.ev)
    assert client.advise([10, 6], 10, "casino").ev["stand"] == pytest.approx(-0.5409544390)
    assert client.counts()["hi-lo"]["5"] == 1


def test_numpy_values_and_other_mappings_are_sent_as_plain_ones(client):
    rules = MappingProxyType({"decks": np.int64(2)})
    game = client.create_game(rules=rules, cards=np.array([7]), seed=np.int64(3))
    assert (game.rules.decks, game.hand.total) == (2, 7)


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
