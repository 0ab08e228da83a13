"""An app can be stopped and started again, and says so when its heavy work fails."""

import pytest
from fastapi.testclient import TestClient

from blackjack_service.app import create_app
from blackjack_service.settings import Settings

HAND = {"preset": "sutton-barto", "hand": [10, 6], "dealer": 10}


@pytest.mark.filterwarnings("error::async_lru.AlruCacheLoopResetWarning")
@pytest.mark.parametrize("store", ["memory", "redis"])
def test_an_app_works_in_a_second_lifespan(request, store):
    url = request.getfixturevalue("redis").url if store == "redis" else store
    app, games = create_app(Settings(store=url)), []

    async def open_stream(table_id):
        """Whether it stays open, and has its table."""
        async with app.state.services.store.watches.open(table_id) as watch:
            return await watch.wait(0), watch.table is not None

    for _ in range(2):
        with TestClient(app) as http:
            games.append(http.post("/games").headers["location"])
            assert {http.get(game).status_code for game in games} == {200}
            assert http.post("/advice", json=HAND).json()["best"] == "hit"
            assert http.post("/odds").status_code == 200
            assert http.post("/matches", json={"games": 3000}).status_code == 201
            assert http.portal.call(open_stream, http.post("/tables").json()["id"]) == (True, True)
            http.portal.call(app.state.services.begin_shutdown)


def test_a_solver_process_that_fails_is_not_called_a_full_queue(
    own_workers, http_with, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text("import os\nos._exit(3)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    reply = http_with().post("/advice", json=HAND)
    assert (reply.status_code, reply.json()["code"]) == (503, "worker_failed")
