"""CORS, for front ends served from other origins."""

import logging
import time
from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from blackjack_service.settings import LOOPBACK

log = logging.getLogger("blackjack")

ORIGINS_LOGGED_A_MINUTE = 10

_LONGEST_ORIGIN_LOGGED = 200
_OCTET = r"(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])"
_LOOPBACK_ORIGIN = (
    rf"https?://(?:(?:[a-z0-9_-]+\.)*localhost|127(?:\.{_OCTET}){{3}}|\[::1\])(?::[0-9]+)?"
)


class Cors:
    """Gives requests from allowed origins to Starlette's middleware, and logs the other origins.

    Those others reach the app untouched, so that a program that embeds it can still allow them.
    """

    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        self._app = app
        self._listed = [origin for origin in origins if origin != LOOPBACK]
        self._cors = CORSMiddleware(
            app,
            allow_origins=self._listed,
            allow_origin_regex=_LOOPBACK_ORIGIN if LOOPBACK in origins else None,
            allow_methods=("*",),
            allow_headers=("*",),
            expose_headers=("ETag", "Location", "Retry-After", "Idempotent-Replayed"),
        )
        self._logged: set[str] = set()
        self._logged_since = time.monotonic()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or "origin" not in (headers := Headers(scope=scope)):
            await self._app(scope, receive, send)
        elif self._allows(headers):
            await self._cors(scope, receive, send)
        elif _is_from_own_page(headers):
            await self._app(scope, receive, send)
        else:
            await self._app(scope, receive, self._logging_refusal(send, headers["origin"]))

    def _allows(self, headers: Headers) -> bool:
        # An embedding program's CORSMiddleware may add Allow-Credentials to every reply. Any local
        # page could then read a logged-in user's replies, if this one allowed its origin.
        if "cookie" in headers or "authorization" in headers:
            return "*" in self._listed or headers["origin"] in self._listed
        return self._cors.is_allowed_origin(headers["origin"])

    def _logging_refusal(self, send: Send, origin: str) -> Send:
        async def send_and_log(message: Message) -> None:
            await send(message)  # first, since an outer middleware may yet add the header
            if message["type"] != "http.response.start":
                return
            if "access-control-allow-origin" not in Headers(raw=message.get("headers", [])):
                self._log_refusal(origin[:_LONGEST_ORIGIN_LOGGED])

        return send_and_log

    def _log_refusal(self, origin: str) -> None:
        if time.monotonic() > self._logged_since + 60:
            self._logged, self._logged_since = set(), time.monotonic()
        if origin not in self._logged and len(self._logged) < ORIGINS_LOGGED_A_MINUTE:
            self._logged.add(origin)
            log.warning("refused the origin %a. To allow it, set BLACKJACK_CORS_ORIGINS", origin)


def _is_from_own_page(headers: Headers) -> bool:
    """A proxy may rewrite Host, and a browser omits Sec-Fetch-Site on plain HTTP, so try both."""
    same_host = headers["origin"].partition("://")[2] == headers.get("host")
    return same_host or headers.get("sec-fetch-site") == "same-origin"
