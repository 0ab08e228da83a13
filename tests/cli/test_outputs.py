"""What `--csv` may replace, in each command that has it."""

import os
import resource
from pathlib import Path

import pytest

from blackjack_service.cli.reports import check
from tests.classroom.files import write

CHART = "hand,none\n" + "".join(f"hard {total},stand\n" for total in range(1, 22))
ARGUMENTS = {
    "check": ["check", "ana.py", "--unconfined"],  # so that it can show that it ran
    "rank": ["rank", "ben.csv", "--rule", "aces=low", "--games", 2, "--seed", 1],
    "odds": ["odds"],
}
HEADERS = {
    "check": ",".join(check.COLUMNS),
    "rank": "file,rank,regret,stderr,mean,mean_stderr,mistake,error",
    "odds": "hand,none",
}
each_command = pytest.mark.parametrize("command", ARGUMENTS)


@pytest.fixture
def run(blackjack, tmp_path, monkeypatch, live):
    monkeypatch.chdir(tmp_path)
    write("ana.py", f"open({str(tmp_path / 'ana.py.ran')!r}, 'w')")
    write("ben.csv", CHART)

    def run(command, file):
        server = ["--url", live.url] if command == "odds" else []
        return blackjack(*ARGUMENTS[command], *server, "--csv", file)

    return run


@each_command
def test_other_content_is_refused_before_any_work(run, command):
    header = HEADERS[command]
    blanks = "," * header.count(",")
    for content in (
        b"import random\n",
        b"student,mark\nAna,9\n",
        b"hand,none\nhard 16,H\n",  # a student's chart
        b"PK\3\4\0\xff",
        f"{header},mark\nana.py{blanks},9\n".encode(),
        f"{header},\nana.py{blanks},9\n".encode(),  # marks with no heading
        *(other.encode() for other in HEADERS.values() if other != header),
    ):
        write("kept", content)
        code, out, err = run(command, "kept")
        assert (code, out, Path("kept").read_bytes()) == (2, "", content)
        assert err.startswith("blackjack: will not replace kept: it is not a ")
    assert not Path("ana.py.ran").exists()


@each_command
def test_its_own_file_is_replaced_through_a_link_and_keeps_its_mode(run, command):
    write("own.csv", HEADERS[command])
    Path("own.csv").chmod(0o600)
    Path("link.csv").symlink_to("own.csv")
    assert run(command, "link.csv").code != 2
    assert Path("own.csv").read_text().startswith(HEADERS[command] + "\n")
    assert Path("own.csv").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "content",
    [
        b"",
        "\ufeffhand;none;;\r\nhard 4;hit;;\r\n;;;\r\n".encode(),
        '"hand"\t"none"\r\n'.encode("utf-16"),
        "hand,none\rhard 4 ±,hit\r".encode("cp1252"),
    ],
)
def test_an_empty_file_or_one_that_a_spreadsheet_saved_again_is_replaced(run, content):
    write("own.csv", content)
    assert run("odds", "own.csv").code == 0
    assert "hard 20,stand" in Path("own.csv").read_text()


@pytest.mark.parametrize(
    ("command", "file", "cause"),
    [("check", "cy.py", "named like a student's program"), ("rank", "ben.csv", "files to read")],
)
def test_a_students_empty_file_is_not_replaced(run, command, file, cause):
    write(file, "")
    code, _, err = run(command, file)
    assert (code, cause in err, Path(file).read_text()) == (2, True, "")


def test_a_pipe_is_written_without_being_read(run):
    os.mkfifo("pipe")
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK)) as pipe:
        assert run("odds", "pipe").code == 0
        assert pipe.readline() == "hand,none\n"


@pytest.mark.parametrize(("file", "start"), [("/dev/stdout", "rank  bot"), ("-", "file,rank")])
def test_standard_output(run, file, start):
    out = run("rank", file).out
    assert out.startswith(start)
    assert out.splitlines()[-2] == HEADERS["rank"]


def test_marks_that_are_added_during_the_run_are_kept(run, tmp_path):
    write("ana.py", f"print('Ana,9', file=open({str(tmp_path / 'marks.csv')!r}, 'w', 1))")
    assert (run("check", "marks.csv").code, Path("marks.csv").read_text()) == (2, "Ana,9\n")


def test_a_run_with_nothing_to_check_leaves_the_old_report(run):
    write("marks.csv", HEADERS["check"])
    Path("ana.py").unlink()
    assert (run("check", "marks.csv").code, Path("marks.csv").read_text()) == (2, HEADERS["check"])


def test_a_write_that_fails_leaves_the_old_file(run):
    write("own.csv", HEADERS["odds"])
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, limits[1]))
    try:
        code, _, err = run("odds", "own.csv")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (code, err) == (2, "blackjack: cannot write own.csv: File too large\n")
    assert sorted(map(str, Path().iterdir())) == ["ana.py", "ben.csv", "own.csv"]
    assert Path("own.csv").read_text() == HEADERS["odds"]
