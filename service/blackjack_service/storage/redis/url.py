"""Checking the store's URL. redis-py takes almost any option there, and fails only later."""

import re
from urllib.parse import parse_qsl, urlsplit

from redis import RedisError
from redis.asyncio import ConnectionPool, SSLConnection

from blackjack_service.settings import SettingsError

_TEXT = r"(?s).*", "text"
_WORD = r"[!-~]+", "one word of ASCII"
_FLAG = r"(?i)true|false|yes|no|[tfyn01]", "true or false"
_WHOLE = r"[0-9]{1,9}", "a whole number"
_COUNT = r"[1-9][0-9]{0,8}", "a whole number above 0"
_SECONDS = r"(?=.*[1-9])[0-9]{0,9}\.?[0-9]{0,9}", "seconds above 0"

# The options that can be given as text, and that leave replies as the store reads them.
_OPTIONS = {
    "db": _WHOLE,
    "username": _TEXT,
    "password": _TEXT,
    "client_name": _WORD,
    "lib_name": _WORD,
    "lib_version": _WORD,
    "protocol": (r"[23]", "2 or 3"),
    "encoding": (r"(?i)utf-?8", "utf-8"),
    "max_connections": _COUNT,
    "timeout": _SECONDS,
    "socket_timeout": _SECONDS,
    "socket_connect_timeout": _SECONDS,
    "socket_read_size": _COUNT,
    "socket_keepalive": _FLAG,
    "retry_on_timeout": _FLAG,
    "health_check_interval": _WHOLE,
}
_TLS_OPTIONS = {
    "ssl_cert_reqs": (r"none|optional|required", "none, optional or required"),
    "ssl_check_hostname": _FLAG,
    "ssl_min_version": (r"77[12]", "771 for TLS 1.2, or 772 for TLS 1.3"),
    "ssl_ca_certs": _TEXT,
    "ssl_ca_data": _TEXT,
    "ssl_ca_path": _TEXT,
    "ssl_certfile": _TEXT,
    "ssl_keyfile": _TEXT,
    "ssl_password": _TEXT,
    "ssl_ciphers": _TEXT,
    "ssl_include_verify_flags": _TEXT,
    "ssl_exclude_verify_flags": _TEXT,
}


def check_url(url: str) -> None:
    """No message quotes a value, or a name that might be the end of a password with a `?` in it."""
    parts = urlsplit(url)
    known = _OPTIONS | _TLS_OPTIONS
    for name, value in parse_qsl(parts.query):
        if name not in known:
            option = f"`{name}`" if re.fullmatch("[a-z_]+", name) else "an option after the `?`"
            raise _refusal(f"{option} is not supported. The options are {', '.join(known)}")
        if name in _TLS_OPTIONS and parts.scheme != "rediss":
            raise _refusal(f"`{name}` needs a URL that starts with rediss://")
        pattern, wanted = known[name]
        if not re.fullmatch(pattern, value):
            raise _refusal(f"`{name}` must be {wanted}")
    if parts.scheme == "rediss":
        _load_certificates(url)


def _load_certificates(url: str) -> None:
    try:
        connection = ConnectionPool.from_url(url).make_connection()  # type: ignore[no-untyped-call]
        assert isinstance(connection, SSLConnection)
        connection.ssl_context.get()
    except (OSError, TypeError, ValueError, RedisError) as error:
        cause = type(error).__name__
        raise _refusal(f"the `ssl_` options, or their files, cannot be used ({cause})") from None


def _refusal(fault: str) -> SettingsError:
    return SettingsError(f"BLACKJACK_STORE: {fault}")
