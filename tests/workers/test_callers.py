"""A route's work is dropped when its caller hangs up."""

import asyncio
import json
from pathlib import Path

import httpx
import pytest

from blackjack_service.app import create_app
from blackjack_service.settings import Settings
from blackjack_service.workers.solver import LONG_JOBS_WAITING


async def ask_and_hang_up(app, path, body):
    messages = [{"type": "http.request", "body": json.dumps(body).encode()}]

    async def receive():
        if messages:
            return messages.pop()
        await asyncio.sleep(0.01)  # the job is queued within a few turns of the loop
        return {"type": "http.disconnect"}

    async def send(message):
        pass

    scope = {"type": "http", "method": "POST", "path": path, "query_string": b"", "headers": []}
    await app(scope | {"client": ("127.0.0.1", 1), "scheme": "http"}, receive, send)


@pytest.mark.parametrize(
    ("path", "fields"), [("/odds", {}), ("/effects", {}), ("/grades", {"chart": {}})]
)
def test_callers_who_have_gone_leave_the_queue_to_others(pipe, path, fields):
    async def scenario(app):
        held = asyncio.create_task(app.state.services.solver.long_lane.run(Path.read_text, pipe))
        for tens in range(LONG_JOBS_WAITING):
            body = {"preset": "casino", "removed": {"10": tens}, **fields}
            await asyncio.wait_for(ask_and_hang_up(app, path, body), 30)
        async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as http:
            asking = asyncio.create_task(http.post("http://localhost/odds"))
            await asyncio.to_thread(pipe.write_text, "")
            return (await asking).status_code, await held

    async def with_app():
        app = create_app(Settings(rate_limit="off", solver_processes=1))
        async with app.router.lifespan_context(app):
            return await scenario(app)

    assert asyncio.run(with_app()) == (200, "")
