"""Puts the service together."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, params

from blackjack_service.api import handlers, unmatched
from blackjack_service.api.middleware.cors import Cors
from blackjack_service.api.middleware.metrics import Metrics
from blackjack_service.api.middleware.monitor import Monitor
from blackjack_service.api.middleware.prefix import Prefix
from blackjack_service.api.middleware.rate_limit import RateLimit
from blackjack_service.api.openapi import document
from blackjack_service.api.routes import (
    counting,
    games,
    guide,
    matches,
    odds,
    operations,
    pages,
    players,
    tables,
    watching,
)
from blackjack_service.api.stopping import on_stop_signal
from blackjack_service.play.services import Services
from blackjack_service.settings import Settings, load_settings
from blackjack_service.storage.store import open_store


def create_app(
    settings: Settings | None = None, *, dependencies: Sequence[params.Depends] = ()
) -> FastAPI:
    """The ASGI application, with these settings or those of the environment.

    `dependencies`, such as a login, guard every route but the probes and the pages.
    """
    settings = settings or load_settings()
    services = Services(settings, open_store(settings))

    def begin_shutdown() -> None:
        app.state.stopping = True
        services.begin_shutdown()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        app.state.stopping = False
        try:
            with on_stop_signal(begin_shutdown):
                yield
        finally:
            await services.close()

    app = FastAPI(
        title="Blackjack API",  # generators name their package after this
        version=version("blackjack-service"),
        lifespan=lifespan,
        docs_url=None,  # `pages` serves Swagger UI, with no CDN
        redoc_url=None,
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # spans would carry ids
    )
    app.state.services, app.state.metrics, app.state.stopping = services, Metrics(), False
    # Routes are tried in this order, so the busiest come first.
    for resource in (games, tables, players, watching, odds, matches, counting):
        app.include_router(resource.router, dependencies=dependencies)
    for unguarded in (operations, guide, pages):
        app.include_router(unguarded.router)
    app.router.default = unmatched.no_route
    handlers.install(app)
    document.install(app)

    if settings.rate_limit:
        app.add_middleware(RateLimit, *settings.rate_limit)
    app.add_middleware(Monitor, app.state.metrics, access_log=settings.access_log)
    app.add_middleware(Cors, settings.cors_origins)
    if settings.root_path:
        app.add_middleware(Prefix, settings.root_path)
    return app
