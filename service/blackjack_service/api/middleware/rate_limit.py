"""A token bucket for each client, in this process.

The `limits` package has windows but no bucket, and does not bound how many clients it remembers.
"""

import ipaddress
import math
import time
from collections import OrderedDict
from collections.abc import Callable
from contextlib import suppress

from starlette.types import ASGIApp, Receive, Scope, Send

from blackjack_service.api.middleware.prefix import own_path
from blackjack_service.api.problems import HttpRefusalError

CLIENTS_TRACKED = 100_000
_NEVER_LIMITED = frozenset(("/health", "/ready", "/metrics"))


class RateLimit:
    def __init__(self, app: ASGIApp, requests: int, seconds: int) -> None:
        self._app, self._limiter = app, RateLimiter(requests, seconds)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and own_path(scope) not in _NEVER_LIMITED:
            address, _ = scope.get("client") or ("", 0)
            if wait := self._limiter.wait_for(address):
                raise HttpRefusalError("rate_limited", "", {"Retry-After": str(math.ceil(wait))})
        await self._app(scope, receive, send)


class RateLimiter:
    def __init__(
        self, requests: int, seconds: int, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._burst, self._rate, self._clock = requests, requests / seconds, clock
        # Tokens left and when they were counted, the longest silent client first.
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def wait_for(self, address: str) -> float:
        """Admit a request and return 0, or return the seconds until one would be admitted."""
        client = _network_of(address) if ":" in address else address
        now = self._clock()
        tokens, then = self._buckets.pop(client, None) or (self._burst, now)
        tokens = min(tokens + (now - then) * self._rate, self._burst)
        admitted = tokens >= 1
        self._buckets[client] = tokens - admitted, now
        if len(self._buckets) > CLIENTS_TRACKED:
            self._buckets.popitem(last=False)
        return 0 if admitted else (1 - tokens) / self._rate


def _network_of(address: str) -> str:
    """One IPv6 client commands a whole /64."""
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or parsed.packed[:8].hex())
    return address
