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
# It leaves its client open, as scripts do, and must still exit.
SCRIPT = """
import sys
import gymnasium
import blackjack_client.gym
from blackjack_client import Client

client = Client(sys.argv[1])
game = client.create_game(cards=[10, 10, 10])
print(client.advice(game).best, client.stand(game).result.net)
print(client.play(lambda situation: situation.moves[0], games=100).score.games)
with gymnasium.make("BlackjackService-v1", url=sys.argv[1], render_mode="rgb_array") as env:
    env.reset(seed=1)
    env.step(0)
    env.render()
"""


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


def assert_script_plays(python, url):
    command = python, "-I", "-c", SCRIPT, url
    run = subprocess.run(command, env=environment(), capture_output=True, text=True, timeout=120)
    assert (run.returncode, run.stdout, run.stderr) == (0, "hit -1\n100\n", "")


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


def test_the_lowest_versions_that_are_allowed(tmp_path):
    """Only wheels are taken, so a newer Python gets the lowest version that was built for it."""
    programs = tmp_path / "venv/bin"
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([programs / "pip", "install", "--quiet", "uv"], check=True)
    install = programs / "uv", "pip", "install", "--quiet", "--python", programs / "python"
    lowest = "--resolution", "lowest-direct", "--only-binary", ":all:"
    requirements = "-r", ROOT / "pyproject.toml"
    subprocess.run([*install, *lowest, *requirements, "--extra", "gym"], check=True)
    subprocess.run([*install, "--no-deps", ROOT], check=True)

    for parser in ("h11", "httptools"):
        port = free_port()
        serve = str(programs / "blackjack"), "serve", "--http", parser, "--port", str(port)
        with Process(*serve, port=port, env=environment()) as service:
            assert_serves(service)
            assert_script_plays(programs / "python", service.url)
            assert service.stop() == 0
    assert_script_plays(programs / "python", "local")

    # Last, since this extra needs a newer anyio than the rest does.
    subprocess.run([*install, "--only-binary", ":all:", "mcp==2.0.0"], check=True)
    player = programs / "python", ROOT / "examples/mcp_player.py", "--games", "5"
    assert subprocess.check_output(player, text=True, timeout=120).startswith("Net after 5 games")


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
    env["PORT"], env["BLACKJACK_PORT"] = str(port), "tcp://127.0.0.1:8000"
    with Process(
        *json.loads(declared["CMD"]), "--host", "127.0.0.1", port=port, env=env
    ) as service:
        probe = json.loads(declared["HEALTHCHECK"].partition("CMD")[2])
        probe[-1] = probe[-1].replace("/proc/1/", f"/proc/{service.process.pid}/")
        assert_serves(service)
        assert subprocess.run(probe, env=env).returncode == 0
        assert service.stop() == 0
