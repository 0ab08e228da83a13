"""Parallel arrays, with one row for each seat."""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from blackjack_service.states.hands import Ints

Array = NDArray[Any]


@dataclass
class Rows:
    """Every field that is an array has the same number of rows."""

    @property
    def arrays(self) -> dict[str, Any]:
        return {name: field for name, field in vars(self).items() if isinstance(field, np.ndarray)}

    def __len__(self) -> int:
        return len(next(iter(self.arrays.values())))

    def rows(self, rows: Ints) -> Self:
        return replace(self, **{name: a.take(rows, axis=0) for name, a in self.arrays.items()})

    def copy(self) -> Self:
        return replace(self, **{name: array.copy() for name, array in self.arrays.items()})

    def followed_by(self, later: Self) -> Self:
        pairs = {name: (array, getattr(later, name)) for name, array in self.arrays.items()}
        joined: dict[str, Any] = {name: np.concatenate(pair) for name, pair in pairs.items()}
        return replace(self, **joined)


def pick(array: Array, index: Array, *more: Array) -> Array:
    """`array[index, *more]` for indices known to be in range, a few times faster."""
    for size, inner in zip(array.shape[1:], more, strict=True):
        index = np.multiply(index, size, dtype=np.int32) + inner
    return array.take(index, mode="clip")


def where(holds: Array) -> Ints:
    return holds.nonzero()[0]
