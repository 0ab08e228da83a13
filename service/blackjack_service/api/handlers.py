"""The exception handlers: the one place where an error becomes a reply."""

from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from blackjack_service.api.problems import problem_response, refusal_response
from blackjack_service.api.unmatched import wrong_method
from blackjack_service.play.refusals import RefusalError, invalid_fields
from blackjack_service.rules.options import RulesClashError
from blackjack_service.rules.shoe import ScriptError
from blackjack_service.states.gaps import ChartGapError
from blackjack_service.storage.repository import (
    DamagedRecordError,
    NewerRecordError,
    StoreFullError,
    StoreUnavailableError,
    TooManyStreamsError,
)
from blackjack_service.workers.lane import LaneFullError
from blackjack_service.workers.match_work import MatchQueueFullError
from blackjack_service.workers.worker import WorkerLostError

# Errors from below whose text is not for the caller.
_CODE_OF: dict[type[Exception], str] = {
    StoreFullError: "store_full",
    StoreUnavailableError: "store_unavailable",
    TooManyStreamsError: "too_many_streams",
    DamagedRecordError: "damaged_record",
    NewerRecordError: "newer_record",
    LaneFullError: "server_busy",
    WorkerLostError: "server_busy",
    MatchQueueFullError: "server_busy",
}
_EXPLAINED = RefusalError, RequestValidationError, RulesClashError, ScriptError, ChartGapError
_CALLER_LEFT = 499  # nginx's number for it; only the metrics see this


def install(app: FastAPI) -> None:
    for error in (*_CODE_OF, *_EXPLAINED):
        app.add_exception_handler(error, refuse)
    app.exception_handler(HTTPException)(_pass_on)
    app.add_exception_handler(ClientDisconnect, _say_nothing)


async def refuse(request: Request, error: Exception) -> Response:
    refusal = _refusal_for(error)
    request.scope["blackjack.refusal"] = refusal.code, error
    return refusal_response(refusal)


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
        case ChartGapError():
            return RefusalError("chart_incomplete", str(error))
    codes = (code for kind, code in _CODE_OF.items() if isinstance(error, kind))
    return RefusalError(next(codes, "internal_error"))


async def _pass_on(request: Request, error: HTTPException) -> Response:
    """From the router, the static files, or code that was added to the app, such as a login."""
    route = request.scope.get("route")
    if not (isinstance(route, APIRoute) and request.method in (route.methods or ())):
        if error.status_code == HTTPStatus.METHOD_NOT_ALLOWED:
            return await refuse(request, wrong_method(request))
        if error.status_code in (HTTPStatus.NOT_FOUND, HTTPStatus.BAD_REQUEST):
            return await refuse(request, RefusalError("no_such_route"))
    if error.status_code < HTTPStatus.BAD_REQUEST:
        return Response(status_code=error.status_code, headers=error.headers)
    code = HTTPStatus(error.status_code).name.lower()
    return problem_response(error.status_code, code, str(error.detail), error.headers or {})


async def _say_nothing(request: Request, error: Exception) -> Response:
    return Response(status_code=_CALLER_LEFT)
