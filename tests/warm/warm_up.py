"""The work that the warm interpreter does once, so that no program that it forks repeats it."""

import asyncio
import os
import pickle
from functools import partial
from importlib import import_module

import httpx

from blackjack_service.cli.main import make_app
from blackjack_service.rules.options import PRESETS
from blackjack_service.server import in_process, run
from blackjack_service.states.space import state_space
from blackjack_service.workers import lane
from tests.shared_routes import new_app
from tests.shared_workers import FOLDER_VARIABLE, SharedWorker, WorkerPool

# Not the Gymnasium environments: a program must import them itself, to register them.
PRELOADED = ("fastapi.testclient", "gymnasium", "httpcore", "loky", "redis.asyncio", "uvloop")


def warm_up():
    make_app()
    for name in PRELOADED:
        import_module(name)
    for rules in PRESETS.values():
        state_space(rules)
    run.create_app = in_process.create_app = new_app
    asyncio.run(_prepare_routes())


async def _prepare_routes():
    """FastAPI prepares a route when it first tries it. An unknown path makes it try them all."""
    transport = httpx.ASGITransport(new_app())
    await httpx.AsyncClient(transport=transport).get("http://test/unknown")


class InlineWorker:
    """A solver process would import again what a forked program has, so this stands in for one."""

    def __init__(self, niceness):
        pass

    def call(self, function, args):
        function, args = pickle.loads(pickle.dumps((function, args)))
        return pickle.loads(pickle.dumps(function(*args)))

    def close(self):
        pass


def share_solutions():
    """In a forked program, unless its test has asked for `own_workers`."""
    if folder := os.environ.get(FOLDER_VARIABLE):
        lane.Worker = partial(SharedWorker, WorkerPool(folder, InlineWorker))
