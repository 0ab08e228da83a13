"""Solver processes and solutions that outlast an app, since the tests make hundreds of apps."""

import hashlib
import pickle
import tempfile
from contextlib import suppress
from pathlib import Path

from blackjack_service.workers.worker import Worker, WorkerLostError

# Names the folder of results, to a forked server or command. Each run has a new one.
FOLDER_VARIABLE = "SHARED_SOLVER_RESULTS"
# Not simulations: tests run one twice to see that its seed decides it.
REMEMBERED = "solve", "best_ev", "_solve"


class WorkerPool:
    def __init__(self, folder, new_worker=Worker):
        self.folder, self.new_worker, self.idle = Path(folder), new_worker, []

    def close(self):
        for worker in self.idle:
            worker.close()


class SharedWorker:
    """Takes the place of an app's `Worker`, and borrows one from the pool for each call."""

    def __init__(self, pool, niceness):
        self._pool, self._niceness = pool, niceness
        self._borrowed, self._closed = [], False

    def call(self, function, args):
        if function.__name__ not in REMEMBERED:
            return self._call_borrowed(function, args)
        call = f"{function.__module__}.{function.__name__}{args!r}"
        saved = self._pool.folder / hashlib.sha256(call.encode()).hexdigest()
        if not saved.exists():
            result = self._call_borrowed(function, args)
            with tempfile.NamedTemporaryFile(dir=saved.parent, delete=False) as partial:
                pickle.dump(result, partial)
            Path(partial.name).replace(saved)  # another process may be about to read it
        return pickle.loads(saved.read_bytes())

    def close(self):
        """Ends a call that is under way."""
        self._closed = True
        with suppress(IndexError):
            self._borrowed.pop().close()

    def _call_borrowed(self, function, args):
        if self._closed:
            raise WorkerLostError
        try:
            worker = self._pool.idle.pop()
        except IndexError:
            worker = self._pool.new_worker(self._niceness)
        self._borrowed.append(worker)
        try:
            return worker.call(function, args)
        finally:
            with suppress(IndexError):  # `close` has taken it
                self._pool.idle.append(self._borrowed.pop())
