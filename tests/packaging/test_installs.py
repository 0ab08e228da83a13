"""Each way of installing serves a game, away from the checkout. `make test-installs` runs these."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.processes import Process, environment, free_port

pytestmark = pytest.mark.installs

ROOT = Path(__file__).parents[2]
PINNED = ("--quiet", "--constraint", ROOT / "requirements" / "runtime.txt")


def assert_serves(service):
    with httpx.Client(base_url=service.url, timeout=30) as http:
        game = http.post("/games", json={"cards": [10, 10, 10]}).headers["location"]
        assert http.get(f"{game}/advice").json()["best"] == "hit"
        assert http.post(f"{game}/stand").json()["result"]["net"] == -1
        for path in (
            "/",
            "/static/main.js",
            "/docs",
            "/swagger/swagger-ui-bundle.js",
            "/openapi.json",
        ):
            assert http.get(path).status_code == 200


def install_and_serve(folder, requirement):
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", *PINNED, requirement], check=True)
    port, command = free_port(), str(folder / "venv/bin/blackjack")
    with Process(command, "serve", "--port", str(port), port=port, env=environment()) as service:
        assert_serves(service)


def test_a_wheel(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", tmp_path, ROOT], check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    tops = {
        name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name
    }
    assert tops == {"blackjack_service", "blackjack_schemas", "blackjack_client"}
    install_and_serve(tmp_path, wheel)


def test_pip_from_git(tmp_path, need):
    need("git")
    install_and_serve(tmp_path, f"git+{ROOT.as_uri()}")


def test_the_dockerfiles_steps(tmp_path):
    """With no Docker engine: each stage is a folder, and this Python stands in for the image's."""
    lines = (ROOT / "Dockerfile").read_text().replace("\\\n", " ").splitlines()
    steps = [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]
    admitted = {line[1:] for line in (ROOT / ".dockerignore").read_text().split() if line[0] == "!"}
    image, build, port = tmp_path / "image", tmp_path / "build", free_port()
    env = environment() | {"PATH": f"{Path(sys.executable).parent}:{os.defpath}"}
    declared = {}

    for instruction, text in steps:
        arguments = declared[instruction] = text.replace("/opt/", f"{image}/opt/")
        if instruction == "WORKDIR":
            workdir = image / arguments.lstrip("/")
            workdir.mkdir(parents=True)
        elif instruction == "FROM" and image.exists():
            image.rename(build)
        elif instruction == "COPY" and arguments.startswith("--from=build"):
            _, source, target = arguments.split()
            shutil.copytree(source.replace(str(image), str(build)), target, symlinks=True)
        elif instruction == "COPY":
            *sources, target = arguments.split()
            assert set(sources) <= admitted
            (workdir / target).mkdir(exist_ok=True)
            for source in (ROOT / name for name in sources):
                if source.is_dir():
                    shutil.copytree(source, workdir / target, dirs_exist_ok=True)
                else:
                    shutil.copy(source, workdir / target)
        elif instruction == "RUN":
            subprocess.run(arguments, shell=True, cwd=workdir, env=env, check=True)
        elif instruction == "ENV":
            name, value = arguments.split("=")
            env[name] = value.replace("$PATH", os.defpath)
    shutil.rmtree(build)

    assert int(declared["USER"].split(":")[0]) != 0
    probe = json.loads(declared["HEALTHCHECK"].partition("CMD")[2].replace("8000", str(port)))
    on_loopback = ("--host", "127.0.0.1", "--port", str(port))
    with Process(*json.loads(declared["CMD"]), *on_loopback, port=port, env=env) as service:
        assert_serves(service)
        assert subprocess.run(probe, env=env).returncode == 0
        assert service.stop() == 0
    assert subprocess.run(probe, env=env, capture_output=True).returncode == 1
