"""Python programs in processes of their own, forked so that none spends a second on imports.

Start a plain subprocess to test what a program imports, or how its interpreter starts and ends.
"""

import atexit
import os
import shlex
import socket
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests import processes
from tests.warm.forked import Forked

FOLDER = Path(__file__).parent


@cache
def _address():
    """Starts the warm interpreter. Connections queue up until it is ready."""
    folder = tempfile.TemporaryDirectory(dir="/tmp")  # a socket's path must be short
    atexit.register(folder.cleanup)
    address = f"{folder.name}/socket"
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        parent = subprocess.Popen(
            [sys.executable, "-m", "tests.warm.parent"],
            cwd=FOLDER.parents[1],
            stdin=listener,
            env=processes.environment() | {"OPENBLAS_NUM_THREADS": "1"},
        )
    atexit.register(parent.wait)
    atexit.register(parent.terminate)
    return address


def fork(command, **options):
    """In place of `subprocess.Popen`, for `python -m module ...` or `python script ...`."""
    python, *arguments = command
    assert python == sys.executable
    return Forked(_address(), arguments, **options)


def output_of(script, *arguments, **options):
    """What the script prints. It must succeed."""
    with tempfile.TemporaryFile("w+") as output:
        assert fork([sys.executable, script, *arguments], stdout=output, **options).wait() == 0
        output.seek(0)
        return output.read()


def server(*arguments, **settings):
    return processes.launch_server(fork, arguments, settings)


def path_with_blackjack(folder):
    """A PATH on which `python` and `blackjack` are forked. It writes to the folder."""
    python = [sys.executable, "-IS", FOLDER / "forked.py", _address()]
    commands = {
        "python": python,
        "blackjack": [*python, Path(sys.executable).with_name("blackjack")],
    }
    for name, command in commands.items():
        (folder / name).write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"\n')
        (folder / name).chmod(0o755)
    return f"{folder}:{os.environ['PATH']}"
