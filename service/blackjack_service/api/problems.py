"""Every way that a request is refused, and the one place where an error becomes a reply."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from pydantic import ValidationError
from starlette.responses import Response

from blackjack_schemas.problems import PROBLEM_MEDIA_TYPE, Problem
from blackjack_service.odds.grading import ChartGapError
from blackjack_service.rules.options import RulesClashError
from blackjack_service.rules.shoe import ScriptError
from blackjack_service.storage.repository import (
    DamagedRecordError,
    NewerRecordError,
    StoreFullError,
    StoreUnavailableError,
)
from blackjack_service.workers.solver import SolverBusyError
from blackjack_service.workers.worker import WorkerLostError

# Each code with its status and its usual detail. OpenAPI and the docs are held to this table.
CODES: Mapping[str, tuple[int, str]] = {
    "unreadable_body": (400, "The body is not JSON in UTF-8 or UTF-16."),
    "cors_refused": (400, "BLACKJACK_CORS_ORIGINS does not allow this origin or this method."),
    "game_not_found": (404, "There is no such game, or it expired. Deal one with POST /games."),
    "match_not_found": (404, "There is no such match, or it expired. Deal one with POST /matches."),
    "no_such_action": (404, "There is no such action."),
    "no_such_route": (404, "There is no such route. GET /docs lists them."),
    "method_not_allowed": (405, "This path does not take that method. See the Allow header."),
    "body_too_slow": (408, "The body did not arrive in time. Send it again."),
    "move_not_open": (409, "That move is not open now. Choose one of `actions`."),
    "game_finished": (409, "The game is finished. Deal another with POST /games."),
    "match_finished": (409, "The match is finished. Deal another with POST /matches."),
    "stale_version": (412, "If-Match does not name the current version. Read the state again."),
    "body_too_large": (413, "The body is over the size limit."),
    "body_too_deep": (413, "The body is nested too deeply."),
    "invalid_request": (
        422,
        "A field or query parameter is unknown, missing or has a wrong value.",
    ),
    "rules_clash": (422, "Two options cannot hold together. Change one of them."),
    "script_exceeds_shoe": (422, "`cards` asks for more of a card than the shoe holds."),
    "chart_incomplete": (422, "The chart can reach a situation for which it has no open move."),
    "rate_limited": (429, "You are sending requests too fast. Wait for Retry-After seconds."),
    "damaged_record": (500, "Its stored record is damaged. Others are unaffected: deal a new one."),
    "newer_record": (500, "It was stored by a later release. Ask an upgraded server for it."),
    "internal_error": (500, "The server failed. Its log says where."),
    "store_full": (
        503,
        "The store is full. Finish or delete what you have open, or try again soon.",
    ),
    "store_unavailable": (
        503,
        "The store is out of reach. A move may have been made, so retry it only with If-Match.",
    ),
    "server_busy": (503, "Too much heavy work is queued. Try again soon."),
}

_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}  # Python renames these in 3.13
_ERRORS_NAMED = 5


class RefusalError(Exception):
    """`fields` are further members of the problem."""

    def __init__(
        self, code: str, detail: str = "", headers: Mapping[str, str] = {}, **fields: Any
    ) -> None:
        super().__init__(code)
        status, usual = CODES[code]
        title = _TITLES.get(status) or HTTPStatus(status).phrase
        self.problem = Problem(
            title=title, status=status, code=code, detail=detail or usual, **fields
        )
        self.headers = {"Cache-Control": "no-store", **headers}
        if status in (429, 503):
            self.headers.setdefault("Retry-After", "1")

    def response(self) -> Response:
        body = self.problem.model_dump_json(exclude_none=True) + "\n"
        return Response(body, self.problem.status, self.headers, PROBLEM_MEDIA_TYPE)


def refusal_for(error: Exception) -> RefusalError:
    match error:
        case RefusalError():
            return error
        case RulesClashError():
            return RefusalError("rules_clash", f"{error}. Change one of the two.")
        case ScriptError():
            return RefusalError("script_exceeds_shoe", f"In `cards`, {error}.")
        case ChartGapError():
            return RefusalError("chart_incomplete", str(error))
        case StoreFullError():
            return RefusalError("store_full", headers={"Retry-After": "5"})
        case StoreUnavailableError():
            return RefusalError("store_unavailable")
        case DamagedRecordError():
            return RefusalError("damaged_record")
        case NewerRecordError():
            return RefusalError("newer_record")
        case SolverBusyError() | WorkerLostError():
            return RefusalError("server_busy", headers={"Retry-After": "2"})
    return RefusalError("internal_error")


def describe_invalid(invalid: ValidationError) -> str:
    faults = []
    for error in invalid.errors()[:_ERRORS_NAMED]:
        place = "".join(f"[{at}]" if isinstance(at, int) else f".{at}" for at in error["loc"])
        fault = "it is required" if error["type"] == "missing" else error["msg"]
        name = f"`{place[1:]}`" if place else "The body"
        faults.append(f"{name}: {fault.removeprefix('Value error, ')}.")
    return " ".join(faults)


_CODES_OF: Mapping[str, tuple[str, ...]] = {
    "body": (
        "unreadable_body",
        "body_too_slow",
        "body_too_large",
        "body_too_deep",
        "invalid_request",
    ),
    "record": ("store_unavailable", "damaged_record", "newer_record"),
}


def refusals(*codes: str) -> dict[int | str, dict[str, Any]]:
    """OpenAPI responses for these codes; "body" and "record" stand for groups of them."""
    responses: dict[int | str, dict[str, Any]] = {}
    for code in (member for name in codes for member in _CODES_OF.get(name, (name,))):
        refusal = RefusalError(code)
        content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": {}}
        response = responses.setdefault(
            refusal.problem.status, {"description": "", "content": {PROBLEM_MEDIA_TYPE: content}}
        )
        response["description"] += f"- `{code}`: {refusal.problem.detail}\n"
        example = {"value": refusal.problem.model_dump(exclude_none=True)}
        response["content"][PROBLEM_MEDIA_TYPE]["examples"][code] = example
        if "Retry-After" in refusal.headers:
            seconds = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
            response["headers"] = {"Retry-After": seconds}
    return responses
