"""The port to listen on. The server and the container's health check must agree on it."""

import os

from blackjack_service.errors import InputError

_DEFAULT_PORT = 8000
FALLBACKS = f"BLACKJACK_PORT if it is a whole number, then PORT, then {_DEFAULT_PORT}"


def chosen_port(given: int | None) -> int:
    """`given` is the value of `--port`, if there is one."""
    if given is not None:
        return given
    # Kubernetes sets BLACKJACK_PORT to a URL when a service is named "blackjack".
    name = "BLACKJACK_PORT" if os.environ.get("BLACKJACK_PORT", "").strip().isdecimal() else "PORT"
    text = os.environ.get(name, "").strip()
    if not text:
        return _DEFAULT_PORT
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise InputError(f"{name}: {text!r} is not a whole number from 0 to 65535")
    return int(text)
