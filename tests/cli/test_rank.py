"""`blackjack rank`."""

import csv
import json
import math
from pathlib import Path
from statistics import stdev

import pytest

from tests.classroom.files import write, zip_

ACES = (
    "def policy(s):\n"
    "    if 'ace-11' in s.moves: return 'ace-11' if s.total in (0, 7, 8, 9, 10) else 'ace-1'\n"
)
AT_RANDOM = "import random\ndef policy(s): return random.choice(s.moves)"


def standing_on(total):
    return f"{ACES}    return 'hit' if s.total < {total} else 'stand'\n"


def chart_standing_on(total):
    moves = {f"hard {t}": "hit" if t < total else "stand" for t in range(1, 22)}
    moves |= {f"ace on {t}": "ace-11" if t in (0, 7, 8, 9, 10) else "ace-1" for t in range(21)}
    return {row: {"none": [move]} for row, move in moves.items()}


@pytest.fixture
def rank(blackjack, tmp_path, monkeypatch):
    """Writes these files, ranks their folder, and returns the rows by file."""
    monkeypatch.chdir(tmp_path)

    def run(files, *arguments):
        for name, text in files.items():
            Path(name).write_text(text)
        code, out, _ = blackjack("rank", ".", "--json", "--seed", "1", *arguments)
        assert code == 0
        return {bot["file"]: bot for bot in json.loads(out)["bots"]}

    return run


def test_regret_agrees_with_grades_and_separates_what_scores_cannot(rank, client):
    files = {f"{total}.py": standing_on(total) for total in (14, 15, 17)}
    bots = rank(files | {"15.json": json.dumps(chart_standing_on(15))}, "--games", 20_000)
    ranks = {file: bot["rank"] for file, bot in bots.items()}
    assert list(ranks.items()) == [("15.json", 1), ("15.py", 1), ("14.py", 3), ("17.py", 4)]
    for total in (14, 15, 17):
        grade, bot = client.grade(chart_standing_on(total)), bots[f"{total}.py"]
        assert abs(bot["regret"] - (grade.best_ev - grade.ev)) <= 3 * bot["stderr"] + 1e-12
    assert abs(bots["14.py"]["mean"] - bots["15.py"]["mean"]) < bots["15.py"]["mean_stderr"]
    assert bots["14.py"]["mistake"].startswith("hard 14: stand, not hit")

    policy = {}
    exec(files["17.py"], policy)
    assert bots["17.py"]["mean"] == client.play(policy["policy"], 20_000, seed="1").score.mean


def test_bots_that_play_at_random_get_honest_errors_and_share_ranks(rank):
    bots = list(rank({f"{n}.py": AT_RANDOM for n in range(6)}, "--games", 3000).values())
    stated = math.sqrt(sum(bot["stderr"] ** 2 for bot in bots) / len(bots))
    assert stated / 3 < stdev(bot["regret"] for bot in bots) < stated * 2
    assert bots[0]["regret"] < bots[1]["regret"]
    assert bots[1]["rank"] == 1


def test_an_archive_of_a_class_gives_a_row_for_each_bot(rank):
    reads_data = "import json\nMOVE = json.load(open('move.json'))\ndef policy(s): return MOVE"
    ana = zip_({"bot.py": reads_data, "move.json": '"stand"'})
    write("class.zip", zip_({"ana.zip": ana, "ben.json": json.dumps(chart_standing_on(15))}))
    bots = rank({}, "--games", 100, "--rule", "aces=low")
    ranks = {file: bot["rank"] for file, bot in bots.items()}
    assert ranks == {"class.zip/ben.json": 1, "class.zip/ana.zip": 2}


@pytest.mark.parametrize("folder", ["", "ana/"])
def test_a_bots_data_loads_from_its_folder_and_gets_no_row(rank, folder):
    write(f"{folder}data/move.json", '"stand"')
    write(f"{folder}bot.py", "import json\npolicy = lambda s: json.load(open('data/move.json'))")
    bots = rank({"ben.py": standing_on(15)} if folder else {}, "-n", 10, "--rule", "aces=low")
    assert [bot["error"] for bot in bots.values()] == [None] * (2 if folder else 1)


def test_a_common_slip_gets_a_hint(rank):
    trials = "from blackjack_client import Client\nClient('local').play(lambda s: 'hit', 10)\n"
    slips = {
        "dealer.py": (
            "def policy(s): return 'hit' if s.dealer > 6 else 'stand'",
            "None in the lab",
        ),
        "asks.py": ("def policy(s): return input()", "cannot call input()"),
        "trials.py": (trials + standing_on(15), '__name__ == "__main__"'),
        "floods.py": ("while True: print('x' * 999_999)", '__name__ == "__main__"'),
        "data.py": ("open('q.json')", "in a folder or an archive of their own"),
    }
    bots = rank({name: source for name, (source, _) in slips.items()}, "--games", 10)
    assert [name for name, (_, hint) in slips.items() if hint not in bots[name]["error"]] == []


def test_a_comparison_with_the_up_card_that_is_never_true_gets_a_note(blackjack, tmp_path):
    write(tmp_path / "bot.py", "def policy(s): return s.moves[s.dealer == 10]")
    for preset, notes in (("lab", 1), ("sutton-barto", 0)):
        err = blackjack("rank", tmp_path / "bot.py", "-n", 2, "--preset", preset).err
        assert err.count("is None in the lab") == notes


def test_a_failed_bot_comes_last_with_its_reason_and_line(rank):
    expected = {
        "first.py": ("def policy(s):\n    pass\n    return 'hit'", "Line 3: ", "aces=low"),
        "crash.py": (f"{ACES}    return s.totl", "Line 3: ", "AttributeError"),
        "none.py": (f"{ACES}    s.total", "Line 3: ", "returned None"),
        "exits.py": (f"{ACES}    exit()", "Line 3: ", "exit()"),
        "no_policy.py": ("x = 1", "The file", "no function `policy(situation)`"),
        "gap.csv": ("hard 16,H\nhard 17,S\nhard 21,?", "", "chart"),
    }
    files = {name: source for name, (source, _, _) in expected.items()}
    bots = rank(files | {"works.py": standing_on(15)}, "--games", 500)
    assert next(iter(bots)) == "works.py"
    for name, (_, start, words) in expected.items():
        assert bots[name]["error"].startswith(start)
        assert words in bots[name]["error"]
        assert [bots[name][field] for field in ("rank", "regret", "stderr", "mean")] == [None] * 4


def test_a_hang_is_stopped_at_its_line(rank):
    bots = rank(
        {"hangs.py": f"{ACES}    __import__('time').sleep(60)"}, "--games", 10, "--timeout", 1
    )
    assert bots["hangs.py"]["error"].startswith("Line 3: It was still running after 1 s.")


def test_a_slow_bot_is_asked_in_every_game_however_long_it_has_kept_to_one_answer(rank):
    late_change = (
        "import itertools, time\n"
        "calls = itertools.count()\n"
        "def policy(s):\n"
        "    if (call := next(calls)) == 0:\n"
        "        time.sleep(2.1)\n"
        "    return s.moves[-1] if call < 900 else 'a late answer'\n"
    )
    assert "a late answer" in rank({"slow.py": late_change}, "--games", 1000)["slow.py"]["error"]


def test_a_bots_process_is_given_no_seed_and_none_of_the_teachers_variables(rank, monkeypatch):
    monkeypatch.setenv("GRADEBOOK_TOKEN", "the-secret")
    looks = (
        "import gc, os, sys\n"
        "def policy(s):\n"
        "    held = [r for o in gc.get_objects() for r in gc.get_referents(o)]\n"
        "    held += [*sys.orig_argv, *os.environ.values()]\n"
        "    raise Exception(sum(type(x) is str and 'terces-eht' in x[::-1] for x in held))\n"
    )
    bots = rank({"looks.py": looks}, "--seed", "the-secret", "--games", 10)
    assert bots["looks.py"]["error"] == "Line 5: It crashed with Exception: 0"


def test_other_rules_in_text_and_csv(blackjack, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("=first.py").write_text("def policy(s): return 'Hit' if s.total < 16 else 'STAND'")
    Path("marks.csv").write_text("file,rank,regret,stderr,mean,mean_stderr,mistake,error")
    arguments = (".", "missing.py", "--rule", "aces=low", "--games", 1000, "--csv", "marks.csv")
    code, out, _ = blackjack("rank", *arguments)
    _, first, missing, _, last = out.splitlines()
    assert (code, first.split()[:2]) == (0, ["1", "=first.py"])
    assert "hard 15: hit, not stand" in first
    assert missing.endswith("There is no such file or folder.")
    rows = list(csv.DictReader(Path("marks.csv").read_text().splitlines()))
    assert [(row["file"], row["rank"]) for row in rows] == [("'=first.py", "1"), ("missing.py", "")]
    seed = last.split("--seed ")[1].split()[0]
    assert blackjack("rank", *arguments, "--seed", seed).out == out


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--games", 1], "at least 2"),
        (["--preset", "poker"], "poker"),
        (["--rule", "decks=9"], "decks"),
        (["--rule", "surrender=late"], "needs `deal: standard`"),
        (["--seed", "x" * 257], "`seed`"),
        ([], "no such file"),
    ],
)
def test_bad_input(blackjack, arguments, words):
    code, out, err = blackjack("rank", "missing.py", *arguments)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert words in err
