"""Forks a supervisor for each student's file, so that Python starts only once for a whole class.

Standard input is a socket, on which the command sends each supervisor's file descriptors.
"""

import os
import socket
from contextlib import suppress
from typing import NoReturn

from blackjack_service.classroom.child.supervisor import Prepare, supervise


def serve(prepare: Prepare) -> NoReturn:
    command = socket.socket(fileno=0)
    with suppress(ConnectionError):
        while descriptors := socket.recv_fds(command, 1, 3)[1]:
            if os.fork() == 0:
                command.detach()
                _supervise_and_exit(prepare, *descriptors)
            for descriptor in descriptors:
                os.close(descriptor)
            command.send(b".")
            _reap(os.WNOHANG)
    _reap(0)
    os._exit(0)


def _supervise_and_exit(prepare: Prepare, control: int, link: int, output: int) -> NoReturn:
    try:
        for descriptor, standard in ((control, 0), (output, 1), (output, 2)):
            os.dup2(descriptor, standard)
        os.close(control)
        os.close(output)
        supervise(prepare, link)
    finally:
        os._exit(0)


def _reap(options: int) -> None:
    with suppress(ChildProcessError):
        while os.waitpid(-1, options)[0]:
            pass
