"""The manners of every route, as a FastAPI route class.

A body is JSON even if curl labels it a form, and nothing that a POST sends is ignored. A reply is
never cached, and ends in a newline so that a shell's prompt does not run into it.
"""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.dependencies.models import Dependant
from fastapi.routing import APIRoute, iter_route_contexts
from fastapi.security import APIKeyQuery
from pydantic import ValidationError

from blackjack_schemas.base import quote
from blackjack_schemas.games import NoBody
from blackjack_service.api.bodies import MAX_BYTES, parse_body, read_body
from blackjack_service.play.refusals import RefusalError, invalid_fields

BODY_LIMIT = "x-max-body-bytes"  # a route may raise it, in its `openapi_extra`


def json_router(tag: str) -> APIRouter:
    return APIRouter(
        route_class=JsonRoute,
        tags=[tag],
        strict_content_type=False,
        generate_unique_id_function=lambda route: route.name,
    )


class JsonRequest(Request):
    """A request whose body has been read, and has lost its label."""

    def __init__(self, request: Request, body: bytes) -> None:
        super().__init__(request.scope, request.receive)
        self.scope["headers"] = [line for line in request.headers.raw if line[0] != b"content-type"]
        self._content, self._fields = body, parse_body(body)

    async def body(self) -> bytes:
        return self._content or b"{}"

    async def json(self) -> object:
        return self._fields


class JsonRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle, posts = super().get_route_handler(), "POST" in (self.methods or ())

        async def handle_json(request: Request) -> Response:
            response = await handle(await self._read(request) if posts else request)
            response.headers["Cache-Control"] = "no-store"
            if response.media_type == "application/json" and response.body:
                response.body = bytes(response.body) + b"\n"
                response.headers["Content-Length"] = str(len(response.body))
            return response

        return handle_json

    async def _read(self, request: Request) -> Request:
        if request.scope["query_string"]:
            self._refuse_unknown_query(request)
        body = await read_body(request, (self.openapi_extra or {}).get(BODY_LIMIT, MAX_BYTES))
        if self.body_field:
            return JsonRequest(request, body)
        if not body:
            return request
        try:
            NoBody.model_validate(parse_body(body))
        except ValidationError as invalid:
            raise invalid_fields(invalid.errors()) from None
        return JsonRequest(request, body)

    def _refuse_unknown_query(self, request: Request) -> None:
        included = (c for c in iter_route_contexts(request.app.routes) if c.original_route is self)
        known = _query_names(next(included).dependant)
        for name in sorted(request.query_params.keys() - known)[:1]:
            detail = f"This POST takes no query parameter {quote(name)}. Send it in a JSON body."
            raise RefusalError("invalid_request", detail)


def _query_names(dependant: Dependant) -> set[str]:
    names = {parameter.alias for parameter in dependant.query_params}
    if isinstance(dependant.call, APIKeyQuery):
        names.add(dependant.call.model.name)
    return names.union(*map(_query_names, dependant.dependencies))
