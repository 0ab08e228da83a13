"""Several real servers on one real Redis, and what happens when one of them fails."""

import itertools
import random
import re
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import pytest

from blackjack_client import Client, chart_policy
from tests.odds.charts import reckless
from tests.processes import RedisServer, wait_until
from tests.warm.interpreter import server

pytestmark = pytest.mark.all_cores

ACES = {"rules": {"aces": "low"}, "cards": ["A"] * 22}  # takes 21 hits to bust


@pytest.fixture(scope="module")
def redis(need):
    need("redis-server")
    with RedisServer("--appendonly", "yes", "--appendfsync", "always", password="hunter2") as redis:
        yield redis


@pytest.fixture(scope="module")
def started(redis):
    settings = {"store": redis.url, "access_log": True}
    with server(**settings) as one, server("--workers", "2", **settings) as other:
        wait_until(lambda: other.log.count("startup complete") == 2)
        yield one, other
        assert (other.stop(), other.log.count("shutdown complete")) == (0, 2)


@pytest.fixture
def replicas(started):
    """The second has two workers. The first may have been killed by an earlier test."""
    if started[0].process.poll() is not None:
        started[0].start()
    return started


class Alternating(httpx.HTTPTransport):
    """Stands in for a load balancer that has not noticed a failure."""

    def __init__(self, replicas):
        super().__init__(verify=False)  # plain HTTP: skip loading certificates
        self._ports = itertools.cycle(replica.port for replica in replicas)

    def handle_request(self, request):
        request.url = request.url.copy_with(port=next(self._ports))
        return super().handle_request(request)


def test_every_acknowledged_move_of_racing_clients_is_there_exactly_once(replicas):
    games = [replicas[0].post_alone("/games", json=ACES).headers["location"] for _ in range(6)]

    def race(seed):
        made, chance = [], random.Random(seed)
        balancer = Alternating(replicas[::-1] if seed % 2 else replicas)
        with httpx.Client(base_url=replicas[0].url, transport=balancer) as http:
            for game in games:
                state = http.get(game).json()
                while state["actions"]:
                    tag = {"If-Match": f'"{state["version"]}"'} if chance.random() < 0.5 else {}
                    reply = http.post(f"{game}/hit", headers=tag)
                    assert reply.status_code in (200, 409, 412)
                    if reply.is_success and "idempotent-replayed" not in reply.headers:
                        made.append((game, reply.json()["version"]))
                    state = (reply if reply.is_success else http.get(game)).json()
        return made

    with ThreadPoolExecutor(8) as clients:
        acknowledged = sorted(itertools.chain(*clients.map(race, range(8))))
    assert acknowledged == sorted(itertools.product(games, range(1, 22)))


def test_a_match_goes_from_replica_to_replica_unchanged(replicas, client):
    options = {
        "preset": "casino",
        "rules": {"decks": None},
        "seed": 1,
        "seats": 3000,
        "review": True,
    }
    with Client(replicas[0].url, transport=Alternating(replicas)) as shared:
        on_redis = shared.play(chart_policy(reckless()), 9000, **options)
    assert on_redis == client.play(chart_policy(reckless()), 9000, **options)


@pytest.mark.parametrize("failure", ["killed", "frozen"])
def test_without_redis_the_service_gives_503_and_then_resumes_with_every_move(
    replicas, redis, failure
):
    service = replicas[0]
    with httpx.Client(base_url=service.url, timeout=30, verify=False) as http:
        game = http.post("/games", json=ACES | {"seed": "a secret seed"}).headers["location"]
        acknowledged, logged_before = http.post(f"{game}/hit").json(), len(service.log)

        redis.kill() if failure == "killed" else redis.process.send_signal(signal.SIGSTOP)
        try:
            with ThreadPoolExecutor(40) as clients:  # more than there are connections
                post = partial(service.post_alone, timeout=30)
                refusals = list(clients.map(post, [f"{game}/hit"] * 40))
            assert {(r.status_code, r.headers["retry-after"]) for r in refusals} == {(503, "1")}
            assert (http.get("/ready").status_code, http.get("/health").status_code) == (503, 200)
        finally:
            redis.start() if failure == "killed" else redis.process.send_signal(signal.SIGCONT)

        wait_until(lambda: http.get("/ready").is_success)
        assert http.get(game).json() == acknowledged
        assert http.post(f"{game}/hit").json()["version"] == 2
        assert "store_unavailable" in service.log[logged_before:]
        assert not re.search(f"hunter2|a secret seed|{acknowledged['id']}", service.log)


def test_metrics_count_the_requests_of_every_worker(replicas):
    service = replicas[1]
    with ThreadPoolExecutor(8) as clients:
        replies = clients.map(service.post_alone, ["/games/none/stand"] * 100)
        assert {reply.status_code for reply in replies} == {404}

    def all_are_counted():
        line = (
            'blackjack_requests_total{method="POST",route="/games/{id}/stand",status="404"} 100.0'
        )
        return line in httpx.get(f"{service.url}/metrics", verify=False).text

    wait_until(all_are_counted)  # a request is counted just after its reply
    assert all(all_are_counted() for _ in range(8))


def test_after_kill_9_under_load_every_game_finishes_with_no_extra_card(replicas):
    under_way = threading.Semaphore(0)

    def play(_):
        with Client(replicas[0].url, transport=Alternating(replicas), retries=8) as client:
            game = client.create_game(**ACES)
            for hits in range(1, 15):
                game = client.hit(game)
                assert game.hand.total == hits + 1
                under_way.release()
            return client.get_game(client.stand(game)).history

    with ThreadPoolExecutor(16) as clients:
        histories = clients.map(play, range(16))
        for _ in range(80):
            assert under_way.acquire(timeout=30)
        replicas[0].kill()
        assert list(histories) == [["hit"] * 14 + ["stand"]] * 16
