"""An earlier release as a baseline, taken from this repository's history."""

import compileall
import io
import os
import subprocess
import tempfile
import zipfile
from functools import cache
from pathlib import Path

from tests.processes import environment

RELEASE_1_0 = "19c998a"
RELEASE_1_2 = "62a8126"

_SOURCE_FOLDERS = "service", "schemas", "client"


def release_environment(commit: str) -> dict[str, str]:
    """An environment in which Python imports that commit's packages."""
    folders = (str(Path(_checkout(commit).name, name)) for name in _SOURCE_FOLDERS)
    return environment() | {"PYTHONPATH": os.pathsep.join(folders)}


@cache
def _checkout(commit: str) -> tempfile.TemporaryDirectory[str]:
    command = ["git", "archive", "--format=zip", commit, *_SOURCE_FOLDERS]
    archive = subprocess.check_output(command, cwd=Path(__file__).parents[1])
    folder = tempfile.TemporaryDirectory()
    zipfile.ZipFile(io.BytesIO(archive)).extractall(folder.name)
    compileall.compile_dir(folder.name, quiet=1)
    return folder
