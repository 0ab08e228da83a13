"""A request's fields as JSON."""

from collections.abc import Mapping
from typing import Any

from pydantic_core import PydanticSerializationError, to_json

from blackjack_client.errors import invalid_request


def json_of(body: Mapping[str, Any]) -> bytes:
    """Serialises each field separately, so that an error can name the field."""
    return b"{%b}" % b",".join(_field(name, value) for name, value in body.items())


def _field(name: str, value: object) -> bytes:
    try:
        return to_json(name) + b":" + to_json(value, fallback=_plain)
    except PydanticSerializationError as fault:
        raise invalid_request(
            f"{name}: only numbers, valid Unicode text, lists and mappings can be sent"
        ) from fault


def _plain(value: Any) -> object:
    """Convert what pydantic cannot serialise: NumPy values, and mappings other than dict."""
    return value.tolist() if hasattr(value, "tolist") else dict(value)
