"""The exception handlers: the one place where an error becomes a reply."""

import json
import textwrap
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from blackjack_service.api.bodies import MalformedJsonError
from blackjack_service.api.openapi.document import EXAMPLE_REQUESTS
from blackjack_service.api.problems import problem_response, refusal_response
from blackjack_service.api.routes.pages import is_navigation, not_found_page
from blackjack_service.api.stopping import server_stopping
from blackjack_service.api.unmatched import wrong_method
from blackjack_service.play.refusals import RefusalError, invalid_fields
from blackjack_service.rules.options import RulesClashError
from blackjack_service.rules.shoe import ScriptError
from blackjack_service.states.gaps import ChartGapError
from blackjack_service.storage.repository import (
    DamagedRecordError,
    NewerRecordError,
    ShareUsedError,
    StoreFullError,
    StoreUnavailableError,
    TooManyStreamsError,
)
from blackjack_service.workers.fair_queue import QueueFullError
from blackjack_service.workers.lane import LaneStoppedError
from blackjack_service.workers.worker import WorkerLostError

# Errors whose own text is not shown to the caller.
_CODE_OF: dict[type[Exception], str] = {
    StoreFullError: "store_full",
    StoreUnavailableError: "store_unavailable",
    TooManyStreamsError: "too_many_streams",
    DamagedRecordError: "damaged_record",
    NewerRecordError: "newer_record",
    QueueFullError: "server_busy",
    WorkerLostError: "worker_failed",
}
_WITH_DETAIL = (
    RefusalError,
    RequestValidationError,
    RulesClashError,
    ScriptError,
    ChartGapError,
    LaneStoppedError,
)
_CLIENT_CLOSED_REQUEST = 499  # nginx's status for this; only the metrics see it
_LONGEST_EXAMPLE = 100  # characters
_WRONG_ADDRESS = "no_such_route", "no_such_action", "method_not_allowed"
_CODE_OF_STATUS = {status.value: status.name.lower() for status in HTTPStatus}


def install(app: FastAPI) -> None:
    for error in (*_CODE_OF, *_WITH_DETAIL):
        app.add_exception_handler(error, refuse)
    app.exception_handler(HTTPException)(_answer_http_exception)
    app.add_exception_handler(ClientDisconnect, _answer_disconnect)


async def refuse(request: Request, error: Exception) -> Response:
    refusal = _refusal_for(error)
    if _is_not_a_json_object(error):
        refusal.detail += _example_body(request.scope["route"])
    request.scope["blackjack.refusal"] = refusal.code, error
    problem = refusal_response(refusal)
    if refusal.code in _WRONG_ADDRESS and is_navigation(request):
        page = not_found_page(request, problem.status_code)
        if allowed := problem.headers.get("Allow"):
            page.headers["Allow"] = allowed
        return page
    return problem


def _refusal_for(error: Exception) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case RequestValidationError():
            return invalid_fields([each | {"loc": each["loc"][1:]} for each in error.errors()])
        case RulesClashError():
            clashes = [clash._asdict() for clash in error.clashes]
            which = "one of the two" if len(clashes) == 1 else "one option of each pair"
            return RefusalError("rules_clash", f"{error}. Change {which}.", clashes=clashes)
        case ScriptError():
            errors = [{"field": ["cards", error.position], "detail": str(error)}]
            return RefusalError("script_exceeds_shoe", f"In `cards`, {error}.", errors=errors)
        case ShareUsedError():
            detail = (
                "Your address already holds its share of the store's room. Room returns as games, "
                "matches and tables expire, or as you DELETE games and matches."
            )
            return RefusalError("store_full", detail)
        case ChartGapError():
            return RefusalError("chart_incomplete", str(error))
        case LaneStoppedError():
            return server_stopping()
    codes = (code for kind, code in _CODE_OF.items() if isinstance(error, kind))
    return RefusalError(next(codes, "internal_error"))


def _is_not_a_json_object(error: Exception) -> bool:
    if isinstance(error, RequestValidationError):
        return not isinstance(error.body, dict | None)
    return isinstance(error, MalformedJsonError)


def _example_body(route: APIRoute) -> str:
    """A sentence with the shortest of the route's examples in the OpenAPI document."""
    if not route.body_field:
        return " This route needs no body."
    examples = [json.dumps(body) for body in EXAMPLE_REQUESTS.get(route.name, {}).values() if body]
    shortest = textwrap.shorten(min(examples, key=len, default=""), _LONGEST_EXAMPLE)
    return shortest and f" An example for this route: {shortest}"


async def _answer_http_exception(request: Request, error: HTTPException) -> Response:
    """From the router, the static files, or code that was added to the app, such as a login."""
    route = request.scope.get("route")
    if not (isinstance(route, APIRoute) and request.method in (route.methods or ())):
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            return await refuse(request, wrong_method(request))
        if error.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.BAD_REQUEST):
            return await refuse(request, RefusalError("no_such_route"))
    if error.status_code < HTTPStatus.BAD_REQUEST:
        return Response(status_code=error.status_code, headers=error.headers)
    code = _CODE_OF_STATUS.get(error.status_code, f"http_{error.status_code}")
    return problem_response(error.status_code, code, str(error.detail), error.headers or {})


async def _answer_disconnect(request: Request, error: Exception) -> Response:
    return Response(status_code=_CLIENT_CLOSED_REQUEST)
