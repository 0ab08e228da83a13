"""The warm interpreter: it imports the service once, and forks for each program that is asked for.

Its standard input is a listening socket. It ends with the test process that started it.
"""

import atexit
import gc
import json
import os
import runpy
import select
import signal
import socket
import sys
from contextlib import suppress

from tests.warm.warm_up import share_solutions, warm_up


def fork_for_each_connection():
    """Returns only in a child, with its connection."""
    listener, test_process = socket.socket(fileno=os.dup(0)), os.getppid()
    while os.getppid() == test_process:
        if select.select([listener], [], [], 0.5)[0]:
            connection, _ = listener.accept()
            if not os.fork():
                listener.close()
                return connection
            connection.close()
        with suppress(ChildProcessError):
            os.waitpid(-1, os.WNOHANG)
    sys.exit()


def fork_and_report(connection):
    """Returns only in the child. The parent sends the child's id, and then its exit status."""
    if pid := os.fork():
        with suppress(ConnectionError):
            connection.sendall(b"%d\n" % pid)
            connection.sendall(b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
        os._exit(0)
    connection.close()


def use_streams(descriptors):
    for standard, descriptor in enumerate(descriptors):
        os.dup2(descriptor, standard)
        os.close(descriptor)
    sys.stdin = sys.__stdin__ = os.fdopen(0, closefd=False)
    sys.stdout = sys.__stdout__ = os.fdopen(1, "w", buffering=1, closefd=False)
    sys.stderr = sys.__stderr__ = os.fdopen(2, "w", buffering=1, closefd=False)


def run_as_python(first, *rest):
    if first == "-m":
        sys.argv = [*rest]
        runpy.run_module(rest[0], run_name="__main__", alter_sys=True)
    else:
        sys.argv = [first, *rest]
        runpy.run_path(first, run_name="__main__")


def run_and_exit(arguments):
    """End after the program's own exit handlers. Freeing every object would take another 60 ms."""
    statuses = []  # empty if Python has an error to report
    atexit.register(exit_at_once, statuses)  # the first to be registered runs last
    try:
        run_as_python(*arguments)
        statuses.append(0)
    except SystemExit as leaving:
        statuses.append(leaving.code or 0)
        raise


def exit_at_once(statuses):
    if statuses and isinstance(statuses[0], int):
        sys.stdout.flush()
        sys.stderr.flush()
        os._exit(statuses[0])


def main():
    warm_up()
    gc.freeze()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it

    connection = fork_for_each_connection()
    _, descriptors, *_ = socket.recv_fds(connection, 1, 3)
    with connection.makefile() as request:
        arguments, env, cwd, cores = json.loads(request.readline())
    fork_and_report(connection)
    use_streams(descriptors)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    if cores:
        os.sched_setaffinity(0, cores)
    share_solutions()
    run_and_exit(arguments)


if __name__ == "__main__":
    main()
