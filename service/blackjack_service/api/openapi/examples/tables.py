"""Examples of tables."""

from typing import Any

REQUESTS: dict[str, dict[str, Any]] = {}


def replies() -> dict[str, Any]:
    return {}
