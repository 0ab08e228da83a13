"""An earlier release as a baseline, taken from this repository's history."""

import compileall
import io
import os
import subprocess
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.processes import environment

_SOURCE_FOLDERS = "service", "schemas", "client"


@contextmanager
def release_environment(commit: str) -> Iterator[dict[str, str]]:
    """An environment in which Python imports that commit's packages."""
    command = ["git", "archive", "--format=zip", commit, *_SOURCE_FOLDERS]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)
        compileall.compile_dir(folder, quiet=1)
        path = os.pathsep.join(str(Path(folder, name)) for name in _SOURCE_FOLDERS)
        yield environment() | {"PYTHONPATH": path}
