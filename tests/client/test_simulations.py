import asyncio
import json
import threading

import httpx
import pytest

from blackjack_client import AsyncClient, Client, InvalidRequestError, SimulationInterrupted
from tests.odds.charts import stand_from

OPTIONS = {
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


@pytest.fixture(autouse=True)
def small_ranges(monkeypatch):
    """A few hundred shoes are then split as tens of thousands are."""
    monkeypatch.setattr("blackjack_client.simulations._SMALLEST_RANGE", 20)
    monkeypatch.setattr("blackjack_client.simulations._LARGEST_RANGE", 250)


def test_however_it_is_split_the_figures_are_those_of_one_request(client):
    whole = client.create_simulation(301, first_shoe=5, **OPTIONS)
    for at_once in 1, 3, None:
        assert client.simulate(301, first_shoe=5, at_once=at_once, **OPTIONS) == whole


def test_the_rounds_walked_add_up_and_the_trip_is_that_of_the_total(client):
    options = OPTIONS | {"leave_below": -2, "walk": 3, "trip": {"rounds": 4000}}
    whole = client.create_simulation(301, luck_adjusted=True, **options)
    assert (whole.walked > 0, whole.adjusted.betting.trip.reaches_loss > 0) == (True, True)
    assert client.simulate(301, luck_adjusted=True, **options) == whole


def test_a_trip_is_judged_by_the_whole_run(client):
    options = OPTIONS | {"trip": {"rounds": 10**6}}
    rare = client.create_simulation(400, **options).by_count[-1].count
    options["ramp"] = {0: 0, rare: 10}
    progress = []
    result = client.simulate(400, at_once=20, on_progress=progress.append, **options)
    assert (progress[0].betting.trip, result.betting.trip is None) == (None, False)
    with pytest.raises(InvalidRequestError, match="`trip`: 1,000 rounds are too few"):
        client.simulate(400, **options | {"trip": {"rounds": 1000}})


def test_the_best_ramp_is_chosen_from_the_total(client):
    options = {"preset": "sutton-barto", "rules": {"decks": 1}, "hands": 2, "seed": 7}
    options |= {"spread": {"min": 1, "max": 200}, "risk": 0.1}
    whole = client.create_simulation(601, **options)
    progress = []
    assert client.simulate(601, on_progress=progress.append, **options) == whole
    assert progress[0].ramp != whole.ramp


def test_a_busy_server_slows_a_run_down_but_does_not_end_it(client, transport):
    def busy_at_first(request):
        if next(refusals, None) is None:
            return transport.handle_request(request)
        problem = {"type": "", "title": "", "status": 503, "code": "server_busy", "detail": ""}
        return httpx.Response(503, json=problem, headers={"Retry-After": "0"})

    refusals = iter(range(3))
    impatient = Client(transport=httpx.MockTransport(busy_at_first), retries=1)
    assert impatient.simulate(50, at_once=1, **OPTIONS) == client.create_simulation(50, **OPTIONS)


def test_the_async_client_gives_the_same(client, shared_transport):
    simulation = asyncio.run(AsyncClient(transport=shared_transport).simulate(70, **OPTIONS))
    assert simulation == client.create_simulation(70, **OPTIONS)


def test_the_ranges_adjoin_share_a_seed_and_are_under_way_together(client, transport):
    def meet(body):
        asked.append(body)
        together.wait(30)

    asked, together, progress = [], threading.Barrier(3), []
    unseeded = OPTIONS | {"seed": None}
    result = passing_on(transport, meet).simulate(
        90, at_once=3, on_progress=progress.append, **unseeded
    )
    assert sorted((body["first_shoe"], body["shoes"], body["seed"]) for body in asked) == [
        (first, 30, result.seed) for first in (1, 31, 61)
    ]
    assert [so_far.shoes for so_far in progress] == [30, 60, 90]
    assert client.simulate(10, **unseeded).seed != result.seed


def test_ctrl_c_keeps_an_unbroken_run_and_little_was_asked_ahead(client, transport):
    def ctrl_c(_):
        raise KeyboardInterrupt

    asked = []
    with pytest.raises(SimulationInterrupted) as stopped:
        passing_on(transport, asked.append).simulate(
            10**11, at_once=2, on_progress=ctrl_c, **OPTIONS
        )
    so_far = stopped.value.so_far
    assert so_far == client.create_simulation(so_far.shoes, **OPTIONS)
    assert len(asked) <= 2


def test_cancelling_the_async_client_cancels_its_requests():
    async def never_answer(_):
        waiting.append(asyncio.current_task())
        if len(waiting) == 3:
            running.cancel()
        await asyncio.Future()

    async def run():
        nonlocal running
        client = AsyncClient(transport=httpx.MockTransport(never_answer))
        running = asyncio.create_task(client.simulate(10**6, at_once=3))
        await asyncio.wait([running])
        return [task.cancelled() for task in waiting]

    waiting, running = [], None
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
        {"trip": {"rounds": 0}},
        {"trip": 4000},
    ],
)
def test_a_mistake_is_named(client, mistake):
    with pytest.raises(InvalidRequestError, match=next(iter(mistake))):
        client.simulate(**OPTIONS | mistake)
