import os

import pytest


@pytest.fixture
def pipe(tmp_path):
    """A job that reads a named pipe is held until somebody writes to it."""
    os.mkfifo(tmp_path / "pipe")
    return tmp_path / "pipe"
