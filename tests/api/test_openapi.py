import json
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from httpx_sse import connect_sse
from openapi_spec_validator import OpenAPIV31SpecValidator
from pydantic import ValidationError

from blackjack_schemas import RuleOverrides
from blackjack_service.api.problems import CODES
from blackjack_service.rules.options import OPTIONS, PRESETS
from tests.warm.interpreter import server

ROOT = Path(__file__).parents[2]
DOCUMENT = json.loads((ROOT / "openapi" / "openapi.json").read_text())
OPERATIONS = {
    operation["operationId"]: (path, operation)
    for path, methods in DOCUMENT["paths"].items()
    for operation in methods.values()
}
SCHEMATHESIS = """
import atexit, gc
gc.set_threshold(200_000)
atexit.register(gc.freeze)
from schemathesis.cli import schemathesis
schemathesis()
"""


def examples_of(name):
    body = OPERATIONS[name][1]["requestBody"]["content"]["application/json"]
    return [example["value"] for example in body["examples"].values()]


def test_the_file_has_not_drifted(http):
    assert http.get("/openapi.json").json() == DOCUMENT, "run `make openapi`"


def test_it_is_valid_openapi_3_1():
    OpenAPIV31SpecValidator(DOCUMENT).validate()


def test_the_streams_event_is_as_described(live):
    stream = OPERATIONS["watch_table"][1]["responses"]["200"]["content"]["text/event-stream"]
    fields = stream["x-itemSchema"]["properties"]
    with httpx.Client(base_url=live.url, verify=False) as http:
        table = http.post("/tables").headers["location"]
        with connect_sse(http, "GET", f"{table}/events") as source:
            event = next(source.iter_sse())
    assert event.event in fields["event"]["enum"]
    name = fields["data"]["contentSchema"]["anyOf"][0]["$ref"].rpartition("/")[2]
    assert set(event.json()) == set(DOCUMENT["components"]["schemas"][name]["properties"])


def test_no_field_has_a_default_that_a_generated_client_would_send():
    """With the lab's defaults filled in, `{"preset": "casino"}` would not get casino's rules."""
    assert '"default":' not in json.dumps(DOCUMENT["components"]["schemas"])


def test_each_description_stands_alone_for_tools_that_drop_the_summary(http):
    document = http.get("/openapi.json").json()
    texts = [op["description"] for item in document["paths"].values() for op in item.values()]
    assert len(set(texts)) == len(texts)
    assert [text for text in texts if not re.match(r"[A-Z][a-z]+s ", text)] == []  # what it does
    assert not re.search(r"swagger|\btry it", json.dumps(document), re.IGNORECASE)


def test_every_operation_and_field_is_described():
    for _, operation in OPERATIONS.values():
        assert operation["summary"]
        assert operation["description"]
    for name, schema in DOCUMENT["components"]["schemas"].items():
        for field, definition in schema["properties"].items():
            assert "description" in definition or "$ref" in definition, f"{name}.{field}"


def test_every_error_is_declared_as_a_problem():
    declared = ""
    for _, operation in OPERATIONS.values():
        for status, response in operation["responses"].items():
            if int(status) >= 400:
                assert list(response["content"]) == ["application/problem+json"]
                declared += response["description"]
    outside_any_route = {"no_such_route", "no_such_action", "method_not_allowed", "cors_refused"}
    assert {code for code in CODES if f"`{code}`" not in declared} == outside_any_route


@pytest.mark.parametrize(
    "name",
    [name for name, (_, op) in OPERATIONS.items() if "requestBody" in op and name != "step_match"],
)
def test_every_example_succeeds_as_it_stands(http, name):
    """Each is sent to a resource made from an example."""

    def post(operation, body, to=None):
        return http.post(OPERATIONS[operation][0].format(**to or {}), json=body).raise_for_status()

    ace = {"cards": ["A", 9]}
    assert ace in examples_of("create_game")
    assert ace in examples_of("create_table")
    for example in examples_of(name):
        game, table = post("create_game", ace).json(), post("create_table", ace).json()
        player = post("join_table", examples_of("join_table")[-1], table).json()
        if name == "player_choose_ace":
            post("bet", examples_of("bet")[0], player)
        made = {"games": game, "tables": table, "players": player}
        assert post(name, example, made.get(OPERATIONS[name][0].split("/")[1])).is_success


def test_each_example_of_a_step_fits_the_match_that_it_names(http):
    lab, casino, shoes = (
        http.post("/matches", json=body).headers["location"] for body in examples_of("create_match")
    )
    for match, step in zip((lab, lab, casino, shoes), examples_of("step_match"), strict=True):
        assert http.post(f"{match}/moves", json=step).status_code == 200


def test_schemathesis_finds_no_crash_and_no_reply_outside_the_schema(tmp_path):
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,"
    checks += "response_headers_conformance,response_schema_conformance,use_after_free"
    # Each new game or count takes seconds to solve, and `/simulations` covers the same fields.
    (tmp_path / "schemathesis.toml").write_text(
        """
        [[operations]]
        include-operation-id = "get_indices"
        generation.max-examples = 2
        phases.coverage.enabled = false
        phases.examples.enabled = false
        """
    )
    with server(rate_limit="off", match_memory_mb=4096) as service:
        run = subprocess.run(
            [
                *(sys.executable, "-c", SCHEMATHESIS, "run", f"{service.url}/openapi.json"),
                *("--checks", checks, "--seed", "1", "--max-examples", "10"),
                *("--exclude-operation-id", "watch_table"),  # a stream never ends
                *("--generation-database", "none", "--request-timeout", "60", "--no-color"),
            ],
            cwd=tmp_path,
            # `requests` searches every variable for a proxy, for each of thousands of requests.
            env={"HYPOTHESIS_STORAGE_DIRECTORY": str(ROOT / ".hypothesis")},
            capture_output=True,
            text=True,
        )
        metrics = httpx.get(f"{service.url}/metrics").text
    assert run.returncode == 0, run.stdout + run.stderr
    assert 'route="/games/{id}/hit",status="200"' in metrics, "no link was followed"


def test_the_api_offers_exactly_the_cores_options_and_presets():
    schemas = DOCUMENT["components"]["schemas"]
    assert schemas["NewGame"]["properties"]["preset"]["enum"] == list(PRESETS)
    assert list(schemas["Rules"]["properties"]) == list(OPTIONS)
    for option, values in OPTIONS.items():
        assert schemas["Rules"]["properties"][option].get("enum", list(values)) == list(values)
        accepted = set()
        for value in (*values, None, *range(-1, 20)):
            with suppress(ValidationError):
                accepted.add(getattr(RuleOverrides(**{option: value}), option))
        assert accepted == set(values)
