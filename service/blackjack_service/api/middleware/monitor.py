"""Counts and logs every request, and answers one that no handler did."""

import logging
from collections.abc import Awaitable
from time import perf_counter

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackjack_service.api.handlers import refuse
from blackjack_service.api.middleware.metrics import Metrics

log = logging.getLogger("blackjack")


class Monitor:
    def __init__(self, app: ASGIApp, metrics: Metrics, *, access_log: bool) -> None:
        self._app, self._metrics, self._access_log = app, metrics, access_log
        self._last_logged: dict[str, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        if scope["method"] == "HEAD":  # the server leaves the body out
            scope = {**scope, "method": "GET", "blackjack.headers_only": True}
        scope.pop("route", None)  # the mount, if another app has mounted this one
        started, status = perf_counter(), 0

        def send_noting_status(message: Message) -> Awaitable[None]:
            nonlocal status
            status = status or message["status"]
            return send(message)

        try:
            await self._app(scope, receive, send_noting_status)
        except Exception as error:  # a handler for `Exception` would answer outside CORS
            if status:
                raise
            await (await refuse(Request(scope), error))(scope, receive, send_noting_status)

        route, seconds = getattr(scope.get("route"), "path", "other"), perf_counter() - started
        self._metrics.count(scope["method"], route, status, seconds)
        if refused := scope.pop("blackjack.refusal", None):
            self._note_refusal(route, status, *refused)
        if self._access_log:
            fields = {"method": scope["method"], "route": route, "status": status}
            log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000, 2)}})

    def _note_refusal(self, route: str, status: int, code: str, error: Exception) -> None:
        self._metrics.problems.labels(code).inc()
        # Once a second for each code: an outage must not flood the log too.
        if status >= 500 and perf_counter() > self._last_logged.get(code, -1) + 1:
            self._last_logged[code] = perf_counter()
            cause = type(error.__cause__ or error).__name__
            fields = {"code": code, "route": route, "cause": cause}
            crash = error if code == "internal_error" else None
            log.error("request failed", extra={"fields": fields}, exc_info=crash)
