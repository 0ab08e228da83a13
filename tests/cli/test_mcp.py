"""`blackjack mcp`, through the official client."""

import asyncio
import json
import random
import signal
import statistics
import subprocess
import sys

import pytest
from mcp import Client
from mcp.server import MCPServer

from blackjack_service.rules.draws import game_seed
from tests.processes import environment


@pytest.fixture
def report(tmp_path):
    return tmp_path / "report.json"


@pytest.fixture
def host(blackjack, monkeypatch):
    """Runs the command in this process, with `model(client)` in place of standard input."""

    def run(model, *arguments):
        async def connect(server):
            async with Client(server) as client:
                results.append(await model(client))

        results = []
        monkeypatch.setattr(MCPServer, "run", lambda server: asyncio.run(connect(server)))
        assert blackjack("mcp", *arguments)[:2] == (0, "")
        return results[0]

    return run


def playing(choose):
    async def model(client):
        replies = [await client.call_tool("look")]
        while moves := replies[-1].structured_content["moves"]:
            replies.append(await client.call_tool("play", {"move": choose(moves)}))
        return replies

    return model


def stand(moves):
    return next(move for move in ("stand", "decline-insurance", "ace-11") if move in moves)


def settled(replies):
    return [game for reply in replies for game in reply.structured_content["settled"]]


@pytest.mark.parametrize("preset", ["lab", "casino"])
def test_standing_gets_the_nets_of_a_match_with_that_seed(host, client, preset):
    replies = host(playing(stand), "--preset", preset, "--seed", "7", "--games", 70)

    match = client.create_match(70, preset, seats=70, seed="7")
    nets = dict(zip(match.settled.game, match.settled.net, strict=True))
    while not match.finished:
        moves = [stand(match.situations[n].moves) for n in match.open.situation]
        match = client.step_match(match, moves)
        nets |= zip(match.settled.game, match.settled.net, strict=True)
    assert settled(replies) == [{"game": n + 1, "net": nets[n]} for n in range(70)]
    assert replies[-1].structured_content["net"] == sum(nets.values())


def test_the_report_adds_up_each_games_review(host, client, report):
    options = "--preset", "casino", "--rule", "decks=endless", "--seed", "s", "--games", 20
    replies = host(playing(stand), *options, "--report", report)

    regrets = []
    for number in range(20):
        game = client.create_game("casino", rules={"decks": None}, seed=game_seed("s", number))
        while not game.finished:
            game = client.move(game, stand(game.moves))
        regrets.append(client.review(game).regret)
    written = json.loads(report.read_text())
    assert [written[key] for key in ("games", "played", "finished", "seed")] == [20, 20, True, "s"]
    assert written["mean"] == pytest.approx(replies[-1].structured_content["net"] / 20)
    assert written["regret"] == pytest.approx(statistics.mean(regrets))
    assert written["stderr"] == pytest.approx(statistics.stdev(regrets) / 20**0.5)
    costs = [mistake["cost"] for mistake in written["mistakes"]]
    assert costs == sorted(costs, reverse=True)
    assert sum(costs) == pytest.approx(written["regret"])


def test_the_tools_and_replies_are_short_and_show_nothing_hidden(host):
    async def model(client):
        return (await client.list_tools()).tools, await playing(random.Random(1).choice)(client)

    tools, replies = host(model, "--preset", "casino", "--seed", "secret", "--games", 60)
    assert [tool.name for tool in tools] == ["look", "play"]
    assert len(json.dumps([(t.name, t.description, t.input_schema) for t in tools])) < 1500
    texts = [reply.content[0].text for reply in replies]
    assert sum(map(len, texts)) / 60 < 600
    assert "wins 3 for every 2" in texts[0]
    assert "secret" not in str(replies)
    assert {len(reply.structured_content["dealer"]) for reply in replies[:-1]} == {1}


def test_a_closed_move_changes_nothing_and_is_counted(host, report):
    async def model(client):
        before = await client.call_tool("look")
        for move in ("split", "", 11, None):
            refusal = await client.call_tool("play", {"move": move})
            assert refusal.is_error
            assert "hit, stand" in refusal.content[0].text
        assert await client.call_tool("look") == before
        assert not (await client.call_tool("play", {"move": " Stand "})).is_error
        return await client.call_tool("play", {"move": "stand"})

    too_late = host(model, "--rule", "aces=low", "--games", 1, "--report", report)
    assert "all the games have been played" in too_late.content[0].text
    assert json.loads(report.read_text())["illegal_moves"] == 5


def test_calls_that_arrive_together_apply_one_at_a_time(host):
    async def model(client):
        return await asyncio.gather(
            *(client.call_tool("play", {"move": "stand"}) for _ in range(9))
        )

    options = "--rule", "aces=low", "--seed", "1", "--games", 9
    together = sorted(settled(host(model, *options)), key=lambda game: game["game"])
    assert together == settled(host(playing(stand), *options))


def test_a_host_that_never_plays_leaves_the_last_report(host, report):
    host(playing(stand), "--games", 1, "--report", report)
    before = report.read_text()
    host(lambda client: client.list_tools(), "--report", report)
    assert report.read_text() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--preset vegas", "preset"),
        ("--rule peek=yes", "naturals"),
        ("--games 0", "--games"),
        ("--seed=", "seed"),
        ("--report missing/report.json", "cannot write"),
        ("--report .", "cannot write"),
        ("--report -", "needs a file"),
        ("--report settings.json", "will not replace"),
    ],
)
def test_bad_flags_fail_before_the_first_game(blackjack, monkeypatch, tmp_path, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "settings.json").write_text('{"games": 1}')
    run = blackjack("mcp", *arguments.split())
    assert run[:2] == (2, "")
    assert cause in run.err


def test_without_the_extra_one_line_says_how_to_install_it(blackjack, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    run = blackjack("mcp")
    assert (run.code, run.out, run.err.count("\n")) == (2, "", 1)
    assert 'pip install ".[mcp]"' in run.err


def test_a_host_that_kills_it_in_mid_run_leaves_a_whole_report(report):
    def call(method, **params):
        message = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
        print(json.dumps(message), file=server.stdin, flush=True)
        return json.loads(server.stdout.readline())["result"]

    command = sys.executable, "-m", "blackjack_service", "mcp", "--rule", "aces=low", "--games", "5"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, "--report", report], env=environment(), **pipes) as server:
        host = {"name": "test", "version": "1"}
        call("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=host)
        print('{"jsonrpc": "2.0", "method": "notifications/initialized"}', file=server.stdin)
        call("tools/call", name="play", arguments={"move": "stand"})
        server.send_signal(signal.SIGKILL)
        assert server.stdout.read() == ""
    written = json.loads(report.read_text())
    assert (written["played"], written["finished"], "seed" in written) == (1, False, False)
