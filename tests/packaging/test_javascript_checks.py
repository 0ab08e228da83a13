"""The JavaScript checks of `make lint`, on a copy of the pages with one new script."""

import shutil
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.installs

ROOT = Path(__file__).parents[2]
WEB = "service/blackjack_service/web"
SOUND = """
/** @import { GameState, NewGame } from "blackjack-api" */
import { call } from "../api.js";
import { write } from "../dom.js";

/** @param {NewGame} body */
export async function deal(body) {
  /** @type {GameState} */
  const game = await call("POST", "games", { body });
  write("status", game.status);
}
"""
FAULTS = """
import { call } from "../api.js";

/** @param {import("blackjack-api").GameState} game */
export const misspelt = (game) => game.stauts;
export const untyped = (game) => game.status;
export const unnamedReply = async () => (await call("POST", "games")).status;
const unused = 1;
"""


def test_a_new_script_is_checked_and_may_import_exempt_ones(need, tmp_path):
    npm = need("npm"), "--prefix", tmp_path / "lint"
    for folder in ("lint", "openapi", WEB):
        shutil.copytree(
            ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("node_modules")
        )
    subprocess.run([*npm, "ci", "--ignore-scripts", "--no-audit"], check=True)
    (tmp_path / WEB / "new").mkdir()

    def checks(script):
        (tmp_path / WEB / "new/script.js").write_text(script)
        for name in ("eslint", "types"):
            run = subprocess.run([*npm, "run", name], capture_output=True, text=True)
            yield run.returncode, run.stdout + run.stderr

    for code, said in checks(SOUND):
        assert code == 0, said

    (eslint_code, eslint_said), (types_code, types_said) = checks(FAULTS)
    assert (eslint_code, types_code) == (1, 1)
    assert "no-unused-vars" in eslint_said
    assert "Property 'stauts' does not exist" in types_said
    assert "Parameter 'game' implicitly has an 'any' type" in types_said
    assert "Object is of type 'unknown'" in types_said
