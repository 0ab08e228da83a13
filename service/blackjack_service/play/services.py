"""The long-lived parts that requests share."""

import time
from collections.abc import Callable

from blackjack_service.settings import Settings
from blackjack_service.storage.store import Store
from blackjack_service.workers.match_scheduler import MatchScheduler
from blackjack_service.workers.solver import Solver

# At shutdown, a long job may run for this long. The server waits longer, so the job's request still
# gets a reply.
LONG_JOB_GRACE_SECONDS = 5


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        # Wall time, since replicas share tables' deadlines.
        self.clock: Callable[[], float] = time.time
        self.settings = settings
        self.store = store
        self._create_workers()

    def begin_shutdown(self) -> None:
        """End the requests that could outlast the server's wait: streams and long jobs."""
        self.store.watches.end()
        self.solver.long_lane.stop(LONG_JOB_GRACE_SECONDS)

    async def close(self) -> None:
        """Release processes and connections. An app that is started again gets new ones."""
        self.solver.close()
        self.match_scheduler.close()
        self._create_workers()
        await self.store.close()

    def _create_workers(self) -> None:
        """Cheap: no process or thread starts until the first job."""
        self.solver = Solver(self.settings.solver_processes)
        self.match_scheduler = MatchScheduler()
