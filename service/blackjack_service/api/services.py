"""The long-lived parts that routes share."""

from blackjack_service.api.match_work import MatchWork
from blackjack_service.api.metrics import Metrics
from blackjack_service.storage.repository import Store
from blackjack_service.workers.solver import Solver


class Services:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.solver = Solver()
        self.match_work = MatchWork()
        self.metrics = Metrics()

    async def close(self) -> None:
        self.solver.close()
        self.match_work.close()
        await self.store.close()
