"""Routes that FastAPI documents, but whose arguments are bound directly.

FastAPI's general binding costs more than a whole move does, and it would not read a body that curl
labels as a form. An endpoint here takes any of `id`, `if_match`, `body`, `services` and `request`,
and returns a `Response`.
"""

import inspect
from collections.abc import Callable, Iterable
from typing import Annotated, Any, get_args

from fastapi import APIRouter, Depends, Header, Request
from fastapi.routing import APIRoute
from pydantic import BaseModel, WithJsonSchema
from starlette.datastructures import QueryParams
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from blackjack_schemas.base import quote
from blackjack_schemas.games import NoBody
from blackjack_schemas.matches import Step
from blackjack_service.api import bodies
from blackjack_service.api.problems import RefusalError
from blackjack_service.api.services import Services


def _services_of(request: Request) -> Services:
    services: Services = request.app.state.services
    return services


Injected = Annotated[Services, Depends(_services_of)]
IfMatch = Annotated[
    str | None,
    WithJsonSchema({"type": "string"}),
    Header(
        alias="If-Match",
        description="The `ETag` last seen. The move then applies only to that version, and "
        "sending it again is safe.",
    ),
]


class DirectRoute(APIRoute):
    def __init__(self, path: str, endpoint: Callable[..., Any], **options: Any) -> None:
        super().__init__(path, endpoint, **options)
        self._takes = dict(inspect.signature(endpoint).parameters)
        self._body_model = (
            _model_in(self._takes["body"].annotation) if "body" in self._takes else NoBody
        )
        self._body_limit = bodies.MAX_STEP_BYTES if self._body_model is Step else bodies.MAX_BYTES
        self._body_is_optional = "body" not in self._takes or self._takes["body"].default is None
        self.app = self._serve

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        arguments = scope["path_params"]
        if scope["method"] == "POST":
            if scope["query_string"]:
                raise _query_refusal(scope["query_string"])
            headers = dict(scope["headers"])
            length, raw = headers.get(b"content-length"), b""
            if length not in (None, b"0") or b"transfer-encoding" in headers:
                raw = await bodies.read_body(receive, length, self._body_limit)
            if raw or not self._body_is_optional:
                body = bodies.parse_body(raw, self._body_model)
                if "body" in self._takes:
                    arguments["body"] = body
            if b"if-match" in headers and "if_match" in self._takes:
                arguments["if_match"] = headers[b"if-match"].decode("latin-1")
        if "services" in self._takes:
            arguments["services"] = scope["app"].state.services
        if "request" in self._takes:
            arguments["request"] = Request(scope)
        response = await self.endpoint(**arguments)
        await response(scope, receive, send)


class Shortcut:
    """Finds a direct route in one look-up. Whatever it misses goes on to FastAPI's router."""

    def __init__(self, app: ASGIApp, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        self._routes = {
            (method, *route.path.split("/")): route
            for route in routes
            if isinstance(route, DirectRoute)
            for method in route.methods or ()
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        parts, arguments = scope.get("path", "").split("/"), {}
        if len(parts) > 2 and parts[2]:
            arguments["id"], parts[2] = parts[2], "{id}"
        if route := self._routes.get((scope.get("method", ""), *parts)):
            scope["route"], scope["path_params"] = route, arguments
            await route.app(scope, receive, send)
        else:
            await self._app(scope, receive, send)


def _model_in(annotation: Any) -> type[BaseModel]:
    model: type[BaseModel] = (get_args(annotation) or [annotation])[0]
    return model


def _query_refusal(query: bytes) -> RefusalError:
    name = quote(next(iter(QueryParams(query)), ""))
    detail = f"A POST takes no query parameter, but got {name}. Send it in a JSON body."
    return RefusalError("invalid_request", detail)


def direct_router(tag: str) -> APIRouter:
    return APIRouter(route_class=DirectRoute, tags=[tag], generate_unique_id_function=_name_of)


def _name_of(route: APIRoute) -> str:
    return route.name
