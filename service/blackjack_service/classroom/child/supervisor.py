"""Runs a student's file once for each request on standard input, each time in a forked process.

When standard input closes, because the command has finished or died, the run in progress is killed
with everything that it started. What every run needs is set up once, before the first fork.
"""

import json
import os
import resource
import select
import signal
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from blackjack_service.classroom.child.channel import Channel
from blackjack_service.classroom.child.confinement import readable_paths
from blackjack_service.classroom.child.landlock import Ruleset
from blackjack_service.classroom.child.loading import precompile

_POLL_SECONDS = 0.05

Run = Callable[[bytes], object]  # takes the argument of `Child.start`
Prepare = Callable[[Channel], Run]


def supervise(prepare: Prepare, link: int) -> None:
    with open(0, "rb", buffering=0, closefd=False) as requests:
        settings = json.loads(requests.readline())
    folder, path, private, seconds, memory_bytes, output_bytes = settings
    ruleset = None if private is None else Ruleset(folder, readable_paths(private))
    os.chdir(os.path.dirname(path))  # noqa: PTH120
    os.environ.update(HOME=folder, TMPDIR=folder)
    channel = Channel(link, path, seconds)
    _set_limits(channel, memory_bytes, output_bytes)
    precompile(path)
    run, no_input = prepare(channel), os.open(os.devnull, os.O_RDONLY)
    while length := os.read(0, 1):
        argument = os.read(0, length[0])
        ended, running = os.pipe()  # closes when the run's process ends
        if (pid := os.fork()) == 0:
            os.setpgid(0, 0)
            os.dup2(no_input, 0)
            _run_and_exit(run, argument, channel, ruleset)
        os.close(running)
        status = _wait(pid, ended)
        os.close(ended)
        channel.send("exit", os.waitstatus_to_exitcode(status))


def _wait(pid: int, ended: int) -> int:
    """Wait until the run ends or standard input closes. Then kill the run's process group."""
    with suppress(OSError):  # the run also sets its group, and either call may come first
        os.setpgid(pid, pid)
    finished, status = 0, 0
    while not finished and not select.select([0, ended], [], [], _POLL_SECONDS)[0]:
        # Poll too, since the run's own children may keep the pipe open.
        finished, status = os.waitpid(pid, os.WNOHANG)
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)
    return status if finished else os.waitpid(pid, 0)[1]


def _set_limits(channel: Channel, memory_bytes: int, output_bytes: int) -> None:
    for limit, value in (
        (resource.RLIMIT_DATA, memory_bytes),
        (resource.RLIMIT_FSIZE, output_bytes),  # the output goes to a file
        (resource.RLIMIT_CORE, 0),
    ):
        with suppress(ValueError):  # macOS refuses a memory limit
            resource.setrlimit(limit, (value, value))
    # Handlers that exit, since a bare `except:` in the student's loop would swallow an exception.
    signal.signal(signal.SIGALRM, lambda _, frame: channel.fail_at(frame, "time"))
    signal.signal(signal.SIGXFSZ, lambda _, frame: channel.fail_at(frame, "output"))


def _run_and_exit(run: Run, argument: bytes, channel: Channel, ruleset: Ruleset | None) -> NoReturn:
    try:
        if ruleset:  # here, so that the run cannot signal its supervisor either
            ruleset.enforce()
        channel.restart_timer()
        run(argument)
    except BaseException as error:
        channel.fail_with(error)
    finally:
        os._exit(0)
