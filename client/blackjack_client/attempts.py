"""Sending one call: what goes out, when to try again, and what the reply means. No I/O."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import httpx
from pydantic import ValidationError
from pydantic_core import to_json
from tenacity import RetryCallState, retry_if_exception, stop_after_attempt

from blackjack_client.calls import Call
from blackjack_client.errors import UnreachableError, error_of

T = TypeVar("T")

_PASSING_STATUSES = frozenset((408, 429, 502, 503, 504))
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 10.0
_jitter = random.Random()  # tenacity's own jitter draws on `random`, and so disturbs a seeded bot


class Attempts(Generic[T]):
    def __init__(self, call: Call[T], http: httpx.Client | httpx.AsyncClient, retries: int) -> None:
        self._call, self._retried = call, False
        self._server = f"{http.base_url.scheme}://{http.base_url.netloc.decode()}"
        headers = {} if call.version is None else {"If-Match": f'"{call.version}"'}
        if call.body:
            headers["Content-Type"] = "application/json"
        content = to_json(call.body, fallback=_plain) if call.body else None
        self.request = http.build_request(call.method, call.path, content=content, headers=headers)
        self.retrying: dict[str, Any] = {
            "retry": retry_if_exception(_may_pass),
            "stop": stop_after_attempt(retries + 1),
            "wait": self._pause,
            "reraise": True,
        }

    def result(self, response: httpx.Response) -> T:
        """Raises httpx's error for a refusal, which `in_our_terms` words once retries are over."""
        already_deleted = self._call.method == "DELETE" and self._retried
        if not (already_deleted and response.status_code == 404):
            response.raise_for_status()
        return self._call.read(response.content)

    @contextmanager
    def in_our_terms(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPStatusError as refusal:
            raise error_of(refusal.response) from None
        except httpx.TransportError as fault:
            cause = str(fault) or type(fault).__name__
            raise UnreachableError(f"No reply from {self._server}: {cause}") from fault
        except ValidationError as fault:
            foreign = f"{self._server} does not answer like a blackjack service"
            raise UnreachableError(foreign) from fault

    def _pause(self, state: RetryCallState) -> float:
        self._retried = True
        backoff = _FIRST_PAUSE * 2.0 ** min(state.attempt_number - 1, 10) * _jitter.uniform(0.5, 1)
        fault = state.outcome.exception() if state.outcome else None
        return max(_pause_asked(fault), min(backoff, _LONGEST_PAUSE))


def _may_pass(fault: BaseException) -> bool:
    if isinstance(fault, httpx.HTTPStatusError):
        passing = fault.response.status_code in _PASSING_STATUSES
        return passing and _pause_asked(fault) <= _LONGEST_PAUSE
    return isinstance(fault, httpx.TransportError)


def _pause_asked(fault: BaseException | None) -> float:
    if not isinstance(fault, httpx.HTTPStatusError):
        return 0
    seconds = fault.response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0


def _plain(value: Any) -> object:
    """NumPy's values, and mappings that are no dict."""
    return value.tolist() if hasattr(value, "tolist") else dict(value)
