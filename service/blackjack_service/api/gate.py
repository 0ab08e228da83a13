"""Around every request: it limits, turns errors into problems, counts and logs."""

import logging
import math
from collections.abc import Awaitable
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackjack_service.api.metrics import Metrics
from blackjack_service.api.problems import RefusalError, refusal_for
from blackjack_service.api.rate_limit import RateLimiter

log = logging.getLogger("blackjack")

_NEVER_LIMITED = frozenset(("/health", "/ready", "/metrics"))


class Gate:
    def __init__(
        self, app: ASGIApp, metrics: Metrics, limiter: RateLimiter | None, *, access_log: bool
    ) -> None:
        self._app, self._metrics, self._limiter, self._access_log = (
            app,
            metrics,
            limiter,
            access_log,
        )
        self._last_logged: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if scope["method"] == "HEAD":  # the server leaves the body out
            scope = {**scope, "method": "GET"}
        started, status = perf_counter(), 0

        def send_noting_status(message: Message) -> Awaitable[None]:
            nonlocal status
            status = status or message["status"]
            return send(message)

        try:
            if self._limiter and scope["path"] not in _NEVER_LIMITED:
                client = scope.get("client")
                if wait := self._limiter.wait_for(client[0] if client else ""):
                    raise RefusalError(
                        "rate_limited", headers={"Retry-After": str(math.ceil(wait))}
                    )
            await self._app(scope, receive, send_noting_status)
        except Exception as error:
            if status:
                raise
            refusal = refusal_for(error)
            self._note(refusal, error, _template_of(scope))
            await refusal.response()(scope, receive, send_noting_status)

        method, route, seconds = scope["method"], _template_of(scope), perf_counter() - started
        self._metrics.count(method, route, status, seconds)
        if self._access_log:
            fields = {"method": method, "route": route, "status": status}
            log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000, 2)}})

    def _note(self, refusal: RefusalError, error: Exception, route: str) -> None:
        code = refusal.problem.code
        self._metrics.problems.labels(code).inc()
        # Once a second for each code: an outage must not flood the log too.
        if refusal.problem.status >= 500 and perf_counter() > self._last_logged.get(code, -1) + 1:
            self._last_logged[code] = perf_counter()
            fields = {
                "code": code,
                "route": route,
                "cause": type(error.__cause__ or error).__name__,
            }
            crash = error if code == "internal_error" else None
            log.error("request failed", extra={"fields": fields}, exc_info=crash)


def _template_of(scope: Scope) -> str:
    return getattr(scope.get("route"), "path", "other")
