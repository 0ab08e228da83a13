"""Learning that the server is about to stop.

ASGI has no message for that: a lifespan ends only after every response has, and a stream never does
by itself. So this listens in on the server's own signal handlers.
"""

import asyncio
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial


@contextmanager
def on_stop_signal(callback: Callable[[], None]) -> Iterator[None]:
    loop = asyncio.get_running_loop()

    def pass_on(servers_handler: Callable[..., object], *arguments: object) -> None:
        loop.call_soon_threadsafe(callback)
        servers_handler(*arguments)

    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():  # no other can handle signals
            for number in signal.SIGINT, signal.SIGTERM:
                if callable(handler := signal.getsignal(number)):
                    signal.signal(number, partial(pass_on, handler))
                    restore.callback(signal.signal, number, handler)
        yield
