"""Values in this process, bounded and expiring: what the memory store keeps each kind on."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Generic, NamedTuple, Protocol, TypeVar

from blackjack_service.storage.repository import StoreFullError

FINISHED_GRACE_SECONDS = 60  # when room is needed, a finished value is safe for this long
_SWEPT_PER_ADD = 8  # more than one, to catch up; few, so that no request pays for a backlog


class Finishing(Protocol):
    @property
    def finished(self) -> bool: ...


Value = TypeVar("Value", bound=Finishing)


class Entry(NamedTuple, Generic[Value]):
    value: Value
    renewed: float


class Shelf(Generic[Value]):
    """An entry is its own stamp. No method awaits, so each is atomic on the event loop."""

    def __init__(
        self,
        capacity: int,
        ttl: float,
        clock: Callable[[], float],
        *,
        idle_grace: float,
        weigh: Callable[[Value], int] = lambda _: 1,
    ) -> None:
        self.capacity = self._room = capacity
        self._ttl, self._clock, self._weigh = ttl, clock, weigh
        self._graces = min(FINISHED_GRACE_SECONDS, ttl), min(idle_grace, ttl)
        # Oldest first.
        self._live: OrderedDict[str, Entry[Value]] = OrderedDict()
        self._finished: OrderedDict[str, Entry[Value]] = OrderedDict()

    def add(self, key: str, value: Value, *, leave_free: int = 0) -> None:
        """A value that fits only on an empty shelf need leave nothing free."""
        if self._weigh(value) > self.capacity:
            raise StoreFullError
        for _ in range(_SWEPT_PER_ADD):
            if not self._drop_oldest(self._ttl, self._ttl):
                break
        while self._room < min(self._weigh(value) + leave_free, self.capacity):
            if not self._drop_oldest(*self._graces):
                raise StoreFullError
        self._put(key, Entry(value, self._clock()))

    def find(self, key: str) -> Entry[Value] | None:
        entry = self._live.get(key) or self._finished.get(key)
        return entry if entry and entry.renewed >= self._clock() - self._ttl else None

    def replace(self, key: str, value: Value, stamp: object, *, renew: bool = True) -> bool:
        entry = self.find(key)
        if entry is None or entry is not stamp:
            return False
        if renew or value.finished != entry.value.finished:
            self._drop(key)
        else:  # it keeps its place in the order
            self._room += self._weigh(entry.value)
        self._put(key, Entry(value, self._clock() if renew else entry.renewed))
        return True

    def delete(self, key: str, stamp: object) -> bool:
        entry = self.find(key)
        if found := entry is not None and (stamp is None or stamp is entry):
            self._drop(key)
        return found

    def _put(self, key: str, entry: Entry[Value]) -> None:
        (self._finished if entry.value.finished else self._live)[key] = entry
        self._room -= self._weigh(entry.value)

    def _drop(self, key: str) -> None:
        entry = (self._live if key in self._live else self._finished).pop(key)
        self._room += self._weigh(entry.value)

    def _drop_oldest(self, finished_for: float, idle_for: float) -> bool:
        for entries, age in (self._finished, finished_for), (self._live, idle_for):
            if entries and entries[oldest := next(iter(entries))].renewed < self._clock() - age:
                self._drop(oldest)
                return True
        return False
