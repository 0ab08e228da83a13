import asyncio
import json
import threading

import httpx
import pytest

from blackjack_client import AsyncClient, Client, InvalidRequestError, SimulationInterrupted
from tests.odds.charts import stand_from

STUDY = {
    "preset": "sutton-barto",
    "rules": {"decks": 1, "blackjack_pays": "6:5"},  # tenths, which floats do not add exactly
    "chart": stand_from(17),
    "ramp": {0: 10, "+2": 40},
    "bankroll": 5000,
    "seed": 7,
}


def passing_on(transport, before):
    def relay(request):
        before(json.loads(request.content))
        return transport.handle_request(request)

    return Client(transport=httpx.MockTransport(relay))


@pytest.mark.parametrize("at_once", [1, 3, None])
def test_however_it_is_split_the_figures_are_those_of_one_request(client, at_once):
    whole = client.create_simulation(30_001, first_shoe=5, **STUDY)
    assert client.simulate(30_001, first_shoe=5, at_once=at_once, **STUDY) == whole


def test_the_async_client_gives_the_same(client, transport):
    relay = httpx.MockTransport(transport.handle_request)
    simulation = asyncio.run(AsyncClient(transport=relay).simulate(7000, **STUDY))
    assert simulation == client.create_simulation(7000, **STUDY)


def test_the_ranges_adjoin_share_a_seed_and_are_under_way_together(client, transport):
    def meet(body):
        asked.append(body)
        together.wait(30)

    asked, together, progress = [], threading.Barrier(3), []
    unseeded = STUDY | {"seed": None}
    result = passing_on(transport, meet).simulate(
        9000, at_once=3, on_progress=progress.append, **unseeded
    )
    assert sorted((body["first_shoe"], body["shoes"], body["seed"]) for body in asked) == [
        (first, 3000, result.seed) for first in (1, 3001, 6001)
    ]
    assert [so_far.shoes for so_far in progress] == [3000, 6000, 9000]
    assert client.simulate(10, **unseeded).seed != result.seed


def test_ctrl_c_keeps_an_unbroken_run_and_little_was_asked_ahead(client, transport):
    def ctrl_c(_):
        raise KeyboardInterrupt

    asked = []
    with pytest.raises(SimulationInterrupted) as stopped:
        passing_on(transport, asked.append).simulate(10**11, at_once=2, on_progress=ctrl_c, **STUDY)
    so_far = stopped.value.so_far
    assert so_far == client.create_simulation(so_far.shoes, **STUDY)
    assert len(asked) <= 2


def test_cancelling_the_async_client_cancels_its_requests():
    async def never_answer(_):
        waiting.append(asyncio.current_task())
        if len(waiting) == 3:
            study.cancel()
        await asyncio.Future()

    async def run():
        nonlocal study
        client = AsyncClient(transport=httpx.MockTransport(never_answer))
        study = asyncio.create_task(client.simulate(10**6, at_once=3))
        await asyncio.wait([study])
        return [task.cancelled() for task in waiting]

    waiting, study = [], None
    assert asyncio.run(run()) == [True] * 3


@pytest.mark.parametrize(
    "mistake",
    [
        {"shoes": 0},
        {"shoes": 1.5},
        {"at_once": 0},
        {"first_shoe": 0},
        {"ramp": {0: 0}},
        {"bankrol": 1},
    ],
)
def test_a_mistake_is_named(client, mistake):
    with pytest.raises(InvalidRequestError, match=next(iter(mistake))):
        client.simulate(**STUDY | mistake)
