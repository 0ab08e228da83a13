"""Running the service under uvicorn."""

import gc
import logging
import os
import signal
import sys
from contextlib import suppress
from tempfile import TemporaryDirectory
from typing import Any

import uvicorn
from fastapi import FastAPI
from starlette.types import ASGIApp

from blackjack_service.api.middleware.metrics import SHARED_FOLDER_VARIABLE
from blackjack_service.app import create_app
from blackjack_service.errors import InputError
from blackjack_service.server.http_server import Server
from blackjack_service.server.logs import LOG_CONFIG
from blackjack_service.server.open_files import raise_open_files_limit
from blackjack_service.server.with_h11 import IDLE_SECONDS, MAX_HEAD_BYTES, RequestHeads
from blackjack_service.settings import Settings, SettingsError, load_settings, unknown_settings
from blackjack_service.storage.store import open_store

# Import strings, which uvicorn loads in each worker process.
_PROTOCOLS = {
    "h11": "blackjack_service.server.with_h11:H11Connection",
    "httptools": "blackjack_service.server.with_httptools:HttpToolsConnection",
}
_APP_FACTORIES = {"h11": f"{__name__}:h11_worker_app", "httptools": f"{__name__}:worker_app"}

# How long a stopping server still answers on idle connections. deploy/nginx.conf closes an idle
# connection sooner than this.
_LAME_DUCK_SECONDS = 2
_STOP_SECONDS = 8  # Docker kills after 10


def run_server(host: str, port: int, workers: int, parser: str) -> None:
    try:
        settings = load_settings()
        open_store(settings)  # so that a bad URL is reported before any worker starts
    except SettingsError as error:
        raise InputError(str(error)) from None
    if workers > 1 and not settings.redis_url:
        raise InputError(
            f"--workers {workers} needs BLACKJACK_STORE=redis://...: with the memory store, "
            "each worker would know only the games that it dealt"
        )

    raise_open_files_limit()
    # After a graceful stop uvicorn raises the signal again, which would make the exit look failed.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    app = _APP_FACTORIES[parser]
    options = uvicorn_options(settings, parser)
    options.update(factory=True, host=host, port=port, workers=workers)
    if workers == 1:
        with suppress(KeyboardInterrupt):
            Server(uvicorn.Config(app, **options)).run()
    else:
        with TemporaryDirectory(prefix="blackjack-metrics-") as folder:
            os.environ.setdefault(SHARED_FOLDER_VARIABLE, folder)
            uvicorn.run(app, **options)


def uvicorn_options(settings: Settings, parser: str) -> dict[str, Any]:
    behind_proxy = bool(settings.trusted_proxies)
    # A proxy cannot retry a POST, so a stopping server serves its idle connections a little longer.
    lame_duck_seconds = _LAME_DUCK_SECONDS if behind_proxy else 0
    return {
        "http": _PROTOCOLS[parser],
        "h11_max_incomplete_event_size": MAX_HEAD_BYTES,
        "log_config": LOG_CONFIG,
        "access_log": False,  # it prints paths, which hold ids
        "proxy_headers": behind_proxy,  # by default uvicorn trusts any proxy on loopback
        "forwarded_allow_ips": list(settings.trusted_proxies),
        "server_header": False,
        "ws": "none",
        "timeout_keep_alive": IDLE_SECONDS,
        "timeout_lame_duck": lame_duck_seconds,
        "timeout_graceful_shutdown": _STOP_SECONDS - lame_duck_seconds,
    }


def worker_app() -> FastAPI:
    app = create_app()
    for name in unknown_settings():
        logging.getLogger("blackjack").warning("%s is not a setting, and is ignored", name)
    tune_interpreter()
    return app


def h11_worker_app() -> ASGIApp:
    return RequestHeads(worker_app())


def tune_interpreter() -> None:
    # So that a thread playing a match holds up the event loop for 0.5 ms at a time, not 5.
    sys.setswitchinterval(0.0005)
    # Games hold no reference cycles, so frequent collections would scan the whole store in vain.
    gc.freeze()
    gc.set_threshold(20_000, 20, 100)
