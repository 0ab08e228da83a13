"""The OpenAPI document: FastAPI's, with our errors, headers, links and examples."""

import json
from functools import cache
from typing import Any

from fastapi import FastAPI
from fastapi.encoders import jsonable_encoder
from fastapi.openapi.utils import get_openapi

from blackjack_schemas import Problem
from blackjack_service.api.openapi.examples import counting, games, matches, odds, tables
from blackjack_service.api.problems import refusals
from blackjack_service.rules.options import NEEDS

Json = dict[str, Any]

_DESCRIPTION = """\
Get closer to 21 than the dealer without going over. Number cards count their number; jacks, queens
and kings count 10; an ace counts 1 or 11. The dealer draws until 17.

1. **Deal** with `POST /games`. The default is a classroom game in which you start with one card and
   choose what each ace counts. `{"preset": "casino"}` gives the casino game.
2. **Move** with `POST /games/{id}/<action>`, for any of the reply's `actions`.
3. **Stop** when `status` is `finished`. `result.net` is what you won, in bets.

To retry a move safely, send the last `ETag` as `If-Match`. Errors are RFC 9457 problems with a
stable `code`; an unknown path gets 404 and a wrong method 405, in the same shape. A body is read as
JSON whatever its `Content-Type`. Replies may grow: ignore fields that you do not know, and expect
new values of `status`, `source` and `code`.
"""
_TAGS = {
    "games": "Deal and play one game, a move at a time.",
    "odds": "The best move, what a mistake costs, and the house edge: computed, not simulated.",
    "tables": "Up to seven players with chips, and a shoe that lasts for many rounds.",
    "matches": "Many games at once, for bots.",
    "counting": "What counting cards wins, and the counts at which to change a play.",
    "help": "A plain-text guide, for a terminal.",
    "operations": "Probes, capacity and metrics.",
}
_EXAMPLES = (games, tables, odds, matches, counting)
EXAMPLE_REQUESTS = {name: each for module in _EXAMPLES for name, each in module.REQUESTS.items()}


def install(app: FastAPI) -> None:
    app.openapi = cache(lambda: _document(app))  # type: ignore[method-assign]


def _document(app: FastAPI) -> Json:
    document = get_openapi(
        title=app.title,
        version=app.version,
        description=_DESCRIPTION,
        routes=app.routes,
        tags=[{"name": name, "description": text} for name, text in _TAGS.items()],
        separate_input_output_schemas=False,
    )
    schemas = document["components"]["schemas"]
    del schemas["HTTPValidationError"], schemas["ValidationError"]
    problem = Problem.model_json_schema(ref_template="#/components/schemas/{model}")
    schemas |= problem.pop("$defs") | {"Problem": problem}
    _describe_defaults(schemas)
    for option, value, needs, needed in NEEDS:
        need = {"when": value, "option": needs, "value": needed}
        schemas["Rules"]["properties"][option].setdefault("x-needs", []).append(need)

    operations = [(path, op) for path, item in document["paths"].items() for op in item.values()]
    replies = {name: reply for module in _EXAMPLES for name, reply in module.replies().items()}
    for path, operation in operations:
        _declare_errors(operation)
        _describe_stream(operation)
        name = operation["operationId"]
        _add_examples(operation, EXAMPLE_REQUESTS.get(name), replies.get(name))
        if "201" in operation["responses"]:
            collection = f"/{path.rpartition('/')[2]}/"
            operation["responses"]["201"]["links"] = {
                name: {"operationId": name, "parameters": {"id": "$response.body#/id"}}
                for name in (op["operationId"] for p, op in operations if p.startswith(collection))
            }
        _declare_headers(operation)
    return document


def _describe_defaults(schemas: Json) -> None:
    """Move each `default` into its description: generators would send it, or require the field."""
    for field in (f for schema in schemas.values() for f in schema.get("properties", {}).values()):
        if (default := field.pop("default", None)) is not None and "description" in field:
            field["description"] += f" Default: `{json.dumps(default)}`."


def _declare_errors(operation: Json) -> None:
    responses = operation["responses"]
    if "application/json" in responses.get("422", {}).get("content", {}):
        del responses["422"]  # FastAPI's own shape, which this service never sends
    if operation.get("tags") != ["operations"]:
        responses["429"] = refusals("rate_limited")[429]
    crash = refusals("internal_error")[500]
    declared = responses.setdefault("500", crash)
    if declared is not crash:
        declared["description"] += crash["description"]
    operation["responses"] = dict(sorted(responses.items()))


def _success(operation: Json) -> Json:
    response: Json = next(iter(operation["responses"].values()))
    return response


def _describe_stream(operation: Json) -> None:
    """FastAPI describes a stream's events in `itemSchema`, which OpenAPI 3.1 does not allow."""
    if stream := _success(operation).get("content", {}).get("text/event-stream"):
        stream["schema"] = {"type": "string"}
        # Not the registered `x-oai-itemSchema`, which OpenAPI Generator refuses.
        stream["x-itemSchema"] = stream.pop("itemSchema")


def _add_examples(operation: Json, requests: Json | None, reply: object) -> None:
    if requests:
        operation["requestBody"]["content"]["application/json"]["examples"] = {
            f"example-{number}": {"summary": title, "value": body}
            for number, (title, body) in enumerate(requests.items(), start=1)
        }
    if reply is not None:
        # The last digits differ between processors, and the document must not.
        text = json.dumps(jsonable_encoder(reply))
        rounded = json.loads(text, parse_float=lambda number: round(float(number), 6) + 0.0)
        _success(operation)["content"]["application/json"]["example"] = rounded


def _declare_headers(operation: Json) -> None:
    success = _success(operation)
    schema = success.get("content", {}).get("application/json", {}).get("schema", {})
    if not schema.get("$ref", "").endswith("State"):
        return
    headers = {"ETag": "The version, quoted. Send it as `If-Match` with the next move."}
    if "201" in operation["responses"]:
        headers["Location"] = "The path of the new resource."
    if "412" in operation["responses"] or "Idempotency-Key" in str(operation.get("parameters")):
        headers["Idempotent-Replayed"] = "`true` if this was a retry, and nothing was done again."
    success["headers"] = {
        name: {"description": text, "schema": {"type": "string"}} for name, text in headers.items()
    }
