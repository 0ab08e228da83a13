"""Checks the store's URL at start-up, since redis-py would fail only at the first command.

No message quotes a value, since any part of a mistyped URL may be a password.
"""

import math
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

from redis.asyncio import BlockingConnectionPool, SSLConnection
from redis.asyncio.connection import AbstractConnection, parse_url

from blackjack_service.settings import SettingsError


def check_url(url: str) -> None:
    parts = urlsplit(url)
    for name, value in parse_qsl(parts.query):
        if fault := _fault_in(name, parts._replace(query=urlencode({name: value})).geturl()):
            option = f"`{name}`" if re.fullmatch("[a-z_]+", name) else "an option after the `?`"
            raise SettingsError(f"BLACKJACK_STORE: {option} {fault}")
    try:
        if isinstance(connection := _connection_for(url), SSLConnection):
            connection.ssl_context.get()
    except Exception as error:
        fault = f"the `ssl_` options, or their files, cannot be used ({type(error).__name__})"
        raise SettingsError(f"BLACKJACK_STORE: {fault}") from None


def _fault_in(name: str, url: str) -> str | None:
    """What is wrong with the option `name`, which is the only option in this URL."""
    if name.startswith("ssl_") and not url.startswith("rediss:"):
        return "needs a URL that starts with rediss://"
    try:
        value, connection = parse_url(url).get(name), _connection_for(url)
        encoder = connection.encoder
        keeps_bytes = encoder.decode(encoder.encode("é")) == "é".encode()  # type: ignore[no-untyped-call]
    except (TypeError, AttributeError):
        return "is not supported in a redis-py URL"
    except Exception:  # redis-py has no one error for a bad value
        return "has a value that redis-py does not accept"

    # redis-py accepts the values below, but every command would then fail.
    if not keeps_bytes:
        return "is not supported: the store needs utf-8, and replies as bytes"
    if isinstance(value, int | float) and not isinstance(value, bool):
        may_be_zero = name in ("db", "health_check_interval")
        if not (0 < value < math.inf or (may_be_zero and value == 0)):
            return "must be 0 or above" if may_be_zero else "must be above 0"
    if connection.client_name and not re.fullmatch("[!-~]+", connection.client_name):
        return "must be one word of ASCII"
    return None


def _connection_for(url: str) -> AbstractConnection:
    """Builds a connection object from the URL, without connecting."""
    connection: AbstractConnection = BlockingConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
    return connection
