"""Asks the warm interpreter to run a program. It imports little, since it is a script too.

python forked.py SOCKET -m blackjack_service odds
"""

import json
import os
import select
import signal
import socket
import sys


class Forked:
    """As much of `subprocess.Popen` as the tests use. `arguments` are those after `python`."""

    def __init__(self, address, arguments, *, env=None, cwd=None, stdin=0, stdout=1, stderr=2):
        streams = [s if isinstance(s, int) else s.fileno() for s in (stdin, stdout, stderr)]
        cores = [*os.sched_getaffinity(0)] if hasattr(os, "sched_getaffinity") else []
        folder = str(cwd or os.path.realpath("."))
        request = [*map(str, arguments)], dict(env or os.environ), folder, cores
        with socket.socket(socket.AF_UNIX) as connection:
            connection.connect(address)
            socket.send_fds(connection, [b"."], streams)
            connection.sendall(json.dumps(request).encode() + b"\n")
            self._reports = connection.makefile("rb", buffering=0)
        self.pid, self.returncode = int(self._reports.readline()), None

    def poll(self, timeout=0):
        if self.returncode is None and select.select([self._reports], [], [], timeout)[0]:
            with self._reports:
                self.returncode = int(self._reports.readline())
        return self.returncode

    def wait(self, timeout=None):
        if self.poll(timeout) is None:
            raise TimeoutError(f"process {self.pid} is still running")
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            try:
                os.kill(self.pid, number)
            except ProcessLookupError:  # its exit status is on its way
                self.wait()

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


if __name__ == "__main__":
    sys.exit(Forked(sys.argv[1], sys.argv[2:]).wait())
