"""Clients generated from the OpenAPI document, by the commands that docs/api.md gives."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes import environment

ROOT = Path(__file__).parents[2]

PYTHON_GAME = """
import sys
from blackjack_api_client import Client
from blackjack_api_client.api.games import choose_ace, create_game, hit, stand
from blackjack_api_client.api.odds import get_odds
from blackjack_api_client.models import AceChoice, AceChoiceValue, CardRank, NewGame

client = Client(sys.argv[1])
assert create_game.sync(client=client).rules.deal == "one_card"
assert get_odds.sync(client=client).exact
game = create_game.sync(client=client, body=NewGame(cards=["A", "K", 10, 9]))
assert hit.sync(game.id, client=client).code == "move_not_open"
choose_ace.sync(game.id, client=client, body=AceChoice(AceChoiceValue(11)))
hit.sync(game.id, client=client, if_match='"1"')
game = stand.sync(game.id, client=client)
assert [card.rank for card in game.hands[0].cards] == [CardRank.ACE, CardRank.KING]
print(game.result.net)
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


def generate(tool, folder):
    (folder / "openapi").symlink_to(ROOT / "openapi")
    command = re.search(rf"^(?:npx --yes )?{tool}[@ ].*", (ROOT / "docs/api.md").read_text(), re.M)[
        0
    ]
    env = environment()
    env["PATH"] = f"{Path(sys.executable).parent}:{env['PATH']}"
    run = subprocess.run(command, shell=True, cwd=folder, env=env, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout + run.stderr


def test_a_game_through_a_generated_python_client(live, tmp_path):
    said = generate("openapi-python-client", tmp_path)
    assert not re.search("WARNING parsing|Unable to", said), said
    command = [sys.executable, "-c", PYTHON_GAME, live.url]
    assert subprocess.check_output(command, cwd=tmp_path / "blackjack-api-client") == b"1\n"


@pytest.mark.installs
def test_generated_typescript_requires_only_what_is_required(need, tmp_path):
    npx = need("npx")
    generate("openapi-typescript", tmp_path)
    (tmp_path / "use.ts").write_text(TYPESCRIPT_USE)
    check = [npx, "--yes", "--package", "typescript@5", "tsc", "--strict", "--noEmit", "use.ts"]
    subprocess.run(check, cwd=tmp_path, check=True)
