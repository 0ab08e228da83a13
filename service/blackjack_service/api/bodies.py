"""Reading a request's body: within limits, and as JSON whatever its Content-Type says."""

import asyncio
import json
import re

from fastapi import Request
from pydantic_core import from_json

from blackjack_service.api.problems import HttpRefusalError
from blackjack_service.play.refusals import RefusalError

MAX_BYTES = 128 << 10
MAX_SECONDS = 10

_MAX_CONTAINERS = 4096  # in a body over MAX_BYTES; millions would take long to build
_MAX_DISCARDED_BYTES = 32 << 20
_CLOSE = {"Connection": "close"}  # or the server would go on reading what it has refused
# A hint for each common mistake, by the text at which the JSON parser stopped.
_HINTS = {
    r"\s*[\]}]": "Remove any comma before a closing bracket",
    r"/[/*]|#": "JSON has no comments",
    r"-?(NaN|Inf)": "JSON has no NaN or Infinity",
    r"True|False|None": "Write true, false and null in lower case",
    r"['‘’“”\w]": "Put names and text in plain double quotes",
}


class MalformedJsonError(RefusalError):
    def __init__(self, cause: str) -> None:
        super().__init__("unreadable_body", f"The body is not JSON: {cause}")


async def read_body(request: Request, limit: int) -> bytes:
    """FastAPI's own `max_body_size` answers in plain text, and sets no deadline."""
    declared = int(request.headers.get("content-length", 0))
    chunked = "transfer-encoding" in request.headers
    if not declared and not chunked and request.scope.get("http_version") in ("1.0", "1.1"):
        return b""  # from HTTP/2 on, a body needs neither header
    body = bytearray()
    try:
        async with asyncio.timeout(MAX_SECONDS):
            if declared <= limit:
                async for chunk in request.stream():
                    body += chunk
                    if len(body) > limit:
                        break
    except TimeoutError:
        detail = f"The body did not arrive within {MAX_SECONDS} seconds."
        raise HttpRefusalError("body_too_slow", detail, _CLOSE) from None
    if max(declared, len(body)) > limit:
        # Many clients read no reply until all is sent, so the server discards a moderate excess.
        headers = _CLOSE if chunked or declared > _MAX_DISCARDED_BYTES else {}
        raise HttpRefusalError("body_too_large", f"The body is over {limit:,} bytes.", headers)
    # httptools drops the body of a request that asks to upgrade its protocol.
    if len(body) < declared or (chunked and not body and "upgrade" in request.headers):
        detail = "The request announced a body, but it did not arrive. Send no `Upgrade` header."
        raise HttpRefusalError("unreadable_body", detail, _CLOSE)
    return bytes(body)


def parse_body(body: bytes) -> object:
    """No body, and `null`, count as `{}`."""
    if len(body) > MAX_BYTES and body.count(b"[") + body.count(b"{") > _MAX_CONTAINERS:
        detail = f"The body has over {_MAX_CONTAINERS:,} lists and objects."
        raise RefusalError("body_too_large", detail)
    try:
        text = body.decode(json.detect_encoding(body)).strip()
        fields = from_json(text or "null", allow_inf_nan=False)
    except UnicodeDecodeError as error:
        cause = f"byte {error.start} is not valid {error.encoding.upper()}."
        raise MalformedJsonError(cause) from None
    except ValueError as error:
        raise _syntax_refusal(text, str(error)) from None
    return {} if fields is None else fields


def _syntax_refusal(text: str, error: str) -> RefusalError:
    if error.startswith("recursion limit"):
        return RefusalError("body_too_deep")
    hints = []
    if place := re.match(r"(?:expected|key|trailing|invalid n).* line (\d+) column (\d+)$", error):
        line, column = text.encode().split(b"\n")[int(place[1]) - 1], int(place[2])
        rest = line[column - 1 :].decode(errors="ignore")
        hints = [f" {hint}." for start, hint in _HINTS.items() if re.match(start, rest)]
    return MalformedJsonError(f"{error}.{''.join(hints[:1])}")
