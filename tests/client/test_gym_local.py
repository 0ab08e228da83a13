"""Both environments with `url="local"`, which needs no server."""

import multiprocessing
import pickle
import threading
from contextlib import closing

import gymnasium
import httpx
import numpy as np
import pytest

from blackjack_client import Client, InvalidRequestError
from tests.processes import wait_until

ENV = "blackjack_client.gym:BlackjackService-v1"


@pytest.fixture(autouse=True)
def no_service_is_left_running():
    before = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - before:
        thread.join(20)
        assert not thread.is_alive(), thread.name


def test_the_single_environment_plays_and_so_does_its_copy():
    with gymnasium.make(ENV, url="local") as env:
        assert env.reset(options={"cards": [10, 6, 9, 10, 10]})[0] == (19, 6, 0)
        with pickle.loads(pickle.dumps(env)) as copy:
            assert copy.step(0)[1:3] == (1, True)
        assert env.step(1)[1:3] == (-1, True)


def test_the_vector_deals_what_a_server_deals(live):
    def first_step(url):
        options = {"preset": "casino", "penetration": 0.5, "url": url}
        with closing(gymnasium.make_vec(ENV, 64, **options)) as envs:
            observations, _ = envs.reset(seed=1)
            return np.array([*observations, envs.step(np.zeros(64, int))[1]])

    assert np.array_equal(first_step("local"), first_step(live.url))


@pytest.mark.parametrize("options", [{"rules": {"decks": 99}}, {"penetration": 0.5}])
def test_wrong_arguments_are_refused(options):
    with pytest.raises(InvalidRequestError, match="decks"):
        gymnasium.make_vec(ENV, url="local", **options)


def test_a_vector_that_is_dropped_ends_its_service(without_collector):
    before = set(threading.enumerate())
    envs = gymnasium.make_vec(ENV, url="local")
    envs.reset(seed=1)
    envs.step([0])
    del envs
    wait_until(lambda: set(threading.enumerate()) <= before)


def test_the_default_is_local_and_a_single_environment_sends_no_request(monkeypatch):
    monkeypatch.delenv("BLACKJACK_URL", raising=False)
    with closing(gymnasium.make_vec(ENV, 2, render_mode="rgb_array")) as envs:
        envs.reset(seed=1)
        assert [frame.shape for frame in envs.render()] == [(400, 480, 3)] * 2
    monkeypatch.delattr(httpx.Client, "send")
    with gymnasium.make(ENV) as env:
        env.reset(seed=1)
        assert env.step(0)[2]


def test_games_that_a_reset_abandons_take_no_room_on_a_server(http_with, monkeypatch):
    transport = httpx.MockTransport(http_with(max_games=2).send)
    monkeypatch.setattr("blackjack_client.gym.setup.Client", lambda _: Client(transport=transport))
    with gymnasium.make(ENV, url="http://test") as env:
        seen = [env.reset(options={"cards": [10, 6, 9]})[0] for _ in range(5)]
    assert seen == [(19, 6, 0)] * 5


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("where", ["local", "server"])
def test_a_forked_child_plays_like_a_copy_and_leaves_its_parents_games_alone(live, where):
    def child():
        assert env.step(0)[1:3] == (1, True)
        with pytest.raises(gymnasium.error.ResetNeeded):
            envs.step([0])
        envs.reset()
        assert envs.step([0])[2].all()
        env.close()
        envs.close()

    url = live.url if where == "server" else where
    with gymnasium.make(ENV, url=url) as env, closing(gymnasium.make_vec(ENV, url=url)) as envs:
        env.reset(options={"cards": [10, 6, 9, 10, 10]})
        envs.reset(seed=1)
        forked = multiprocessing.get_context("fork").Process(target=child, daemon=True)
        forked.start()
        forked.join(60)
        assert forked.exitcode == 0
        assert env.step(1)[1:3] == (-1, True)
        assert envs.step([0])[2].all()
