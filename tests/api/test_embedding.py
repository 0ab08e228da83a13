"""The app is ordinary FastAPI: whatever its docs teach works on it."""

import logging
from typing import Annotated

import pytest
from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import PlainTextResponse
from fastapi.security import APIKeyQuery, HTTPBearer
from fastapi.testclient import TestClient
from pydantic import AliasChoices, BaseModel, Field, ValidationError

from blackjack_schemas import GameState, Health
from blackjack_service.api.dependencies import ServicesDep, get_services
from blackjack_service.api.json_route import json_router
from blackjack_service.app import create_app
from blackjack_service.play.views import games as game_views
from blackjack_service.server.logs import JsonFormatter
from blackjack_service.settings import Settings


def deny():
    raise HTTPException(401, "Log in first.", {"WWW-Authenticate": "Bearer"})


@pytest.fixture
def document(http):
    """The shared app's OpenAPI document. Each app takes half a second to build its own."""
    return http.get("/openapi.json").json()


def test_a_login_guards_every_route_but_the_probes_and_pages(http_to, document):
    http = http_to(create_app(Settings(), dependencies=[Depends(deny)]))
    statuses = {
        (method, path): http.request(method, path.format(id="x", number=1)).status_code
        for path, methods in document["paths"].items()
        for method in methods
    }
    let_in = {path for (_, path), status in statuses.items() if status != 401}
    assert let_in == {"/health", "/ready", "/capacity", "/metrics", "/help", "/help/routes"}
    assert {http.get(path).status_code for path in ("/", "/docs")} == {200}
    for other_spelling in ("/GAMES/", "/games/x/ace-1"):
        assert http.post(other_spelling).status_code == 401

    refusal = http.post("/games")
    assert (refusal.status_code, refusal.headers["www-authenticate"]) == (401, "Bearer")
    assert (refusal.json()["code"], refusal.json()["detail"]) == ("unauthorized", "Log in first.")


def test_an_http_exception_may_have_a_status_that_has_no_name(http_to):
    def expired():
        raise HTTPException(419, "The session has expired.")

    refusal = http_to(create_app(Settings(), dependencies=[Depends(expired)])).post("/games")
    assert (refusal.status_code, refusal.json()["code"]) == (419, "http_419")
    assert refusal.json()["detail"] == "The session has expired."


@pytest.mark.parametrize("handled", [Exception, 500])
def test_a_handler_of_ones_own_gets_crashes_and_nothing_else(handled):
    def crash(id: str = ""):
        if id:
            raise KeyError(id)

    app = create_app(Settings(rate_limit="2/hour"), dependencies=[Depends(crash)])
    app.add_exception_handler(handled, lambda _, error: PlainTextResponse(repr(error), 500))
    with TestClient(app, raise_server_exceptions=False) as http:
        assert http.get("/games/x").text == "KeyError('x')"
        assert http.post("/games", json={"preset": "none"}).json()["code"] == "invalid_request"
        assert http.post("/games").json()["code"] == "rate_limited"
        assert 'route="/games/{id}",status="500"} 1' in http.get("/metrics").text


def test_the_lifespan_can_run_again():
    app, games = create_app(Settings()), []
    for dealer in 9, 10:
        with TestClient(app) as http:
            games.append(http.post("/games", json={"cards": [7]}).headers["location"])
            assert http.get(games[0]).status_code == 200
            assert (
                http.post(
                    "/advice", json={"preset": "casino", "hand": [10, 6], "dealer": dealer}
                ).status_code
                == 200
            )
            assert http.post("/matches", json={"games": 5000, "seats": 5000}).status_code == 201


def test_a_post_takes_the_query_parameters_that_it_declares(http_to):
    rooms = []

    def note_room(room: int, _: Annotated[str, Depends(APIKeyQuery(name="key"))]):
        rooms.append(room)

    http = http_to(create_app(Settings(), dependencies=[Depends(note_room)]))
    assert http.post("/games?room=7&key=k").status_code == 201
    assert "`room`" in http.post("/games?room=seven&key=k").json()["detail"]
    assert '"decks"' in http.post("/games?room=7&key=k&decks=2").json()["detail"]
    assert rooms == [7]


class Login(BaseModel):
    user: str
    api_key: str = Field(alias="api-key")
    room: int = Field(default=1, validation_alias=AliasChoices("room", "class"))


class OpenLogin(Login, extra="allow"):
    pass


@pytest.mark.parametrize(
    ("model", "with_another"), [(Login, 422), (Login | None, 422), (OpenLogin, 201)]
)
def test_a_post_takes_the_fields_of_a_query_model(http_to, model, with_another):
    def log_in(login: Annotated[model, Query()]):
        assert (login.user, login.api_key, login.room) == ("ann", "k", 7)

    http = http_to(create_app(Settings(), dependencies=[Depends(log_in)]))
    assert http.post("/games?user=ann&api-key=k&class=7").status_code == 201
    assert http.post("/games?user=ann&api-key=k&class=7&decks=2").status_code == with_another


def test_dependencies_can_be_overridden(http_to):
    app, other = create_app(Settings(), dependencies=[Depends(deny)]), create_app(Settings())
    app.dependency_overrides = {deny: lambda: None, get_services: lambda: other.state.services}
    game = http_to(app).post("/games").headers["location"]
    assert http_to(other).get(game).status_code == 200


def test_added_routes_and_a_security_scheme_work_and_reach_the_document(http_to):
    app = create_app(Settings(max_games=7), dependencies=[Depends(HTTPBearer())])
    router = json_router("mine")

    @router.get("/mine")
    def mine(word: str, services: ServicesDep) -> Health:
        return Health(status=f"{word} {services.settings.max_games}")

    @router.post("/guarded", dependencies=[Depends(deny)])
    def guarded() -> None: ...

    @app.get("/Un_Tagged")
    def untagged():
        raise HTTPException(404, "No such thing.")

    app.include_router(router)
    http = http_to(app)
    assert http.get("/mine?word=hello").json() == {"status": "hello 7"}
    assert http.post("/guarded").status_code == 401
    assert http.get("/Un_Tagged").json()["detail"] == "No such thing."
    assert http.post("/games", headers={"Authorization": "Bearer x"}).status_code == 201
    paths = http.get("/openapi.json").json()["paths"]
    assert {"/mine", "/Un_Tagged"} <= set(paths)
    assert paths["/games"]["post"]["security"] == [{"HTTPBearer": []}]


@pytest.mark.parametrize(("mounted", "sent"), [(True, "/casino"), (False, "/casino"), (False, "")])
def test_under_a_prefix(http_to, document, mounted, sent):
    site = app = create_app(Settings(rate_limit="8/hour", root_path="" if mounted else "casino/"))
    app.openapi = lambda: document
    if mounted:
        site = FastAPI()
        site.mount("/casino", app)
    http = http_to(site)
    dealt = http.post(f"{sent}/games", json={"cards": [2, 3]})
    game = f"/games/{dealt.json()['id']}"
    assert dealt.headers["location"] == f"/casino{game}"
    assert http.post(f"{sent}{game}/Hit/").json()["history"] == ["hit"]
    assert http.post(f"{sent}{game}").headers["allow"] == "DELETE, GET, HEAD"
    assert http.post(f"{sent}{game}/twist").json()["code"] == "no_such_action"
    assert http.get(f"{sent}/openapi.json").json()["servers"] == [{"url": "/casino"}]
    assert "URL=http://test/casino\n" in http.get(f"{sent}/help").text
    assert http.get(f"{sent}/static/icon.svg").status_code == 200
    assert http.get(f"{sent}/").status_code == 200
    assert http.get(f"{sent}/presets").status_code == 429
    assert http.get(f"{sent}/health").status_code == 200
    assert 'route="/games/{id}/hit"' in http.get(f"{sent}/metrics").text


def test_a_misspelt_status_never_goes_out(http_with, monkeypatch):
    http = http_with()
    game = http.post("/games", json={"cards": [7]}).json()
    monkeypatch.setitem(game_views._STATUS, (), "finnished")
    assert http.post(f"/games/{game['id']}/stand").json()["code"] == "internal_error"


def test_a_client_reads_a_status_and_a_field_that_it_does_not_know(http):
    later = http.post("/games").json() | {"status": "paused", "tip": 1}
    assert GameState.model_validate(later).status == "paused"
    with pytest.raises(ValidationError, match="2 validation errors"):
        GameState.checked(**later)


def test_a_crash_is_a_problem_and_its_log_holds_no_secret(http_to, caplog):
    def crash(id: str):
        raise KeyError(f"{id} redis://:hunter2@host")

    settings = Settings(cors_origins="*", access_log=True)
    http = http_to(create_app(settings, dependencies=[Depends(crash)]))
    with caplog.at_level(logging.INFO, "blackjack"):
        crashes = [http.get("/games/SECRET", headers={"Origin": "http://a"}) for _ in range(2)]
    logged = [JsonFormatter().format(r) for r in caplog.records if r.name == "blackjack"]

    assert {(c.status_code, c.json()["code"]) for c in crashes} == {(500, "internal_error")}
    assert crashes[0].headers["access-control-allow-origin"] == "*"
    assert all(part in logged[0] for part in ('"KeyError"', "test_embedding.py", "/games/{id}"))
    told = "".join(logged) + crashes[0].text + http.get("/metrics").text
    assert "SECRET" not in told
    assert "hunter2" not in told
    assert 'blackjack_problems_total{code="internal_error"} 2' in told
