"""The real server in a thread, which starts quickly and lets a test shorten its deadlines."""

import socket
import threading
from contextlib import contextmanager

import uvicorn

from blackjack_service.server import http_server, with_h11
from blackjack_service.server.run import uvicorn_options
from tests.processes import wait_until
from tests.shared_routes import new_app


@contextmanager
def serving(settings, parser="h11", **changes):
    """Yields the server and its port."""
    app = with_h11.RequestHeads(new_app(settings)) if parser == "h11" else new_app(settings)
    options = uvicorn_options(settings, parser) | {"log_config": None, **changes}
    server = http_server.Server(uvicorn.Config(app, **options))
    listener = socket.create_server(("127.0.0.1", 0))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    wait_until(lambda: server.started)
    try:
        yield server, listener.getsockname()[1]
    finally:
        server.should_exit = True
        server.force_exit = not server.servers[0].is_serving()  # cuts a lame duck period short
        thread.join()
