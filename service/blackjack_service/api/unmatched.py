"""Requests with an unknown path or method: corrected if possible, or else told what exists."""

from fastapi import Request
from fastapi.routing import iter_route_contexts
from starlette.types import Receive, Scope, Send

from blackjack_schemas.base import quote
from blackjack_service.api.middleware.prefix import own_path
from blackjack_service.api.problems import HttpRefusalError
from blackjack_service.play.refusals import RefusalError


async def no_route(scope: Scope, receive: Receive, send: Send) -> None:
    """Tries again without a trailing slash, in lower case and with `-` for `_`. The id is kept."""
    router = scope["app"].router
    if scope["type"] != "http":
        await router.not_found(scope, receive, send)
        return
    request, written = Request(scope), own_path(scope).rstrip("/").split("/")[1:]
    parts = [part if n == 1 else part.lower().replace("_", "-") for n, part in enumerate(written)]
    path = "/" + "/".join(parts)
    if request.method not in _methods_of(request, path):  # `POST /games/` lacks no id
        ending = "/" if own_path(scope).endswith("/") else ""
        if refusal := _missing_parameter(request, path + ending):
            raise refusal
    if path != own_path(scope):
        scope["path"] = scope.get("root_path", "") + path
        await router.app(scope, receive, send)
    elif len(parts) == 3 and (actions := _list_actions(request, f"/{parts[0]}/{{id}}")):
        raise RefusalError("no_such_action", f"There is no action {quote(parts[2])}. {actions}")
    else:
        raise RefusalError("no_such_route")


def wrong_method(request: Request) -> RefusalError:
    if request.method == "OPTIONS" and "access-control-request-method" in request.headers:
        return RefusalError("cors_refused")  # the middleware answers an allowed origin's preflight
    template = getattr(request.scope.get("route"), "path", "")
    if template.endswith("/{id}"):  # `/games/hit` is `/games//hit` with its slashes merged
        unmerged = template.replace("{id}", f"/{request.path_params['id']}")
        if refusal := _missing_parameter(request, unmerged):
            return refusal
    methods = _methods_of(request, template) or {"GET"}  # a static file has no route
    allow = ", ".join(sorted(methods | {"HEAD"} if "GET" in methods else methods))
    detail = f"This path does not take {request.method}. Use {allow}."
    if template.endswith("/{id}") and (actions := _list_actions(request, template)):
        detail += f" Or add an action to it. {actions}"
    return HttpRefusalError("method_not_allowed", detail, {"Allow": allow})


def _methods_of(request: Request, template: str) -> set[str]:
    routes = iter_route_contexts(request.app.routes)
    return {method for route in routes if route.path == template for method in route.methods or ()}


def _missing_parameter(request: Request, path: str) -> RefusalError | None:
    """The refusal for a route's path with a parameter left empty, such as `/games//hit`."""
    parts = path.split("/")
    for route in iter_route_contexts(request.app.routes):
        template = (route.path or "").split("/")
        if len(template) != len(parts):
            continue
        differing = {name: part for name, part in zip(template, parts, strict=True) if name != part}
        empty = [name.strip("{}") for name, part in differing.items() if not part]
        if empty and all(name.startswith("{") for name in differing):
            detail = f"The {empty[0]} is missing from {route.path}. Is a variable not set?"
            return RefusalError("no_such_route", detail)
    return None


def _list_actions(request: Request, template: str) -> str:
    """The routes under a path, such as `POST /hit, /stand; or GET /advice.`"""
    endings: dict[str, list[str]] = {}
    for route in iter_route_contexts(request.app.routes):
        if route.path and route.path.startswith(f"{template}/") and route.include_in_schema:
            endings.setdefault(min(route.methods or ()), []).append(route.path[len(template) :])
    listed = "; or ".join(f"{method} {', '.join(paths)}" for method, paths in endings.items())
    return listed and f"{listed}."
