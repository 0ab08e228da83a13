"""Real servers on free loopback ports, for tests and benchmarks."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self

import httpx
import redis

from blackjack_service.classroom.child import landlock

CAN_CONFINE = landlock.is_available()
BLACKJACK = (sys.executable, "-m", "blackjack_service")

Launch = Callable[..., subprocess.Popen[bytes]]


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def environment(**settings: object) -> dict[str, str]:
    """This process's environment, with no BLACKJACK_* setting but those given."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith("BLACKJACK_")}
    return inherited | {f"BLACKJACK_{k.upper()}": str(v) for k, v in settings.items()}


def as_in_a_terminal() -> None:
    """For `preexec_fn`: a background job inherits an ignored SIGINT."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


def wait_until(condition: Callable[[], object], seconds: float = 30) -> None:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {condition}")
        time.sleep(0.03)


class Process:
    def __init__(
        self,
        *command: str,
        port: int,
        env: dict[str, str] | None = None,
        launch: Launch = subprocess.Popen,
    ) -> None:
        self.command, self.port, self.env, self._launch = command, port, env, launch
        self.url = f"http://127.0.0.1:{port}"
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name) / "log"
        self.start()

    def start(self) -> None:
        """It runs in a folder of its own, which a restart keeps."""
        with self._log.open("ab") as log:
            self.process = self._launch(
                self.command, env=self.env, cwd=self._folder.name, stdout=log, stderr=log
            )
        try:
            wait_until(lambda: self.process.poll() is not None or self.answers(), 60)
        except TimeoutError:
            self.stop()
            raise
        if self.process.poll() is not None:
            raise RuntimeError(f"{self.command} did not start:\n{self.log}")

    def answers(self) -> bool:
        try:
            httpx.get(f"{self.url}/health", verify=False)  # plain HTTP: skip loading certificates
        except httpx.TransportError:
            return False
        return True

    def post_alone(self, path: str, *, timeout: float = 5, json: object = None) -> httpx.Response:
        """For threads: an httpcore pool that they share may close a connection in use."""
        return httpx.post(self.url + path, json=json, timeout=timeout, verify=False)

    @property
    def log(self) -> str:
        return self._log.read_text()

    @property
    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def stop(self) -> int:
        self.process.terminate()
        try:
            return self.process.wait(15)
        finally:
            self.kill()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()
        self._folder.cleanup()


def server(*arguments: str, **settings: object) -> Process:
    return launch_server(subprocess.Popen, arguments, settings)


def launch_server(
    launch: Launch, arguments: tuple[str, ...], settings: dict[str, object]
) -> Process:
    port = free_port()
    command = (*BLACKJACK, "serve", "--port", str(port), *arguments)
    return Process(*command, port=port, env=environment(**settings), launch=launch)


class RedisServer(Process):
    def __init__(self, *options: str, password: str | None = None) -> None:
        port = free_port()
        self.client = redis.Redis.from_url(f"redis://127.0.0.1:{port}", password=password)
        guard = ("--requirepass", password) if password else ()
        listen = ("--bind", "127.0.0.1", "--port", str(port))
        super().__init__("redis-server", *listen, "--save", "", *guard, *options, port=port)
        self.url = f"redis://{f':{password}@' if password else ''}127.0.0.1:{port}/0"

    def answers(self) -> bool:
        try:
            return bool(self.client.ping())
        except redis.ConnectionError:
            return False
