"""`blackjack check`: its paths, its reports and its limits."""

import csv
import json
import os
import signal
import subprocess
import sys
import zipfile
from pathlib import Path
from threading import Thread

import pytest

from tests.classroom.files import tar, write, zip_
from tests.classroom.programs import EXAMPLE, changed
from tests.processes import BLACKJACK, wait_until

TWO_CARDS = changed(
    {"total = player_value(rank)": "print('Your first card is:', total := random.randint(1, 13))"}
)
# Fails on the first deal, which is quick, and shows that the file was run.
MARKED = "import random\nprint('was run')\n"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def temporary(tmp_path, monkeypatch):
    """Where the command makes its temporary folders."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    return folder


@pytest.fixture
def failures(blackjack):
    """Each file's first failure."""

    def run(*arguments):
        programs = json.loads(blackjack("check", "--json", *arguments).out)["programs"]
        return {program["file"]: program["failures"][0] for program in programs}

    return run


@pytest.mark.all_cores
def test_a_class_in_text_and_csv(blackjack):
    write("class/ana.py", EXAMPLE)
    write("class/ben.py", TWO_CARDS)
    write("class/marks.xlsx", "")
    code, out, err = blackjack("check", "class", "--csv", "marks.csv")
    assert code == 1
    assert out.splitlines()[1].startswith("pass    yes    class/ana.py  equal totals: all tie; ")
    assert out.endswith(
        "class/ben.py, dealt 4, 6\n"
        "  | **********************************\n"
        "  | ** Welcome to CS A131 BlackJack! **\n"
        "  | **********************************\n"
        "  | Your first card is: 4\n"
        "  | Your first card is: 6\n"
        "  | Do you want another card?\n"
        "  | Type y for Yes, n for No:\n"
        "  It deals a second card before it asks: the player starts with one card, and the dealer "
        "with none.\n\n"
        "class/ben.py, note: The rest of the handout was not checked.\n\n1 of 2 passed.\n"
    )
    assert "other kinds: class/marks.xlsx" in err
    rows = list(csv.reader(Path("marks.csv").read_text().splitlines()))
    assert [row[:3] for row in rows[1:]] == [
        ["class/ana.py", "True", "True"],
        ["class/ben.py", "False", "False"],
    ]


def test_the_handouts_archive_passes_with_a_module_and_a_file_beside_the_program(blackjack):
    program = f"import banner\nprint(open('notes.txt').read())\n{EXAMPLE}"
    files = {"lab06.py": program, "banner.py": "", "notes.txt": "mine", "._lab06.py": "junk"}
    write("lab06.tar.gz", tar({f"lab06/{name}": text for name, text in files.items()}))
    code, out, _ = blackjack("check", "lab06.tar.gz", "--json")
    [program] = json.loads(out)["programs"]
    assert (code, program["passed"], program["bonus"], program["failures"]) == (0, True, True, [])


def test_programs_are_run_wherever_they_are_found(blackjack):
    write("class/ana/lab06.py", f"import cards\n{MARKED}")
    write("class/ana/cards.py", "RANKS = 13")
    write("class/random.py", MARKED)  # which must not become anyone's `random`
    write("class/ben.ZIP", zip_({"Ben\\game.py": MARKED, "__MACOSX/game.py": ""}))
    write("class/cy.tar.gz", tar({"lab06.py": MARKED}, compression=""))
    write("class/late.zip", zip_({"di.py": MARKED, "ed.tgz": tar({"lab06.py": MARKED})}))
    _, out, err = blackjack("check", "class", "--json")
    programs, skipped = json.loads(out).values()
    found = {each["file"]: each["failures"][0]["transcript"] for each in programs}
    names = "ana/lab06.py ben.ZIP cy.tar.gz late.zip/di.py late.zip/ed.tgz random.py"
    assert found == {f"class/{name}": "was run" for name in names.split()}
    assert skipped == [{"file": "class/ana/cards.py", "reason": "class/ana/lab06.py imports it"}]
    assert "no row for class/ana/cards.py: class/ana/lab06.py imports it." in err


def test_a_bad_path_gets_one_line_and_the_other_rows_still_come(blackjack):
    Path("empty").mkdir()
    write("essay.docx", "An essay")
    write("broken.zip", "PK and then nothing")
    write("ana.py", MARKED)
    for pack, name in ((tar, "bomb.tar.gz"), (zip_, "bomb.zip")):
        write(name, pack({"lab06.py": MARKED, "zeros": bytes(21 << 20)}))
    write("none.tar.gz", tar({"notes.txt": ""}))
    expected = {
        "missing": "no such file",
        "empty": "holds no program",
        "essay.docx": "not a Python file",
        "broken.zip": "cannot be read as",
        "none.tar.gz": "holds no program, only notes.txt",
        "bomb.tar.gz": "over 20 MiB",
        "bomb.zip": "over 20 MiB",
        "ana.py": "breaks: each card",
    }
    code, out, _ = blackjack("check", *expected)
    assert code == 1
    for row, (name, words) in zip(out.splitlines()[1:], expected.items(), strict=False):
        assert name in row
        assert words in row


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.py"], "missing.py: There is no such file or folder."),
        (["x.py", "--csv", "no/marks.csv"], "cannot write no/marks.csv: No such file or directory"),
    ],
)
def test_with_nothing_to_do_it_is_bad_input(blackjack, arguments, message):
    assert blackjack("check", *arguments) == (2, "", f"blackjack: {message}\n")


def test_an_archive_writes_nothing_outside_its_folder(failures, tmp_path, temporary):
    files = {"lab06.py": MARKED, "../up.txt": "", "..": "", str(tmp_path / "absolute.txt"): ""}
    write("a.tar.gz", tar(files))
    write("b.zip", zip_(files))
    assert [f["transcript"] for f in failures("a.tar.gz", "b.zip").values()] == ["was run"] * 2
    assert {path.name for path in tmp_path.rglob("*")} == {"a.tar.gz", "b.zip", "temporary"}


def test_names_and_output_stay_text(blackjack):
    name = "=cmd[bold]\x1b[2J\n.py"
    write(name, r"print('\x1b]0;title\x07 \u202e [red]')")
    _, out, _ = blackjack("check", name, "--csv", "marks.csv")
    assert out.replace("\n", "").isprintable()
    assert r"| \x1b]0;title\x07 \u202e [red]" in out
    assert Path("marks.csv").read_text().splitlines()[1].startswith(r"'=cmd[bold]\x1b[2J\n.py,")


def test_a_program_that_breaks_a_limit_affects_only_its_own_row(failures):
    write("floods.py", "x = 1\nwhile True: print('again')")
    write("hoards.py", "x = 1\nx = bytearray(2 << 30)")
    write("aborts.py", "import os\nos.abort()")
    write("quits.py", "import os\nos._exit(3)")
    write("nags.py", "while True: input()")
    assert {file: failure["sentence"][:36] for file, failure in failures(".").items()} == {
        "floods.py": "Line 2: It wrote over 100,000 bytes.",
        "hoards.py": "Line 2: It needed over 1 GiB of memo",
        "aborts.py": "It was ended by a signal: Aborted.",
        "quits.py": "It ends without printing anything. I",
        "nags.py": "No answer that was tried got it to c",
    }


def test_a_hang_is_stopped_at_its_line(failures):
    write("hangs.py", "import time\nwhile True: time.sleep(1)")
    sentence = failures("hangs.py", "--timeout", 1)["hangs.py"]["sentence"]
    assert sentence.startswith("Line 2: It was still running after 1 s.")


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", pid], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")


@pytest.fixture
def run_ids(tmp_path, need):
    """Writes starts.py, which starts a process. Waits for it to run, and gives its processes.

    It must run unconfined, to write their ids.
    """
    need("ps")
    pids = tmp_path / "pids"
    write(
        "starts.py",
        "import os, subprocess\n"
        "sleeper = subprocess.Popen(['sleep', '100'])\n"
        "launcher = subprocess.getoutput(f'ps -o ppid= -p {os.getppid()}')\n"
        "pids = launcher, os.getppid(), os.getpid(), sleeper.pid\n"
        f"print(*pids, file=open({str(pids)!r}, 'w', 1))\n",
    )

    def read():
        wait_until(lambda: pids.exists() and pids.read_text().endswith("\n"))
        return pids.read_text().split()

    return read


def make_it_wait():
    write("starts.py", Path("starts.py").read_text() + "sleeper.wait()")


def test_nothing_outlives_the_command(blackjack, run_ids, temporary):
    assert blackjack("check", "starts.py", "--unconfined").code == 1
    assert list(temporary.iterdir()) == []
    wait_until(lambda: not any(map(is_running, run_ids())))


@pytest.mark.parametrize(
    ("command", "number"),
    [("check", signal.SIGINT), ("check", signal.SIGHUP), ("rank", signal.SIGTERM)],
)
@pytest.mark.all_cores
def test_a_signal_leaves_no_process_or_folder(blackjack, run_ids, temporary, command, number):
    make_it_wait()
    sender = Thread(target=lambda: run_ids() and os.kill(os.getpid(), number))
    previous = signal.signal(number, lambda *_: None)  # if the command misses it, pytest lives
    try:
        sender.start()
        code = blackjack(command, "starts.py", "--timeout", 20, "--unconfined").code
    finally:
        sender.join()
        signal.signal(number, previous)
    assert (code, list(temporary.iterdir())) == (128 + number, [])
    wait_until(lambda: not any(map(is_running, run_ids())))


def test_no_process_outlives_a_killed_command(run_ids, temporary):
    make_it_wait()
    command = [*BLACKJACK, "check", "starts.py", "--timeout", "100", "--unconfined"]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        run_ids()
        process.kill()
    wait_until(lambda: not any(map(is_running, run_ids())))


def test_a_python_without_lzma_and_bz2_refuses_only_their_archives():
    files = {"lab06.py": MARKED}
    for compression in ("gz", "xz", "bz2"):
        write(f"class/{compression}.tar", tar(files, compression))
    write("class/lzma.zip", zip_(files, zipfile.ZIP_LZMA))
    script = (
        "import sys\n"
        "sys.modules.update(_lzma=None, _bz2=None, lzma=None, bz2=None)\n"
        "from blackjack_service.cli.main import main, make_app\n"
        "make_app()  # imports every command\n"
        "main()"
    )
    command = [sys.executable, "-c", script, "check", "class", "--json", "--unconfined"]
    programs = json.loads(subprocess.run(command, stdout=subprocess.PIPE).stdout)["programs"]
    assert [program["failures"][0]["sentence"][:22] for program in programs] == [
        "This Python lacks bz2,",
        "It should start by dra",
        *["This Python lacks lzma"] * 2,
    ]
