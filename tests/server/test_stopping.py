"""What a signal to stop does to the requests under way."""

import os
import signal
import socket
import sys
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx
import pytest
from httpx_sse import connect_sse

from benchmarks.memory import service_pids
from tests.processes import Process, free_port, wait_until
from tests.server.wire import HEALTH, connect, exchange, problem_code, read_reply
from tests.warm.interpreter import fork, server


@contextmanager
def events_after_the_first(service):
    with httpx.Client(base_url=service.url, timeout=30, verify=False) as http:
        table = http.post("/tables").headers["location"]
        with connect_sse(http, "GET", f"{table}/events") as stream:
            events = stream.iter_sse()
            assert next(events).event == "table"
            yield events


def test_sigterm_ends_streams_and_lets_a_request_under_way_finish():
    with (
        server() as service,
        connect(service.port) as slow,
        events_after_the_first(service) as events,
    ):
        slow.sendall(
            b"POST /games HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\nExpect: 100-continue\r\n\r\n"
        )
        assert b"100 Continue" in slow.recv(4096)
        service.process.terminate()
        assert list(events) == []  # a stream that was cut off would raise
        wait_until(lambda: "Shutting down" in service.log)
        slow.sendall(b"{}")
        assert slow.recv(4096).startswith(b"HTTP/1.1 201")
        assert service.process.wait(15) == 0
        assert '"error"' not in service.log


def test_ctrl_c_ends_streams_under_plain_uvicorn_too():
    port, app = free_port(), "blackjack_service.app:create_app"
    command = sys.executable, "-m", "uvicorn", "--factory", app, "--port", str(port)
    with (
        Process(*command, port=port, launch=fork) as service,
        events_after_the_first(service) as events,
    ):
        service.process.send_signal(signal.SIGINT)
        assert list(events) == []
        assert service.process.wait(15) == 0


def test_work_that_cannot_finish_in_time_gets_a_503_that_clients_retry(own_workers):
    requests = [
        ("/simulations", b'{"preset": "casino", "shoes": 10}'),  # running
        ("/odds", b'{"rules": {"decks": 3}}'),  # waiting behind it
        (
            "/advice",
            b'{"preset": "casino", "hand": [10, 5], "dealer": 9}',
        ),  # cancelled by the server itself
    ]
    with server(solver_processes=1) as service, ExitStack() as opened:
        service.post_alone("/odds", timeout=60).raise_for_status()
        warm_up = {"preset": "casino", "hand": [10, 6], "dealer": 10}
        service.post_alone("/advice", json=warm_up, timeout=60).raise_for_status()
        for solver in service_pids(service)[1:]:
            os.kill(solver, signal.SIGSTOP)  # the server kills it when it stops
        connections = [opened.enter_context(connect(service.port)) for _ in requests]
        for connection, (path, body) in zip(connections, requests, strict=True):
            head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Length: {len(body)}\r\n\r\n"
            connection.sendall(head.encode() + body)
            exchange(service.port, HEALTH + b"\r\n")  # so that the server has read it
        service.process.terminate()
        for connection in connections:
            reply, body = read_reply(connection)
            assert problem_code(reply, body) == (503, "server_busy")
            assert "stopping" in body["detail"]
            assert reply.headers["retry-after"]
        assert service.process.wait(15) == 0


def unsent_bytes(server_port, client_port):
    """What the kernel holds for one connection, on the server's side."""
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        _, local, remote, _, queues, *_ = line.split()
        if local.endswith(f":{server_port:04X}") and remote.endswith(f":{client_port:04X}"):
            return int(queues.partition(":")[0], 16)
    raise LookupError("the connection is closed")


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
@pytest.mark.parametrize("parser", ["h11", "httptools"])
def test_a_stream_that_nobody_reads_holds_little_and_does_not_delay_a_stop(parser):
    with (
        server("--http", parser) as service,
        httpx.Client(base_url=service.url, timeout=30, verify=False) as http,
        socket.socket() as unread,
    ):
        table = http.post("/tables").headers["location"]
        unread.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        unread.connect(("127.0.0.1", service.port))
        unread.sendall(f"GET {table}/events HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        for _ in range(6):
            http.post(f"{table}/players").raise_for_status()
        for _ in range(100):  # 200 events of about 2 KB
            player = http.post(f"{table}/players").headers["location"]
            http.delete(player).raise_for_status()

        assert 0 < unsent_bytes(service.port, unread.getsockname()[1]) < 100_000
        assert service.stop() == 0
        assert "timeout graceful shutdown exceeded" not in service.log
