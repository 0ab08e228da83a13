import asyncio
import random
import socket
import ssl
import threading
from contextlib import contextmanager

import httpx
import pytest

from blackjack_client import (
    AsyncClient,
    Client,
    InvalidRequestError,
    ProblemError,
    UnreachableError,
)
from blackjack_client.addresses import is_this_machine
from blackjack_client.calls import Call
from tests.processes import free_port

ELSEWHERE = "http://blackjack.invalid"  # only ever named to a proxy of the test's own


@pytest.fixture
def pauses(monkeypatch):
    slept = []
    monkeypatch.setattr("time.sleep", slept.append)
    return slept


@pytest.fixture
def proxy_setting(monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    return monkeypatch.setenv


@contextmanager
def answering(*replies):
    """A port on which each thing that one caller says gets the next of these replies."""
    heard = []

    def serve():
        with listener.accept()[0] as caller:
            for reply in replies:
                heard.append(caller.recv(1 << 16))
                caller.sendall(reply)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=serve, daemon=True).start()
        yield listener.getsockname()[1], heard


def failing_with(fault, cause=None):
    def fail(_):
        raise fault from cause

    return Client(transport=httpx.MockTransport(fail))


NO_PRESETS = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\n{}"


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


@pytest.mark.parametrize(
    ("fault", "cause", "retries"),
    [
        (httpx.ConnectError(""), ConnectionRefusedError(), 5),
        (httpx.ConnectError(""), socket.gaierror(socket.EAI_AGAIN, ""), 5),
        (httpx.ConnectError(""), ssl.SSLEOFError(ssl.SSL_ERROR_EOF, ""), 5),
        (httpx.ReadTimeout(""), None, 5),
        (httpx.RemoteProtocolError(""), None, 5),
        (httpx.ConnectError(""), socket.gaierror(socket.EAI_NONAME, ""), 0),
        (httpx.ConnectError(""), ssl.SSLCertVerificationError(ssl.SSL_ERROR_SSL, ""), 0),
        (httpx.LocalProtocolError(""), None, 0),
        (httpx.ProxyError("407"), None, 0),
        (httpx.TooManyRedirects(""), None, 0),
    ],
)
def test_only_a_fault_that_may_pass_is_retried(pauses, fault, cause, retries):
    with pytest.raises(UnreachableError):
        failing_with(fault, cause).presets()
    assert len(pauses) == retries


def test_a_retry_leaves_a_seeded_bots_random_numbers_alone(pauses):
    state = random.getstate()
    with pytest.raises(UnreachableError):
        failing_with(httpx.ReadError("")).presets()
    assert (pauses, random.getstate()) == (sorted(pauses), state)


def test_https_to_a_plain_server_is_not_retried(pauses):
    with answering(NO_PRESETS) as (port, _), pytest.raises(UnreachableError, match="SSL"):
        Client(f"https://127.0.0.1:{port}").presets()
    assert pauses == []


def test_a_reply_that_cannot_be_unpacked_is_the_clients_own_error(pauses):
    not_gzip = NO_PRESETS.replace(b"OK", b"OK\r\nContent-Encoding: gzip")
    with answering(not_gzip) as (port, _), pytest.raises(UnreachableError, match="No reply"):
        Client(f"127.0.0.1:{port}").presets()
    assert pauses == []


@pytest.mark.parametrize(
    "url",
    ["ftp://localhost", "http://", "localhost:port", "localhost:99999", "[::1", "a..b", "\udcff"],
)
def test_an_address_that_cannot_work_is_refused_at_once(url):
    with pytest.raises(UnreachableError, match="must be like"):
        Client(url)


@pytest.mark.parametrize(
    "fields",
    [{"seed": "\udcff"}, {"preset": "\ud800"}, {"rules": {"\udcff": 1}}, {"cards": [object()]}],
)
def test_a_value_that_json_cannot_hold_is_named(client, fields):
    with pytest.raises(InvalidRequestError, match=f"^{next(iter(fields))}: "):
        client.create_game(**fields)


@pytest.mark.parametrize("scheme", ["http", "socks5", "socks"])
def test_this_machine_is_reached_past_any_proxy(live, proxy_setting, scheme):
    async def presets():
        async with AsyncClient(live.url, retries=0) as client:
            return await client.presets()

    proxy_setting("ALL_PROXY", f"{scheme}://127.0.0.1:{free_port()}")
    with Client(live.url, retries=0) as client:
        assert client.presets() == asyncio.run(presets()) != {}


def test_which_addresses_are_this_machine():
    here = [
        "localhost",
        "LocalHost.",
        "a.localhost",
        "127.1.2.3",
        "0.0.0.0",
        "[::1]",
        "[::ffff:127.0.0.1]",
    ]
    others = ["notlocalhost", "localhost.example", "192.0.2.1", "127.0.0.1.example"]
    assert [host for host in here + others if is_this_machine(httpx.URL(f"//{host}"))] == here


@pytest.mark.parametrize(
    ("scheme", "greetings"), [("http", []), ("socks5", [b"\5\0", b"\5\0\0\1" + bytes(6)])]
)
def test_another_machine_is_reached_through_the_proxy(proxy_setting, scheme, greetings):
    with answering(*greetings, NO_PRESETS) as (port, heard):
        proxy_setting("ALL_PROXY", f"{scheme}://127.0.0.1:{port}")
        with Client(ELSEWHERE) as client:
            assert client.presets() == {}
    assert b"Host: blackjack.invalid" in heard[-1]


def test_a_proxy_that_cannot_be_used_is_the_clients_own_error(proxy_setting):
    with answering(b"not SOCKS") as (port, _):
        proxy_setting("ALL_PROXY", f"socks5://127.0.0.1:{port}")
        with pytest.raises(UnreachableError, match="No reply"):
            Client(ELSEWHERE).presets()
        proxy_setting("ALL_PROXY", f"socks4://127.0.0.1:{port}")
        with pytest.raises(UnreachableError, match="proxy"):
            Client(ELSEWHERE)


@pytest.mark.parametrize("waits", [True, False])
def test_long_work_outlasts_a_full_queue(monkeypatch, waits):
    monkeypatch.setattr("blackjack_client.attempts._LONGEST_PAUSE", 0)
    busy = {"title": "Busy", "status": 503, "code": "server_busy", "detail": "Queue full."}
    replies = iter([*(httpx.Response(503, json=busy) for _ in range(20)), httpx.Response(200)])
    client = Client(transport=httpx.MockTransport(lambda _: next(replies)), retries=2)
    call = Call("POST", "/simulations", lambda _: True, wait_while_busy=waits)
    if waits:
        assert client.send(call)
    else:
        with pytest.raises(ProblemError, match="Queue full"):
            client.send(call)


def test_certificates_are_loaded_only_where_they_may_be_needed(monkeypatch, tmp_path):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "missing.pem"))
    Client("http://localhost").close()
    with pytest.raises(UnreachableError, match="certificate setting"):
        Client("https://localhost")
    with pytest.raises(UnreachableError, match="certificate setting"):
        Client("http://localhost", follow_redirects=True)
