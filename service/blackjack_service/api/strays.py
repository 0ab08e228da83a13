"""Requests that match no route, or no method of one."""

from typing import NoReturn

from fastapi import FastAPI, Request
from starlette.exceptions import HTTPException
from starlette.routing import Route
from starlette.types import Receive, Scope, Send

from blackjack_schemas.base import quote
from blackjack_schemas.moves import ACTIONS
from blackjack_service.api.problems import RefusalError


def install(app: FastAPI) -> None:
    async def no_route(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await app.router.not_found(scope, receive, send)
            return
        root = scope.get("root_path", "")
        parts = _tidy(scope["path"].removeprefix(root))
        if (path := root + "/" + "/".join(parts)) != scope["path"]:
            scope["path"] = path
            await app.router.app(scope, receive, send)
        elif len(parts) == 3 and parts[0] in ("games", "matches"):
            posts, gets = (
                (ACTIONS, "advice or review") if parts[0] == "games" else (["moves"], "review")
            )
            detail = (
                f"There is no action {quote(parts[2])}. POST {', '.join(posts)}; or GET {gets}."
            )
            raise RefusalError("no_such_action", detail)
        else:
            raise RefusalError("no_such_route")

    async def refuse(request: Request, error: Exception) -> NoReturn:
        """Starlette raises these for a wrong method, and for a static file that is not there."""
        if not isinstance(error, HTTPException) or error.status_code != 405:
            raise RefusalError("no_such_route")
        template = getattr(request.scope.get("route"), "path", None)
        siblings = [r for r in app.routes if isinstance(r, Route) and r.path == template]
        allow = ", ".join(sorted(m for route in siblings for m in route.methods or ())) or "GET"
        detail = f"This path does not take {request.method}. Use {allow}."
        raise RefusalError("method_not_allowed", detail, {"Allow": allow})

    app.router.default = no_route
    app.exception_handlers[HTTPException] = refuse


def _tidy(path: str) -> list[str]:
    """Forgive a last slash, and letter case or `_` in everything but the id."""
    parts = path.rstrip("/").split("/")[1:]
    return [part if n == 1 else part.lower().replace("_", "-") for n, part in enumerate(parts)]
