"""Running a scenario on the same event loop as an app, so that it can hold the app's queues."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

import httpx

from blackjack_service.settings import Settings
from tests.shared_routes import new_app


def with_app(scenario, **settings):
    async def run():
        app = new_app(Settings(rate_limit="off", solver_processes=1, **settings))
        async with asyncio.timeout(90), app.router.lifespan_context(app):
            await scenario(app)

    asyncio.run(run())


def connect(app, address="192.0.2.1", **headers):
    """In this process: the address is only a label."""
    transport = httpx.ASGITransport(app, client=(address, 1))
    return httpx.AsyncClient(base_url="http://test", transport=transport, headers=headers)


async def until_idle():
    """Let every task run until it waits for something outside the event loop."""
    for _ in range(100):
        await asyncio.sleep(0)


@asynccontextmanager
async def occupied(lane, pipe):
    """Keep the lane's one process busy until the block ends."""
    job = asyncio.create_task(lane.run(Path.read_text, pipe))
    with await asyncio.to_thread(pipe.open, "w"):
        yield
    await job
