"""The long-lived parts that requests share."""

import time
from collections.abc import Callable

from blackjack_service.settings import Settings
from blackjack_service.storage.store import Store
from blackjack_service.workers.match_work import MatchWork
from blackjack_service.workers.solver import Solver


class Services:
    def __init__(self, settings: Settings, store: Store) -> None:
        self.clock: Callable[[], float] = time.time  # replicas must agree on it, for tables
        self.settings = settings
        self.store = store
        self.solver = Solver(settings.solver_processes)
        self.match_work = MatchWork()

    async def close(self) -> None:
        self.solver.close()
        self.match_work.close()
        await self.store.close()
