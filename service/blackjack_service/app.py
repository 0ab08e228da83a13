"""Puts the service together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from blackjack_service.api import games, matches, odds, openapi, operations, pages, strays
from blackjack_service.api.cors import Cors
from blackjack_service.api.gate import Gate
from blackjack_service.api.rate_limit import RateLimiter
from blackjack_service.api.routing import Shortcut
from blackjack_service.api.services import Services
from blackjack_service.settings import Settings, SettingsError, load_settings
from blackjack_service.storage.memory import MemoryStore
from blackjack_service.storage.repository import Store


def create_app(settings: Settings | None = None) -> FastAPI:
    """The ASGI application, with these settings or those of the environment."""
    settings = settings or load_settings()
    services = Services(open_store(settings))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            await services.close()

    app = FastAPI(
        title="Blackjack",
        version=version("blackjack-service"),
        lifespan=lifespan,
        openapi_url=None,  # `pages` serves the document and Swagger UI, with no CDN
        redirect_slashes=False,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # spans would carry ids
    )
    app.state.services = services
    for module in (games, odds, matches, operations, pages):
        app.router.routes += module.router.routes
    strays.install(app)
    openapi.install(app)

    limiter = RateLimiter(*settings.rate_limit) if settings.rate_limit else None
    app.add_middleware(Shortcut, app.routes)
    app.add_middleware(Gate, services.metrics, limiter, access_log=settings.access_log)
    if settings.cors_origins:
        app.add_middleware(Cors, settings.cors_origins)
    return app


def open_store(settings: Settings) -> Store:
    if not settings.redis_url:
        return MemoryStore(settings.ttl_seconds, settings.max_games, settings.match_memory_mb << 20)

    from blackjack_service.storage.redis import RedisStore  # slow to import, and often not needed

    try:
        return RedisStore(settings.redis_url, settings.ttl_seconds)
    except (TypeError, ValueError):
        raise SettingsError("BLACKJACK_STORE: redis-py refuses an option after the `?`") from None
