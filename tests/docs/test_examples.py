"""The examples in the docs, run against a real server.

A `console` block is commands after `$ `, each followed by its output, in which `...` stands for
anything. A `python` block is a program, and a `text` block right after it is what it prints.
"""

import doctest
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from tests.processes import CAN_CONFINE, environment
from tests.warm.interpreter import output_of, path_with_blackjack

ROOT = Path(__file__).parents[2]
PAGES = {page.name: page.read_text() for page in (ROOT / "README.md", *ROOT.glob("docs/*.md"))}
END = "-- end of output --\n"


def blocks(pattern):
    found = [
        (name, block) for name in sorted(PAGES) for block in re.findall(pattern, PAGES[name], re.S)
    ]
    return pytest.mark.parametrize("block", [pytest.param(block, id=name) for name, block in found])


def assert_printed(actual, expected):
    assert doctest.OutputChecker().check_output(expected, actual, doctest.ELLIPSIS), actual


@blocks(r"```console\n(.*?)```")
def test_a_shell_session(block, live, need, tmp_path, tmp_path_factory):
    for program in ("bash", *set(re.findall(r"\b(?:curl|jq)\b", block))):
        need(program)
    if re.search("blackjack (check|rank)", block) and not CAN_CONFINE:
        pytest.skip("the kernel lacks Landlock")
    steps = [step.partition("\n")[::2] for step in re.split(r"^\$ ", block, flags=re.M)[1:]]
    script = ""
    for command, output in steps:
        typed = "".join(re.findall(r"^Type .*: (.*\n)", output, re.M))
        command = command.replace("localhost:8000", live.url)
        script += f"{{ {command}\n}} <<< {shlex.quote(typed)}\nprintf %s {shlex.quote(END)}\n"

    (tmp_path / "examples").symlink_to(ROOT / "examples")
    env = environment() | {"PATH": path_with_blackjack(tmp_path_factory.mktemp("bin"))}
    printed = subprocess.check_output(["bash", "-c", script], cwd=tmp_path, env=env, text=True)
    for actual, (_, expected) in zip(printed.split(END)[:-1], steps, strict=True):
        assert_printed(actual, expected)


@blocks(r"```python\n(.*?)```(?:\s*```text\n(.*?)```)?")
def test_a_program(block, live, tmp_path):
    program, expected = block
    (script := tmp_path / "example.py").write_text(program)
    assert_printed(output_of(script, env=environment(url=live.url)), expected)
