"""Every way that a request is refused, as an RFC 9457 problem and in the OpenAPI document."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Response

from blackjack_schemas.problems import PROBLEM_MEDIA_TYPE, Problem
from blackjack_service.play.refusals import RefusalError

# Each code with its status and its usual detail. A test holds the docs to this table.
CODES: Mapping[str, tuple[int, str]] = {
    "unreadable_body": (400, "The body is not JSON in UTF-8 or UTF-16."),
    "cors_refused": (400, "BLACKJACK_CORS_ORIGINS does not allow this origin or this method."),
    "game_not_found": (404, "There is no such game, or it expired. Deal one with POST /games."),
    "match_not_found": (404, "There is no such match, or it expired. Deal one with POST /matches."),
    "table_not_found": (404, "There is no such table, or it expired. Open one with POST /tables."),
    "player_not_found": (
        404,
        "There is no such player, or the table has expired.",
    ),
    "shoe_not_found": (404, "A table keeps the shoe in play and the three before it."),
    "no_such_action": (404, "There is no such action."),
    "no_such_route": (404, "There is no such route. GET /help/routes lists them."),
    "method_not_allowed": (405, "This path does not take that method. See the Allow header."),
    "body_too_slow": (408, "The body did not arrive in time. Send it again."),
    "move_not_open": (409, "That move is not open now. Choose one of `actions`."),
    "game_finished": (409, "The game is finished. Deal another with POST /games."),
    "match_finished": (409, "The match is finished. Deal another with POST /matches."),
    "table_full": (409, "Every seat is taken. Watch until one is free, or open another table."),
    "not_your_turn": (409, "It is not your turn. Wait until `actions` lists the move."),
    "not_reviewable": (409, "A match of shoes has no review, because regret assumes a full shoe."),
    "stale_version": (412, "If-Match does not name the current version. Read the state again."),
    "body_too_large": (413, "The body is over the size limit."),
    "body_too_deep": (413, "The body is nested over 200 levels deep."),
    "invalid_request": (
        422,
        "A field or query parameter is unknown, missing or has a wrong value.",
    ),
    "rules_clash": (422, "Two options cannot hold together. Change one of them."),
    "script_exceeds_shoe": (422, "`cards` asks for more of a card than the shoe holds."),
    "chart_incomplete": (422, "The chart can reach a situation for which it has no open move."),
    "impossible_shoe": (422, "`removed` and the cards shown do not fit the shoe."),
    "no_move": (422, "The hand described has nothing to decide."),
    "rate_limited": (429, "You are sending requests too fast. Wait for Retry-After seconds."),
    "damaged_record": (500, "The stored record is damaged or incomplete. Others are unaffected."),
    "newer_record": (500, "It was stored by a later release. Ask an upgraded server for it."),
    "internal_error": (500, "The server failed. Its log says where."),
    "store_full": (
        503,
        "The store has no room for another. Room returns as games, matches and tables expire or "
        "are deleted. Those that it holds can still be played.",
    ),
    "store_unavailable": (
        503,
        "The store cannot be reached. A move may have been made, so retry it only with If-Match.",
    ),
    "too_many_streams": (
        503,
        "Too many streams are open, on this server or from your address. Try again soon.",
    ),
    "server_busy": (503, "Too much heavy work is queued. Try again soon."),
    "worker_failed": (
        503,
        "The process that ran this work stopped. The server's log has the cause. Try again.",
    ),
}

_TITLES = {status.value: status.phrase for status in HTTPStatus}
_TITLES |= {413: "Content Too Large", 422: "Unprocessable Content"}  # as from Python 3.13
_RETRY_SECONDS = {
    "rate_limited": 1,
    "store_unavailable": 1,
    "server_busy": 2,
    "worker_failed": 1,
    "too_many_streams": 5,
    "store_full": 5,
}


class HttpRefusalError(RefusalError):
    def __init__(self, code: str, detail: str, headers: Mapping[str, str]) -> None:
        super().__init__(code, detail)
        self.headers = headers


def refusal_response(refusal: RefusalError) -> Response:
    code, (status, usual) = refusal.code, CODES[refusal.code]
    headers = {"Retry-After": str(_RETRY_SECONDS[code])} if code in _RETRY_SECONDS else {}
    if isinstance(refusal, HttpRefusalError):
        headers |= refusal.headers
    return problem_response(status, code, refusal.detail or usual, headers, **refusal.members)


def problem_response(
    status: int, code: str, detail: str, headers: Mapping[str, str], **members: Any
) -> Response:
    body = _problem(status, code, detail, **members).model_dump_json(exclude_none=True) + "\n"
    return Response(body, status, {"Cache-Control": "no-store", **headers}, PROBLEM_MEDIA_TYPE)


def _problem(status: int, code: str, detail: str, **members: Any) -> Problem:
    title = _TITLES.get(status, "Error")
    return Problem(title=title, status=status, code=code, detail=detail, **members)


_CODES_OF: Mapping[str, tuple[str, ...]] = {
    "body": (
        "unreadable_body",
        "body_too_slow",
        "body_too_large",
        "body_too_deep",
        "invalid_request",
    ),
    "record": ("store_unavailable", "damaged_record", "newer_record"),
    "server_busy": ("server_busy", "worker_failed"),
}


def refusals(*codes: str) -> dict[int | str, dict[str, Any]]:
    """OpenAPI responses for these codes. A name in `_CODES_OF` stands for its group."""
    responses: dict[int | str, dict[str, Any]] = {}
    for code in (member for name in codes for member in _CODES_OF.get(name, (name,))):
        problem = _problem(CODES[code][0], code, CODES[code][1])
        content = {"schema": {"$ref": "#/components/schemas/Problem"}, "examples": {}}
        response = responses.setdefault(
            problem.status, {"description": "", "content": {PROBLEM_MEDIA_TYPE: content}}
        )
        response["description"] += f"- `{code}`: {problem.detail}\n"
        example = {"value": problem.model_dump(exclude_none=True)}
        response["content"][PROBLEM_MEDIA_TYPE]["examples"][code] = example
        if code in _RETRY_SECONDS:
            seconds = {"description": "Seconds to wait.", "schema": {"type": "integer"}}
            response["headers"] = {"Retry-After": seconds}
    return responses
