"""The port that the server listens on, and that the container's health check asks."""

import sys

import pytest

from blackjack_service.cli.commands import serve as command
from blackjack_service.server import health_check
from tests.processes import Process, free_port

KUBERNETES = "tcp://127.0.0.1:8000"


@pytest.fixture
def serve(blackjack, monkeypatch):
    """Runs `blackjack serve` with these variables. It prints its port instead of listening."""
    monkeypatch.setattr(command, "run_server", lambda host, port, *_: print(port))
    monkeypatch.delenv("PORT", raising=False)

    def with_variables(variables, *arguments):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        return blackjack("serve", *arguments)

    return with_variables


@pytest.mark.parametrize(
    ("arguments", "variables", "port"),
    [
        ("", {}, 8000),
        ("", {"PORT": "9001"}, 9001),
        ("", {"PORT": "9001", "BLACKJACK_PORT": "9002"}, 9002),
        ("", {"PORT": "9001", "BLACKJACK_PORT": KUBERNETES}, 9001),
        ("", {"PORT": "", "BLACKJACK_PORT": KUBERNETES}, 8000),
        ("", {"PORT": " 9001\r", "BLACKJACK_PORT": ""}, 9001),
        ("", {"PORT": "unused", "BLACKJACK_PORT": "9002\r"}, 9002),
        ("--port 9003", {"PORT": "9001", "BLACKJACK_PORT": "9002"}, 9003),
        ("--port 0", {"PORT": "9001"}, 0),
    ],
)
def test_the_flag_comes_first_then_our_variable_then_the_platforms(
    serve, arguments, variables, port
):
    assert serve(variables, *arguments.split()) == (0, f"{port}\n", "")


@pytest.mark.parametrize(
    ("name", "value"), [("PORT", "http"), ("PORT", "-1"), ("BLACKJACK_PORT", "65536")]
)
def test_a_port_that_cannot_be_used_is_named(serve, name, value):
    says = f"blackjack: {name}: '{value}' is not a whole number from 0 to 65535\n"
    assert serve({name: value}) == (2, "", says)


@pytest.fixture
def check(tmp_path):
    """Runs the health check of a container whose command has these words."""

    def with_command(*words):
        (tmp_path / "cmdline").write_text("".join(f"{word}\0" for word in words))
        health_check.main(tmp_path / "cmdline")

    return with_command


def test_the_health_check_finds_the_servers_port(check, live, monkeypatch):
    monkeypatch.setenv("PORT", str(live.port))
    check("blackjack", "serve")
    check("sh", "-c", "blackjack serve --port $PORT")

    unused = free_port()
    monkeypatch.setenv("PORT", str(unused))
    check("blackjack", "serve", "--port", live.port)
    check("docker-init", "--", "blackjack", "serve", "--port", unused, f"--port={live.port}")
    check("sh", "-c", f"blackjack serve --port {live.port} --workers 2")
    with pytest.raises(SystemExit, match=f"No reply on port {unused}"):
        check("blackjack", "serve")


def test_the_health_check_fails_on_any_reply_but_200(check):
    port = free_port()
    files = sys.executable, "-m", "http.server", "--bind", "127.0.0.1", str(port)
    with Process(*files, port=port), pytest.raises(SystemExit, match="answered 404"):
        check("--port", port)
