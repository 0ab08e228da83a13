"""JSON replies, and their headers."""

from typing import Any

import orjson
from pydantic import BaseModel
from starlette.responses import Response

Header = tuple[bytes, bytes]

REPLAYED: Header = b"idempotent-replayed", b"true"
_ALWAYS = (b"content-type", b"application/json"), (b"cache-control", b"no-store")


class JsonReply(Response):
    """Ends in a newline, so that a shell's prompt does not run into it."""

    background = None

    def __init__(
        self, content: dict[str, Any] | bytes | BaseModel, *headers: Header, status: int = 200
    ) -> None:
        if isinstance(content, dict):
            content = orjson.dumps(content)
        elif not isinstance(content, bytes):
            content = content.__pydantic_serializer__.to_json(content)
        self.body = content + b"\n"
        self.status_code = status
        self.raw_headers = [(b"content-length", b"%d" % len(self.body)), *_ALWAYS, *headers]


def no_content() -> Response:
    return Response(status_code=204, headers={"Cache-Control": "no-store"})


def etag(version: int) -> Header:
    return b"etag", b'"%d"' % version


def location(path: str) -> Header:
    return b"location", path.encode()
