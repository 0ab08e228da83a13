from contextlib import closing

import pytest

from blackjack_service.classroom.lab.checker import check_program
from blackjack_service.classroom.processes import Launcher
from blackjack_service.classroom.submissions.search import find_submissions


@pytest.fixture(scope="module")
def launcher():
    with closing(Launcher("program", private=None)) as launcher:
        yield launcher


@pytest.fixture
def check(launcher, tmp_path):
    """The report on a program with this source."""

    def run(source):
        path = tmp_path / "lab06.py"
        path.write_bytes(source if isinstance(source, bytes) else source.encode())
        [submission], _ = find_submissions([path])
        return check_program(submission, launcher, seconds=30)

    return run
