"""Sending one call: what goes out, when to try again, and what the reply means. No I/O."""

import random
from typing import Any, Generic, TypeVar

import httpx
import orjson
from pydantic import ValidationError
from pydantic_core import to_json

from blackjack_client.calls import Call
from blackjack_client.errors import UnreachableError, error_of

T = TypeVar("T")

_PASSING_FAULTS = frozenset((408, 429, 502, 503, 504))
_FIRST_PAUSE = 0.05
_LONGEST_PAUSE = 10.0
_jitter = random.Random()  # its own, so that a retry does not disturb a seeded bot


class Attempts(Generic[T]):
    def __init__(self, call: Call[T], http: httpx.Client | httpx.AsyncClient, retries: int) -> None:
        self._call, self._retries, self._retried = call, retries, 0
        self._server = f"{http.base_url.scheme}://{http.base_url.netloc.decode()}"
        headers = {} if call.version is None else {"If-Match": f'"{call.version}"'}
        if call.body:
            headers["Content-Type"] = "application/json"
        content = _json(call.body) if call.body else None
        self.request = http.build_request(call.method, call.path, content=content, headers=headers)

    def pause_after(self, outcome: httpx.Response | httpx.TransportError) -> float | None:
        """Seconds to wait before sending again, or None if this outcome stands."""
        asked = 0.0
        if isinstance(outcome, httpx.Response):
            if outcome.status_code not in _PASSING_FAULTS:
                return None
            seconds = outcome.headers.get("Retry-After", "")
            asked = int(seconds) if seconds.isdecimal() else 0
        if self._retried >= self._retries or asked > _LONGEST_PAUSE:
            return None
        self._retried += 1
        backoff = _FIRST_PAUSE * 2.0 ** min(self._retried, 10) * (0.5 + _jitter.random() / 2)
        return max(asked, min(backoff, _LONGEST_PAUSE))

    def result(self, outcome: httpx.Response | httpx.TransportError) -> T:
        if isinstance(outcome, httpx.TransportError):
            cause = str(outcome) or type(outcome).__name__
            raise UnreachableError(f"No reply from {self._server}: {cause}") from outcome
        already_deleted = (
            self._call.method == "DELETE" and self._retried and outcome.status_code == 404
        )
        if not (outcome.is_success or already_deleted):
            raise error_of(outcome)
        try:
            return self._call.read(outcome.content)
        except ValidationError as error:
            raise UnreachableError(
                f"{self._server} does not answer like a blackjack service"
            ) from error


def _json(body: Any) -> bytes:
    try:
        return orjson.dumps(body, option=orjson.OPT_SERIALIZE_NUMPY)
    except TypeError:  # a seed of over 64 bits, or a mapping that is no dict
        return to_json(body, fallback=dict)
