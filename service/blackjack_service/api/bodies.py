"""Reading a request's body: within limits, and as JSON whatever its Content-Type says."""

import asyncio
import re
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import from_json
from starlette.types import Receive

from blackjack_service.api.problems import RefusalError, describe_invalid
from blackjack_service.json_text import decode_json_text

Model = TypeVar("Model", bound=BaseModel)

MAX_BYTES = 128 << 10
MAX_STEP_BYTES = 4 << 20  # a move for each of 100,000 seats
MAX_DEPTH = 16
MAX_SECONDS = 10

_STRING = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"?', re.DOTALL)
_BRACKET = re.compile(r"[\[\]{}]")
_MOST_CONTAINERS = 4096  # the largest chart has under 1,000; millions would take long to build
_MOST_DISCARDED = 32 << 20
_HANG_UP = {"Connection": "close"}  # or the server would go on reading what it has refused


async def read_body(receive: Receive, declared_length: bytes | None, limit: int) -> bytes:
    body = bytearray()
    too_large = declared_length is not None and int(declared_length) > limit
    # Many clients read no reply until all is sent, so the server discards a moderate excess.
    discarded = declared_length is not None and int(declared_length) <= _MOST_DISCARDED
    try:
        async with asyncio.timeout(MAX_SECONDS):
            while not too_large:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise RefusalError("unreadable_body", "The body was cut off.")
                body += message.get("body", b"")
                too_large = len(body) > limit
                if not too_large and not message.get("more_body"):
                    return bytes(body)
    except TimeoutError:
        detail = f"The body did not arrive within {MAX_SECONDS} seconds."
        raise RefusalError("body_too_slow", detail, _HANG_UP) from None
    detail = f"The body is over {limit:,} bytes."
    raise RefusalError("body_too_large", detail, {} if discarded else _HANG_UP)


def parse_body(body: bytes, model: type[Model]) -> Model:
    """No body, and `null`, count as `{}`."""
    try:
        text = decode_json_text(body)
        _check_nesting(text)
        fields = from_json(text, allow_inf_nan=False) if text else None
    except ValueError as error:
        detail = f"The body is not JSON: {error}. Put names and text in double quotes."
        raise RefusalError("unreadable_body", detail) from None
    try:
        return model.model_validate({} if fields is None else fields)
    except ValidationError as invalid:
        raise RefusalError("invalid_request", describe_invalid(invalid)) from None


def _check_nesting(text: str) -> None:
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for count, bracket in enumerate(_BRACKET.finditer(_STRING.sub("", text))):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > MAX_DEPTH:
            raise RefusalError("body_too_deep", f"The body is nested over {MAX_DEPTH} levels deep.")
        if count >= 2 * _MOST_CONTAINERS:
            detail = f"The body has over {_MOST_CONTAINERS:,} lists and objects."
            raise RefusalError("body_too_large", detail)
