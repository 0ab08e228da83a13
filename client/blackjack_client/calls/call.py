"""`Call`, which describes a request without sending it, and the functions that build its parts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from blackjack_schemas import GameState, MatchState, PlayerState, TableState

T = TypeVar("T")
Options = Mapping[str, Any] | None
WrittenChart = Mapping[str, Mapping[str, Sequence[str]]]
CountSystem = str | Mapping[Any, int] | None  # a name, or tags by card value


@dataclass(frozen=True)
class Call(Generic[T]):
    method: str
    path: str
    read: Callable[[bytes], T]
    body: Mapping[str, Any] | None = None
    version: int | None = None  # for If-Match
    headers: Mapping[str, str] = field(default_factory=dict)
    wait_while_busy: bool = False  # for long jobs: a busy server does not use up the retries


def given(**fields: Any) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


def path_of(kind: str, which: GameState | MatchState | TableState | PlayerState | str) -> str:
    return f"/{kind}/{segment(which if isinstance(which, str) else which.id)}"


def segment(text: str) -> str:
    """Escape text as one segment of a path, including `.` and `..`, which httpx would resolve."""
    return quote(text, safe="", errors="replace") if text.strip(".") else "%2E" * len(text)
