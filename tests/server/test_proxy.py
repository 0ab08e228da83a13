"""deploy/nginx.conf in a real nginx, before two replicas on Redis.

Docker's DNS is replaced by a list of servers, so `resolve` is the one word that is not run.
"""

import json
import re
import resource
import socket
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
import yaml
from httpx_sse import connect_sse

from tests.processes import Process, RedisServer, free_port, wait_until
from tests.server.wire import HEALTH, connect, exchange, problem_code, read_reply
from tests.warm.interpreter import server

ROOT = Path(__file__).parents[2]
CONFIG = (ROOT / "deploy" / "nginx.conf").read_text()
COMPOSE = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"]


@pytest.fixture(scope="module")
def nginx_before(need, tmp_path_factory):
    def start(*replica_ports):
        port, file = free_port(), tmp_path_factory.mktemp("nginx") / "nginx.conf"
        temporary = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        config = CONFIG
        for deployed, here in {
            r"server blackjack:8000 resolve(.*)": "".join(
                rf"server 127.0.0.1:{replica}\1" for replica in replica_ports
            ),
            r"resolver .*": "".join(f"{kind}_temp_path {kind};" for kind in temporary),
            r"listen 8000": f"listen 127.0.0.1:{port}",
            r"worker_processes auto": "worker_processes 1; daemon off; pid pid; user root",
        }.items():
            config, found = re.subn(deployed, here, config)
            assert found == 1
        file.write_text(config)
        as_in_docker = need("prlimit"), "--nofile=1024:"
        nginx = need("nginx"), "-p", str(file.parent), "-c", str(file), "-e", "stderr"
        return Process(*as_in_docker, *nginx, port=port)

    return start


@pytest.fixture(scope="module")
def replicas(need):
    need("redis-server")
    with RedisServer() as redis:
        settings = {"store": redis.url, "trusted_proxies": "*"}
        parser = COMPOSE["blackjack"]["command"][-2:]
        assert parser == ["--http", "httptools"]
        # The other is on h11, so that each test covers both parsers.
        with server(*parser, **settings) as one, server(**settings) as other:
            yield one, other


@pytest.fixture(scope="module")
def proxy(nginx_before, replicas):
    with nginx_before(*(replica.port for replica in replicas)) as proxy:
        yield proxy


@contextmanager
def client_of(process):
    with httpx.Client(base_url=process.url, timeout=30, verify=False, trust_env=False) as http:
        yield http


def test_the_file_names_the_version_that_compose_must_give_it():
    needed = re.search(r"Needs nginx ([\d.]+)", CONFIG)[1]
    given = re.fullmatch(r"nginx:([\d.]+).*", COMPOSE["proxy"]["image"])[1]
    assert [*map(int, given.split("."))] >= [*map(int, needed.split("."))]
    assert f"worker_rlimit_nofile {COMPOSE['proxy']['ulimits']['nofile']};" in CONFIG


@pytest.mark.parametrize(
    "request_",
    [
        b"GET /ready HTTP/1.0\r\n\r\n",
        b"GET http://x/ready HTTP/1.1\r\nHost: x\r\n\r\n",
        b"POST /games HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: h2c\r\n"
        b"Content-Length: 2\r\n\r\n{}",
    ],
    ids=["no host", "absolute form", "upgrade"],
)
def test_unusual_requests_reach_each_replica_whole(proxy, replicas, request_):
    for _ in replicas:
        assert exchange(proxy.port, request_)[0].status in (200, 201)


def test_each_event_passes_at_once(proxy):
    with client_of(proxy) as http:
        table = http.post("/tables").headers["location"]
        with connect_sse(http, "GET", f"{table}/events") as stream:
            events = stream.iter_sse()
            for seated in range(4):
                assert len(next(events).json()["players"]) == seated
                http.post(f"{table}/players")


@pytest.mark.parametrize(
    ("request_", "refusal"),
    [
        (b"nonsense\r\n\r\n", (400, "malformed_request")),
        (b"TRACE / HTTP/1.1\r\nHost: x\r\n\r\n", (400, "malformed_request")),
        (b"GET /metrics.html HTTP/1.1\r\nHost: x\r\n\r\n", (404, "no_such_route")),
        (b"GET /problems/failed HTTP/1.1\r\nHost: x\r\n\r\n", (404, "no_such_route")),
        (HEALTH + b"Content-Length: 6000000\r\n\r\n", (413, "body_too_large")),
        (HEALTH + b"X: %s\r\n\r\n" % (b"a" * 9000), (431, "headers_too_large")),
        (b"GET /%s HTTP/1.1\r\nHost: x\r\n\r\n" % (b"a" * 9000), (431, "headers_too_large")),
    ],
    ids=lambda value: value[1] if isinstance(value, tuple) else "",
)
def test_its_own_refusals_are_problem_documents(proxy, request_, refusal):
    assert problem_code(*exchange(proxy.port, request_)) == refusal


def test_failures_are_problem_documents_and_are_logged_without_ids(nginx_before):
    move = b"POST /games/secret-id/hit HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n"
    with socket.socket() as no_replica:
        no_replica.bind(("127.0.0.1", 0))
        with nginx_before(no_replica.getsockname()[1]) as proxy:
            reply, body = exchange(proxy.port, move % 0)
            assert problem_code(reply, body) == (502, "no_replica")
            assert reply.headers["retry-after"] == "1"
            # With nowhere to buffer a body, nginx has an error of level `crit` to report.
            (Path(proxy.command[proxy.command.index("-p") + 1]) / "client_body").rmdir()
            failure = exchange(proxy.port, move % 30_000 + b" " * 30_000)
            assert problem_code(*failure) == (500, "internal_error")
            proxy.stop()
            assert "secret-id" not in proxy.log
            assert json.loads(proxy.log.splitlines()[-1])["message"] == "no replica answered"


def test_it_holds_more_connections_than_dockers_default_of_descriptors(proxy):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as held:
        *_, last = [held.enter_context(connect(proxy.port)) for _ in range(1100)]
        last.sendall(HEALTH + b"\r\n")
        assert read_reply(last)[0].status == 200


def test_restarting_one_replica_after_the_other_fails_no_request(proxy, replicas):
    statuses, done = Counter(), threading.Event()

    def deal(_):
        while not done.wait(0.01):
            reply, _ = exchange(proxy.port, b"POST /games HTTP/1.1\r\nHost: x\r\n\r\n")
            statuses.update([reply.status])

    def wait_for_more():
        enough = statuses.total() + 40
        wait_until(lambda: statuses.total() > enough)

    with ThreadPoolExecutor(3) as clients:
        dealing = clients.map(deal, range(3))
        try:
            wait_for_more()
            assert replicas[0].stop() == 0
            wait_for_more()
            replicas[0].start()
            assert replicas[1].stop() == 0
            wait_for_more()
        finally:
            done.set()
        list(dealing)
    assert set(statuses) == {201}
