"""Sending one call: what goes out, when to try again, and what the reply means. No I/O."""

import random
import socket
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Generic, TypeVar

import httpx
from httpx_sse import SSEError
from socksio import SOCKSError
from tenacity import RetryCallState, retry_if_exception

from blackjack_client.bodies import json_of
from blackjack_client.calls import Call
from blackjack_client.errors import UnreachableError, error_of, invalid_request

T = TypeVar("T")

NETWORK_FAULTS = (httpx.TimeoutException, httpx.NetworkError, httpx.RemoteProtocolError)
RETRYABLE_STATUSES = frozenset((408, 429, 502, 503, 504))
_FIRST_PAUSE = 0.1
_LONGEST_PAUSE = 10.0
_LONGEST_WAIT_WHILE_BUSY = 600
jitter = random.Random()  # tenacity's jitter uses `random`, which would disturb a seeded bot


class Attempts(Generic[T]):
    def __init__(self, call: Call[T], http: httpx.Client | httpx.AsyncClient, retries: int) -> None:
        self._call, self._retries = call, _Retries(retries, call.wait_while_busy)
        self._server = f"{http.base_url.scheme}://{http.base_url.netloc.decode()}"
        headers = dict(call.headers)
        if call.version is not None:
            headers["If-Match"] = f'"{call.version}"'
        if call.body:
            headers["Content-Type"] = "application/json"
        content = json_of(call.body) if call.body else None
        try:
            self.request = http.build_request(
                call.method, call.path, content=content, headers=headers
            )
        except (httpx.InvalidURL, UnicodeError) as fault:
            raise invalid_request(f"The request cannot be sent: {fault}") from None
        self.retrying: dict[str, Any] = {
            "retry": retry_if_exception(_is_retryable),
            "stop": self._retries.should_stop,
            "wait": self._retries.pause,
            "reraise": True,
        }

    def result(self, response: httpx.Response) -> T:
        """Raises httpx's error for a refusal, which `translate_errors` later replaces."""
        already_deleted = self._call.method == "DELETE" and self._retries.retried
        if not (already_deleted and response.status_code == 404):
            response.raise_for_status()
        return self.read(response.content)

    def read(self, content: bytes) -> T:
        try:
            return self._call.read(content)
        except (ValueError, LookupError, TypeError) as fault:  # no JSON, or JSON of another shape
            raise self._not_our_service() from fault

    @contextmanager
    def translate_errors(self) -> Iterator[None]:
        try:
            yield
        except httpx.HTTPStatusError as refusal:
            raise error_of(refusal.response) from None
        except SSEError as fault:
            raise self._not_our_service() from fault
        except (httpx.RequestError, SOCKSError) as fault:
            cause = str(fault) or type(fault).__name__
            raise UnreachableError(f"No reply from {self._server}: {cause}") from fault

    def _not_our_service(self) -> UnreachableError:
        return UnreachableError(f"{self._server} does not answer like a blackjack service")


class _Retries:
    """Decides whether to retry, and how long to pause first.

    tenacity keeps this object in a reference cycle. So it must not refer to the call, which could
    keep a dropped client alive.
    """

    def __init__(self, retries: int, wait_while_busy: bool) -> None:
        self._retries_left, self._wait_while_busy = retries, wait_while_busy
        self.retried = False

    def should_stop(self, state: RetryCallState) -> bool:
        if self._retries_left and self._wait_while_busy and _is_busy(_fault(state)):
            return (state.seconds_since_start or 0) > _LONGEST_WAIT_WHILE_BUSY
        self._retries_left -= 1
        return self._retries_left < 0

    def pause(self, state: RetryCallState) -> float:
        self.retried = True
        backoff = _FIRST_PAUSE * 2.0 ** min(state.attempt_number - 1, 10) * jitter.uniform(0.5, 1)
        return max(_retry_after(_fault(state)), min(backoff, _LONGEST_PAUSE))


def _fault(state: RetryCallState) -> BaseException | None:
    return state.outcome.exception() if state.outcome else None


def _is_busy(fault: BaseException | None) -> bool:
    """Whether the server's queue is the cause: a full one refuses, and a long one times out."""
    if isinstance(fault, httpx.HTTPStatusError):
        return error_of(fault.response).code == "server_busy"
    return isinstance(fault, httpx.ReadTimeout)


def _is_retryable(fault: BaseException) -> bool:
    if isinstance(fault, httpx.HTTPStatusError):
        retryable = fault.response.status_code in RETRYABLE_STATUSES
        return retryable and _retry_after(fault) <= _LONGEST_PAUSE
    return isinstance(fault, NETWORK_FAULTS) and not _is_permanent(fault)


def _is_permanent(fault: BaseException | None) -> bool:
    """A refused certificate and an unknown host are network faults that no retry cures."""
    if isinstance(fault, socket.gaierror):
        return fault.errno != socket.EAI_AGAIN
    if isinstance(fault, ssl.SSLError):
        return fault.errno == ssl.SSL_ERROR_SSL
    return fault is not None and _is_permanent(fault.__cause__ or fault.__context__)


def _retry_after(fault: BaseException | None) -> float:
    if not isinstance(fault, httpx.HTTPStatusError):
        return 0
    seconds = fault.response.headers.get("Retry-After", "")
    return float(seconds) if seconds.isdecimal() else 0
