import io
import sys
from typing import NamedTuple

import pytest

from blackjack_service.cli.main import main


class Run(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def blackjack(monkeypatch, capsys):
    """Run the command in this process."""

    def run(*arguments, typed=b""):
        monkeypatch.setattr(sys, "argv", ["blackjack", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed), "utf-8"))
        with pytest.raises(SystemExit) as leaving:
            main()
        return Run(leaving.value.code, *capsys.readouterr())

    return run
