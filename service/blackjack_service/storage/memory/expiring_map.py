"""A bounded map whose values expire. The memory store has one for each kind of item.

When it is full it makes room by evicting finished values, and then the idle values of the owner who
holds the most. So an address that floods the store soon evicts only its own values.
"""

import math
from collections import OrderedDict
from collections.abc import Callable, Iterable
from enum import Enum, auto
from itertools import islice
from typing import Generic, NamedTuple, TypeVar

from blackjack_service.storage.memory.holdings import Holdings
from blackjack_service.storage.repository import ItemTooLargeError, StoreFullError

Value = TypeVar("Value")

# A value is evicted only if it has been unchanged for this long.
FINISHED_GRACE_SECONDS = 60
IDLE_GRACE_SECONDS = 300

# These bound the work of one request.
_EXPIRED_PER_ADD = 8  # more than one, to catch up with a backlog
_TIED_OWNERS_TRIED = 64


class Eviction(Enum):
    """Whether a value may be dropped before it expires, to make room."""

    FIRST = auto()  # it is finished
    IF_IDLE = auto()  # if it is idle, and its owner holds the most
    NEVER = auto()


class Retention(NamedTuple):
    ttl: float
    clock: Callable[[], float]
    # A private store serves one program. It outgrows its capacity rather than evict or refuse a
    # game in play, since there is nobody else to protect.
    private: bool = False


class Entry(NamedTuple, Generic[Value]):
    value: Value
    renewed: float
    owner: str
    weight: int
    eviction: Eviction


class ExpiringMap(Generic[Value]):
    """The stamp for `replace` and `delete` is the `Entry` that `find` returned.

    No method awaits, so each is atomic on the event loop.
    """

    def __init__(
        self, capacity: int, retention: Retention, eviction_of: Callable[[Value], Eviction]
    ) -> None:
        self.capacity = capacity
        self._ttl, self._clock, self._private = retention
        self._eviction_of = eviction_of
        self._holdings = Holdings()
        # Each is in order of age, oldest first.
        self._entries: OrderedDict[str, Entry[Value]] = OrderedDict()
        self._finished: OrderedDict[str, None] = OrderedDict()
        self._unfinished_by_owner: dict[str, OrderedDict[str, None]] = {}

    def add(
        self, key: str, value: Value, owner: str, *, weight: int = 1, leave_free: int = 0
    ) -> None:
        """Add a value, evicting others if necessary.

        `leave_free` is the room that must remain afterwards. An empty map takes any value that
        fits, whatever `leave_free` is.
        """
        if weight > self.capacity:
            raise ItemTooLargeError
        for _ in range(_EXPIRED_PER_ADD):
            if not self._evict_expired():
                break
        needed = min(weight + leave_free, self.capacity)
        while self._holdings.total + needed > self.capacity and self._evict_for_room():
            pass
        excess = self._holdings.total + needed - self.capacity
        if excess > 0 and not self._private and excess > self._extra_room_for(owner):
            raise StoreFullError
        self._entries[key] = Entry(value, self._clock(), owner, weight, self._eviction_of(value))
        self._enqueue(key)
        self._holdings.add(owner, weight)

    def find(self, key: str) -> Entry[Value] | None:
        entry = self._entries.get(key)
        return entry if entry and entry.renewed >= self._clock() - self._ttl else None

    def replace(self, key: str, value: Value, stamp: object, *, renew: bool = True) -> bool:
        entry = self.find(key)
        if entry is None or entry is not stamp:
            return False
        renewed, eviction = self._clock() if renew else entry.renewed, self._eviction_of(value)
        self._entries[key] = Entry(value, renewed, entry.owner, entry.weight, eviction)
        if renew:
            self._entries.move_to_end(key)
        if renew or eviction is not entry.eviction:
            self._dequeue(key, entry)
            self._enqueue(key)
        return True

    def delete(self, key: str, stamp: object) -> bool:
        entry = self.find(key)
        if entry is None or (stamp is not None and stamp is not entry):
            return False
        self._remove(key)
        return True

    def _extra_room_for(self, owner: str) -> int:
        """How far this owner may exceed the capacity, so that a big owner cannot lock it out."""
        if self._holdings.of(owner) <= self.capacity / 2 < self._holdings.largest:
            return math.ceil(self.capacity / 8)
        return 0

    def _evict_expired(self) -> bool:
        return self._evict_oldest(self._entries, self._ttl)

    def _evict_for_room(self) -> bool:
        if self._evict_expired() or self._evict_oldest(self._finished, FINISHED_GRACE_SECONDS):
            return True
        if self._private:
            return False
        queues = filter(None, map(self._unfinished_by_owner.get, self._holdings.largest_owners()))
        for keys in islice(queues, _TIED_OWNERS_TRIED):
            if self._evict_oldest(keys, IDLE_GRACE_SECONDS):
                return True
        return False

    def _evict_oldest(self, keys: Iterable[str], age: float) -> bool:
        oldest = next(iter(keys), None)
        if oldest is None or self._entries[oldest].renewed >= self._clock() - age:
            return False
        self._remove(oldest)
        return True

    def _remove(self, key: str) -> None:
        entry = self._entries.pop(key)
        self._dequeue(key, entry)
        self._holdings.add(entry.owner, -entry.weight)

    def _enqueue(self, key: str) -> None:
        entry = self._entries[key]
        if entry.eviction is Eviction.FIRST:
            self._finished[key] = None
        elif entry.eviction is Eviction.IF_IDLE:
            self._unfinished_by_owner.setdefault(entry.owner, OrderedDict())[key] = None

    def _dequeue(self, key: str, entry: Entry[Value]) -> None:
        if entry.eviction is Eviction.FIRST:
            del self._finished[key]
        elif entry.eviction is Eviction.IF_IDLE:
            keys = self._unfinished_by_owner[entry.owner]
            del keys[key]
            if not keys:
                del self._unfinished_by_owner[entry.owner]
