"""How much of a store each owner holds, and who holds the most."""

from collections.abc import Iterator


class Holdings:
    def __init__(self) -> None:
        self.total = 0
        self._held: dict[str, int] = {}
        # Grouped by amount, so that `largest` scans a few amounts rather than every owner.
        self._owners_holding: dict[int, dict[str, None]] = {}

    def of(self, owner: str) -> int:
        return self._held.get(owner, 0)

    @property
    def largest(self) -> int:
        return max(self._owners_holding, default=0)

    def largest_owners(self) -> Iterator[str]:
        """The owners who hold the most. Whoever has held that amount for longest comes first."""
        return iter(self._owners_holding.get(self.largest, ()))

    def add(self, owner: str, amount: int) -> None:
        """A negative amount gives room back."""
        self.total += amount
        if before := self._held.pop(owner, 0):
            del self._owners_holding[before][owner]
            if not self._owners_holding[before]:
                del self._owners_holding[before]
        if after := before + amount:
            self._held[owner] = after
            self._owners_holding.setdefault(after, {})[owner] = None
