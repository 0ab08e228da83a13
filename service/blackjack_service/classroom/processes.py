"""Running each student's file in a process and a temporary folder of its own, within limits."""

import json
import os
import signal
import site
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path
from threading import Event, Lock
from typing import Any, Literal, NamedTuple

from blackjack_service.classroom.submissions.submission import Submission

MEMORY_BYTES = 1 << 30
_POLL_SECONDS = 0.1
# A run normally stops itself at its time limit, and reports its line. If it fails to, the command
# gives up on it this much later.
_GRACE_SECONDS = 3


class Limits(NamedTuple):
    seconds: float
    output_bytes: int


class RunError(Exception):
    """A student's file crashed or broke a limit. The message is a sentence for the student."""

    def __init__(self, cause: str, message: str, line: int | None = None) -> None:
        super().__init__(f"Line {line}: {message}" if line else message)
        self.cause = cause


class Child:
    """The command's end of a student's process. `child.supervisor` is the other end."""

    def __init__(
        self,
        control: socket.socket,
        link: socket.socket,
        output: int,
        limits: Limits,
        cancelled: Event,
    ) -> None:
        self._control, self._link, self._output = control, link, output
        self._limits, self._cancelled = limits, cancelled
        self._received, self._output_read = b"", 0

    def start(self, argument: bytes = b"") -> None:
        """Run the file from its beginning, and hand the run these few bytes."""
        os.ftruncate(self._output, 0)
        os.lseek(self._output, 0, os.SEEK_SET)  # the process shares this position
        self._output_read = 0
        with suppress(ConnectionError):  # `receive` reports it
            self._control.sendall(bytes([len(argument)]) + argument)

    def receive(self) -> list[Any]:
        """The run's next message. The last one is `["exit"]`."""
        seconds = self._limits.seconds + _GRACE_SECONDS
        match message := self._next_message(seconds):
            case ["failure", str(cause), str(detail), line, hint]:
                self._next_message(seconds)  # its exit
                sentence = self._describe(cause, detail)
                raise RunError(cause, f"{sentence.rstrip('.')}. {hint}" if hint else sentence, line)
            case ["exit", code] if code < 0:
                raise RunError("signal", f"It was ended by a signal: {signal.strsignal(-code)}.")
            case ["exit", _]:
                return ["exit"]
        return message

    def reply(self, value: object) -> None:
        """Answer the last message. None ends the run."""
        self._link.settimeout(self._limits.seconds)
        with suppress(OSError):  # `receive` reports it
            self._link.sendall(json.dumps(value).encode() + b"\n")

    def new_output(self) -> str:
        size = os.fstat(self._output).st_size - self._output_read
        printed = os.pread(self._output, max(size, 0), self._output_read)
        self._output_read += len(printed)
        return printed.decode(errors="replace")

    def _next_message(self, seconds: float) -> list[Any]:
        deadline = time.monotonic() + seconds
        self._link.settimeout(_POLL_SECONDS)
        with suppress(ConnectionError, ValueError):
            while b"\n" not in self._received:
                if self._cancelled.is_set():
                    raise CancelledError
                if time.monotonic() > deadline:
                    raise RunError("lost", self._describe("time", ""))
                with suppress(TimeoutError):
                    if not (received := self._link.recv(1 << 16)):
                        raise ConnectionError
                    self._received += received
            line, _, self._received = self._received.partition(b"\n")
            if isinstance(message := json.loads(line.decode()), list):
                return message
        raise RunError("lost", "Its process ended unexpectedly.")

    def _describe(self, cause: str, detail: str) -> str:
        seconds, output_bytes = self._limits
        return {
            "time": f"It was still running after {seconds:g} s. Look for a loop that never ends.",
            "output": f"It wrote over {output_bytes:,} bytes. Look for a loop that never ends.",
            "memory": f"It needed over {MEMORY_BYTES >> 30} GiB of memory.",
            "syntax": f"Python cannot read the file: {detail}.",
            "exception": f"It crashed with {detail}",
            "exit": "It called exit().",
            "confined": f"It was stopped from {detail}.",
            "no file": f"It crashed with {detail}. Hand in any file that it reads together with "
            "it, in a folder or an archive of their own.",
        }.get(cause, detail)


class Launcher:
    """Starts students' processes, from any thread. `child.launcher` is the other end.

    `module` is the one in the package `child` that runs their files. Each is confined, and can
    read no folder that holds one of the `private` paths. With None, they are not confined.
    """

    def __init__(self, module: Literal["program", "bot"], private: list[Path] | None) -> None:
        self.cancelled = Event()  # setting it stops every run
        self._module = module
        self._private = None if private is None else [os.path.realpath(path) for path in private]
        self._lock, self._stack = Lock(), ExitStack()

    def close(self) -> None:
        self._stack.close()

    @contextmanager
    def launch(self, submission: Submission, limits: Limits) -> Iterator[Child]:
        """When the block ends, the submission's processes have ended and its folder is gone."""
        with ExitStack() as stack:
            folder = stack.enter_context(
                tempfile.TemporaryDirectory(prefix="blackjack-", ignore_cleanup_errors=True)
            )
            path = submission.unpack(Path(folder))
            output = stack.enter_context(tempfile.TemporaryFile()).fileno()
            control, far_control = map(stack.enter_context, socket.socketpair())
            link, far_link = map(stack.enter_context, socket.socketpair())
            seconds, output_bytes = limits
            settings = [folder, str(path), self._private, seconds, MEMORY_BYTES, output_bytes]
            control.sendall(json.dumps(settings).encode() + b"\n")
            with far_control, far_link:
                self._fork_supervisor([far_control.fileno(), far_link.fileno(), output])
            stack.callback(_end_supervisor, control, link)
            yield Child(control, link, output, limits, self.cancelled)

    def _fork_supervisor(self, descriptors: list[int]) -> None:
        with self._lock, suppress(ConnectionError):  # `Child.receive` reports it
            socket.send_fds(self._connection, [b"."], descriptors)
            self._connection.recv(1)  # macOS loses descriptors that are closed before they arrive

    @cached_property
    def _connection(self) -> socket.socket:
        """Starts the launcher process at first use, since charts alone do not need it."""
        near, far = socket.socketpair()
        module = f"{__package__}.child.{self._module}"
        with far:
            process = subprocess.Popen(
                [sys.executable, "-P", "-u", "-X", "utf8", "-m", module],
                stdin=far.fileno(),
                stdout=subprocess.DEVNULL,
                env=_environment(),
                # Ctrl-C then reaches only the command, which shuts this process down cleanly.
                start_new_session=True,
            )
        self._stack.callback(process.wait)
        return self._stack.enter_context(near)


def _end_supervisor(control: socket.socket, link: socket.socket) -> None:
    link.close()
    with suppress(OSError):  # it has ended already
        control.shutdown(socket.SHUT_WR)
        control.recv(1)  # the supervisor sends nothing, so this returns when it exits


def _environment() -> dict[str, str]:
    """Only what Python needs to start: the teacher's own variables may hold secrets."""
    inherited = ("PATH", "LD_LIBRARY_PATH", "PYTHONHOME")
    search_path = filter(None, os.environ.get("PYTHONPATH", "").split(os.pathsep))
    return {name: os.environ[name] for name in inherited if name in os.environ} | {
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in search_path),
        "PYTHONUSERBASE": site.getuserbase(),
        "PYTHONHASHSEED": "0",
        "TERM": "xterm",
        "OPENBLAS_NUM_THREADS": "1",  # each of NumPy's threads reserves memory
    }
