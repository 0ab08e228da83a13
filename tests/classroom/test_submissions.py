"""No student is missing: which files get a row, in a folder and in an archive of it."""

import gzip
import io
import tarfile
import zipfile
from pathlib import Path

import pytest

from blackjack_service.classroom.submissions.search import find_submissions
from tests.classroom.files import tar, write, zip_

PROGRAM = "import random\n"
HANDED_IN = tar({"lab06.py": PROGRAM, "lab06.txt": "design", "lab06.scr": "runs"})
DOCX = zip_({"[Content_Types].xml": "<Types/>", "word/document.xml": "<w/>"})
CHART = "hard 16,H\nhard 17,S\n"
LITTER = {
    ".DS_Store": b"\0\0\0\1Bud1",
    "._ana.py": b"\0\5\x16\7",
    "__MACOSX/ana/._lab06.py": b"\0\5\x16\7",
    "Thumbs.db": b"\xd0\xcf",
}


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=["folder", "zip"])
def find(request):
    """Each row's problem, and each skipped file's reason, for a class with these files."""

    def run(files, **options):
        if request.param == "zip":
            write("class", zip_(files | LITTER))
        else:
            for name, content in (files | LITTER).items():
                write(f"class/{name}", content)
        rows, skipped = find_submissions([Path("class")], **options)
        return (
            {str(row.path.relative_to("class")): row.problem for row in rows},
            {str(each.path.relative_to("class")): each.reason for each in skipped},
        )

    return run


def only_row(name, content):
    write(name, content)
    [row], skipped = find_submissions([Path(name)])
    assert row.path == Path(name)
    return row, [each.path.name for each in skipped]


def encrypted():
    content = bytearray(zip_({"lab06.py": PROGRAM}))
    content[content.rindex(b"PK\1\2") + 8] |= 1
    return bytes(content)


def test_a_canvas_download(find):
    usable = {
        "ana_101_9001_lab06.tar.gz": HANDED_IN,
        "ben_LATE_102_9002_lab06.tar-1.gz": HANDED_IN,
        "cy_103_9003_lab06-1.py": PROGRAM,
        "di_104_9004_LAB06.PY": PROGRAM,
        "ed_105_9005_lab06.zip": zip_({"Lab 6/lab06.tar.gz": HANDED_IN}),
        "flo_106_9006_lab06": HANDED_IN,
        "gus_107_9007_lab06.py.gz": gzip.compress(PROGRAM.encode()),
        "hal_108_9008_lab06.tar.gz": gzip.compress(HANDED_IN),
        "ivy_109_9009_lab06.py": HANDED_IN,
        "jo_110_9010_lab06.tar.xz": tar({"lab06.py": PROGRAM}, "xz"),
        "kim2_111_9011_lab06.zip": zip_({"game.py": "import cards", "cards.py": PROGRAM}),
    }
    rows, skipped = find(
        usable
        | {"cy_103_9020_lab06.txt": "design", "cy_103_9021_report.pdf": "%PDF-1.7"}
        | {"lee_112_9012_lab06.txt": "design"}
    )
    assert rows.pop("lee_112_9012_lab06.txt") == "It is text, not a Python file (.py)."
    assert rows == dict.fromkeys(usable)
    assert skipped["cy_103_9021_report.pdf"] == "it goes with class/cy_103_9003_lab06-1.py"
    assert "kim2_111_9011_lab06.zip/cards.py" in skipped


def test_a_file_that_cannot_be_used_gets_a_row_that_says_what_it_is(find):
    attempts = {
        "a.rar": (b"Rar!\x1a\7\1\0", "RAR archive"),
        "b.zip": (b"7z\xbc\xaf\x27\x1c", "7-Zip archive"),
        "c.DOCX": (DOCX, "Word document"),
        "d.ipynb": ('{"cells": []}', "Jupyter notebook"),
        "e.py": ("%PDF-1.7", "a PDF"),
        "f.py": ("", "empty"),
        "g.tar.gz": ("", "empty"),
        "h.tar.gz": (HANDED_IN[:60], "damaged"),
        "i.zip": (encrypted(), "password"),
        "j.py.txt": (PROGRAM, "does not end in .py"),
        "k.py": ("{\\rtf1 import random}", "rich text"),
        "l.tar.gz": (tar({"lab06.txt": "design", "lab06.scr": "runs"}), "lab06.scr, lab06.txt"),
        "m.zip": (zip_({"lab06.docx": DOCX}), "only lab06.docx. It is a Word document"),
        "n.c": ("int main() {}", "not a Python file"),
        "o_lab06.txt": ("design", "not a Python file"),
        "p.zip": (zip_({}), "holds no program"),
    }
    files = {name: content for name, (content, _) in attempts.items()}
    rows, _ = find(files | {"q/lab06.txt": "design", "r/.DS_Store": "x"})
    assert rows.pop("q") == "The folder holds no program, only lab06.txt."
    assert rows.pop("r") == "The folder holds no program."
    assert rows.keys() == attempts.keys()
    assert [name for name, (_, words) in attempts.items() if words not in rows[name]] == []


@pytest.mark.parametrize(
    "files",
    [
        {"lab06.py": PROGRAM, "ben.tar.gz": HANDED_IN, "cy.zip": zip_({"game.py": PROGRAM})},
        {"week/lab06.py": PROGRAM, "week/ben.py": PROGRAM, "week/lab06.tar-1.gz": HANDED_IN},
        {"ana/lab06.py": PROGRAM, "ben/lab/6/LAB06.PY": PROGRAM, "cy/venv/lab06.py": PROGRAM},
        {"ana/lab06.py": PROGRAM, "ben/game.py": PROGRAM},
        {"ana/lab06.py": PROGRAM, "ana/lab06-1.py": PROGRAM, "ben/lab06.py": PROGRAM},
        {"lab06.py": "import ben", "ben.py": PROGRAM, "cy/lab06.py": PROGRAM},
        {"a/lab06.py": PROGRAM, "a/random.py": PROGRAM, "b/lab06.py": PROGRAM},
        {"ana_101_9001_lab06.py": PROGRAM},
    ],
    ids=lambda files: " ".join(files),
)
def test_every_program_gets_a_row(find, files):
    assert find(files) == (dict.fromkeys(files), {})


def test_what_supports_a_students_program_is_listed_in_place_of_a_row(find):
    rows, skipped = find(
        {
            "ana/lab06.py": "from cards import draw\nimport art.banner",
            "ana/cards.py": "import ranks",
            "ana/ranks.py": PROGRAM,
            "ana/art/banner.py": PROGRAM,
            "ana/report.pdf": "%PDF-1.7",
            "ana/venv/lib/site-packages/pip.py": PROGRAM,
            "ben.py": PROGRAM,
            "ben.txt": "design",
            "marks.csv": "name,mark",
        }
    )
    assert list(rows) == ["ana/lab06.py", "ben.py"]
    assert skipped == {
        **dict.fromkeys(
            ("ana/cards.py", "ana/ranks.py", "ana/art/banner.py"), "class/ana/lab06.py imports it"
        ),
        "ana/report.pdf": "it goes with class/ana/lab06.py",
        "ben.txt": "it goes with class/ben.py",
        "marks.csv": "it is a file of another kind",
    }


def test_charts_get_rows_as_bots_but_a_bots_data_file_does_not(find):
    charts = {"ben.CSV": CHART, "cy_103_9003_chart-1.txt": CHART, "di/chart.md": CHART}
    rows, skipped = find(
        charts
        | {"ana.zip": zip_({"bot.py": "open('table.csv')", "table.csv": "1,2"})}
        | {"ed.zip": zip_({"chart.csv": CHART}), "flo.xlsx": DOCX, "README.md": "Bots"},
        takes_charts=True,
    )
    assert "a spreadsheet" in rows.pop("flo.xlsx")
    assert rows == dict.fromkeys([*charts, "ana.zip", "ed.zip"])
    assert skipped.keys() == {"ana.zip/table.csv", "README.md"}


def test_one_students_archive_is_one_row_and_its_other_programs_are_listed(tmp_path):
    files = {"lab/lab06.py": PROGRAM, "lab/draft.py": "x = 1", "lab/lab06.txt": "design"}
    row, skipped = only_row("ana.tar.gz", tar(files | {"lab/ben.docx": DOCX}))
    assert (row.unpack(tmp_path).read_text(), skipped) == (PROGRAM, ["ben.docx", "draft.py"])


def test_an_archive_that_cannot_be_read_is_not_taken_for_part_of_a_students_work(find):
    rows, _ = find({"week/lab06.py": PROGRAM, "week/ben.rar": b"Rar!\x1a\7\0"})
    assert list(rows) == ["week/ben.rar", "week/lab06.py"]


def test_a_tar_that_was_given_the_program_twice(tmp_path):
    packed = io.BytesIO(tar({"lab06.py": PROGRAM}, compression=""))
    link = tarfile.TarInfo("lab06.py")
    link.type, link.linkname = tarfile.LNKTYPE, "lab06.py"
    with tarfile.open(fileobj=packed, mode="a") as archive:
        archive.addfile(link)
    row, _ = only_row("ana.tar", packed.getvalue())
    assert row.unpack(tmp_path).read_text() == PROGRAM


def test_a_canvas_archive_with_no_clear_program_names_those_that_it_holds():
    row, _ = only_row("ana_101_9001_lab.zip", zip_({"a.py": PROGRAM, "b.py": PROGRAM}))
    assert "several programs, and no single lab06.py: a.py, b.py." in row.problem


def test_a_date_in_an_archives_name_does_not_make_it_one_students():
    write("class_2025_10_06.zip", zip_({"ana/lab06.py": PROGRAM, "ben/a/lab06.py": PROGRAM}))
    assert len(find_submissions([Path("class_2025_10_06.zip")]).submissions) == 2


def test_a_link_to_a_folder_gets_a_row_and_is_not_followed():
    write("class/ana.py", PROGRAM)
    Path("class/ben").symlink_to("..")
    _, link = find_submissions([Path("class")]).submissions
    assert link.problem.startswith("It is a link to a folder.")


def test_archives_in_archives_are_limited_in_depth_and_in_their_sum():
    nested = HANDED_IN
    for _ in range(5):
        nested = zip_({"in.zip": nested})
    write("deep.zip", nested)
    large = zip_({"lab06.py": PROGRAM, "zeros": bytes(21 << 20)})
    write("many.zip", zip_({f"{n:02}.zip": large for n in range(11)}, zipfile.ZIP_STORED))
    deep, first, *_, last = find_submissions([Path("deep.zip"), Path("many.zip")]).submissions
    assert "inside 5 other archives" in deep.problem
    assert ["over 20 MiB" in first.problem, "over 200 MiB" in last.problem] == [True, True]
