"""CORS, for front ends served from other origins."""

from collections.abc import Sequence

from starlette.datastructures import Headers
from starlette.middleware.cors import CORSMiddleware
from starlette.responses import Response
from starlette.types import ASGIApp

from blackjack_service.api.problems import refusal_response
from blackjack_service.play.refusals import RefusalError


class Cors(CORSMiddleware):
    def __init__(self, app: ASGIApp, origins: Sequence[str]) -> None:
        super().__init__(
            app,
            allow_origins=origins,
            allow_methods=("GET", "POST", "DELETE"),
            allow_headers=("*",),
            expose_headers=("ETag", "Location", "Retry-After", "Idempotent-Replayed"),
        )

    def preflight_response(self, request_headers: Headers) -> Response:
        response = super().preflight_response(request_headers)
        refused = response.status_code != 200
        return refusal_response(RefusalError("cors_refused")) if refused else response
