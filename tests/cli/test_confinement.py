"""Students' code under `check` and `rank`. It is aimed only at what each test sets up."""

import json
import select
import socket
import subprocess
from pathlib import Path

import pytest

from blackjack_service.classroom.child import landlock
from tests.classroom.files import write, zip_
from tests.processes import CAN_CONFINE

pytestmark = pytest.mark.skipif(not CAN_CONFINE, reason="the kernel lacks Landlock")

POLICY = "def policy(s): return s.moves[-1]\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["check", "rank"])
def reasons(request, blackjack):
    """Why each of these files failed."""

    def run(sources, *arguments):
        for name, source in sources.items():
            write(f"class/{name}", source)
        rows = json.loads(blackjack(request.param, "class", "--json", *arguments).out)
        if request.param == "rank":
            return {Path(bot["file"]).name: bot["error"] for bot in rows["bots"]}
        return {Path(p["file"]).name: p["failures"][0]["sentence"] for p in rows["programs"]}

    return run


def test_it_can_neither_read_nor_change_a_file_outside_its_folder(reasons, tmp_path, monkeypatch):
    ben, new = str(tmp_path / "class/ben.py"), str(tmp_path / "class/new.txt")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))  # Python's own folders are otherwise readable
    attempts = {
        "reads.py": f"open({ben!r})",
        "lists.py": f"import os; os.listdir({str(tmp_path)!r})",
        "writes.py": f"open({new!r}, 'w')",
        "empties.py": f"import os; os.truncate({ben!r}, 0)",
        "deletes.py": f"import os; os.remove({ben!r})",
    }
    by_a_process = f"import subprocess; raise Exception(subprocess.call(['cp', {ben!r}, 'mine']))"
    found = reasons(attempts | {"ben.py": "# Ben's", "copies.py": by_a_process})
    for name in attempts:
        assert found[name].startswith(f"Line 1: It was stopped from using {tmp_path}"), name
    assert found["copies.py"].startswith("Line 1: It crashed with Exception: 1")
    assert (Path(ben).read_text(), Path(new).exists()) == ("# Ben's", False)


def test_it_can_neither_connect_nor_signal(reasons):
    with socket.create_server(("127.0.0.1", 0)) as ours, subprocess.Popen(["sleep", "60"]) as sleep:
        url = f"http://127.0.0.1:{ours.getsockname()[1]}"
        found = reasons(
            {
                "connects.py": f"import urllib.request; urllib.request.urlopen({url!r})",
                "signals.py": f"import os; os.kill({sleep.pid}, 15)",
            }
        )
        untouched = sleep.poll() is None and not select.select([ours], [], [], 0)[0]
        sleep.kill()
    assert untouched
    assert found["connects.py"].startswith("Line 1: It was stopped from using the network.")
    assert found["signals.py"].startswith("Line 1: It was stopped from signalling another process.")


def test_it_gets_its_own_files_and_none_of_its_classmates(reasons):
    lists = (
        "import glob; open('new', 'w'); raise Exception(*sorted(glob.glob('**', recursive=True)))"
    )
    write("marks.csv", "name,mark")
    write("class/cy/data/deck.txt", "cards")
    Path("class/cy/marks.txt").symlink_to("../../marks.csv")
    found = reasons(
        {
            "ana.py": f"import cards; {lists}",
            "cards.py": "x = 1",
            "ben.zip": zip_({"lab06.py": lists, "data/deck.txt": "cards"}),
            "cy/lab06.py": lists,
        }
    )
    assert found["ana.py"].endswith("('ana.py', 'cards.py', 'new')")
    for name in ("ben.zip", "lab06.py"):
        assert found[name].endswith("('data', 'data/deck.txt', 'lab06.py', 'new')")


def test_a_bot_can_use_numpy_and_the_client(blackjack):
    write("bot.py", f"import numpy.random, blackjack_client\n{POLICY}")
    [bot] = json.loads(blackjack("rank", "bot.py", "--games", 10, "--json").out)["bots"]
    assert bot["error"] is None


@pytest.mark.parametrize("command", ["check", "rank"])
def test_without_landlock_it_runs_only_when_told_to(blackjack, command, monkeypatch, tmp_path):
    monkeypatch.setattr(landlock, "is_available", lambda: False)
    write("ana.py", f"open({str(tmp_path / 'ran')!r}, 'w')")
    code, out, err = blackjack(command, "ana.py")
    assert (code, out, Path("ran").exists()) == (2, "", False)
    docs = (Path(__file__).parents[2] / "docs/checking.md").read_text().replace("\\\n    ", "")
    assert err.split("`")[1].removesuffix(f" {command} ...") in docs
    assert "--unconfined" in err
    blackjack(command, "ana.py", "--unconfined")
    assert Path("ran").exists()
