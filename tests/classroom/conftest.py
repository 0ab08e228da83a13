from contextlib import closing

import pytest

from blackjack_service.classroom.lab.checker import check_program
from blackjack_service.classroom.processes import Launcher
from blackjack_service.classroom.submissions.submission import Submission


@pytest.fixture(scope="module")
def launcher():
    with closing(Launcher("program")) as launcher:
        yield launcher


@pytest.fixture
def check(launcher, tmp_path):
    """The report on a program with this source."""

    def run(source):
        path = tmp_path / "lab06.py"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        return check_program(Submission(path), launcher, seconds=30)

    return run
