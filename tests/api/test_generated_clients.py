"""Clients generated from the OpenAPI document, by the tools that docs/api.md names."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import environment

pytestmark = pytest.mark.installs

ROOT = Path(__file__).parents[2]

PYTHON_GAME = """
import sys
from blackjack_api_client import Client
from blackjack_api_client.api.games import choose_ace, create_game, hit, stand
from blackjack_api_client.api.odds import get_odds
from blackjack_api_client.models import AceChoice, AceChoiceValue, CardRank, NewGame
from blackjack_api_client.models import NewGamePreset, RuleOverrides, RuleOverridesSurrender

client = Client(sys.argv[1])
assert create_game.sync(client=client).rules.deal == "one_card"
assert get_odds.sync(client=client).exact
for changes, decks in (({"surrender": RuleOverridesSurrender.LATE}, 6), ({"decks": None}, None)):
    body = NewGame(preset=NewGamePreset.CASINO, rules=RuleOverrides(**changes))
    assert create_game.sync(client=client, body=body).rules.decks == decks
game = create_game.sync(client=client, body=NewGame(cards=["A", "K", 10, 9]))
assert hit.sync(game.id, client=client).code == "move_not_open"
choose_ace.sync(game.id, client=client, body=AceChoice(AceChoiceValue(11)))
hit.sync(game.id, client=client, if_match='"1"')
game = stand.sync(game.id, client=client)
assert [card.rank for card in game.hands[0].cards] == [CardRank.ACE, CardRank.KING]
print(game.result.net)
"""
OPENAPI_GENERATOR_GAME = """
import sys
from openapi_client import AceChoice, ApiClient, Configuration, GamesApi, NewGame, RuleOverrides

games = GamesApi(ApiClient(Configuration(host=sys.argv[1])))
game = games.create_game(new_game=NewGame.from_dict({"cards": ["A", "K", 10, 9]}))
games.choose_ace(game.id, ace_choice=AceChoice(value=11))
games.hit(game.id, if_match='"1"')
assert games.stand(game.id).result.net == 1

casino = games.list_presets()["casino"].to_dict()
assert casino["decks"] == 6
assert games.create_game(new_game=NewGame(preset="casino")).rules.to_dict() == casino
for changes in ({}, {"surrender": "late"}, {"decks": None}, {"decks": 2, "charlie": 5}):
    body = NewGame(preset="casino", rules=RuleOverrides(**changes))
    assert games.create_game(new_game=body).rules.to_dict() == casino | changes, changes
"""
TYPESCRIPT_USE = """
import type { components } from "./blackjack";
type Schemas = components["schemas"];
export const deal: Schemas["NewGame"] = {};
export const table: Schemas["NewTable"] = { rules: { decks: 2 } };
export const problem: Schemas["Problem"] = { title: "", status: 404, code: "", detail: "" };
// @ts-expect-error
export const wrong: Schemas["NewGame"] = { preset: "vegas" };
"""


def run_as_documented(tool, folder):
    (folder / "openapi").symlink_to(ROOT / "openapi")
    shell = re.search(r"```sh\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1]
    script = " && ".join(line for line in shell.splitlines() if tool in line)
    env = environment()
    env["PATH"] = f"{folder}/venv/bin:{env['PATH']}"
    run = subprocess.run(script, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


def test_a_game_through_a_generated_python_client(live, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    said = run_as_documented("openapi-python-client", tmp_path)
    assert not re.search("WARNING parsing|Unable to", said), said
    command = [tmp_path / "venv/bin/python", "-c", PYTHON_GAME, live.url]
    assert subprocess.check_output(command, cwd=tmp_path / "blackjack-api-client") == b"1\n"


def test_a_game_through_openapi_generators_python_client(live, need, tmp_path):
    need("java")
    programs, folder = tmp_path / "venv/bin", tmp_path / "client"
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    install = programs / "pip", "install", "--quiet"
    subprocess.run([*install, "openapi-generator-cli==7.*"], check=True)
    generate = programs / "openapi-generator-cli", "generate", "-g", "python", "-o", folder
    subprocess.run([*generate, "-i", ROOT / "openapi/openapi.json"], check=True)
    subprocess.run([*install, "--requirement", folder / "requirements.txt"], check=True)
    play = programs / "python", "-c", OPENAPI_GENERATOR_GAME, live.url
    subprocess.run(play, cwd=folder, check=True)


def test_generated_typescript_requires_only_what_is_required(need, tmp_path):
    npx = need("npx")
    run_as_documented("openapi-typescript", tmp_path)
    (tmp_path / "use.ts").write_text(TYPESCRIPT_USE)
    check = [npx, "--yes", "--package", "typescript@5", "tsc", "--strict", "--noEmit", "use.ts"]
    subprocess.run(check, cwd=tmp_path, check=True)
