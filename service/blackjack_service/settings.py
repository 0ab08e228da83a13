"""Settings, read from `BLACKJACK_*` environment variables. docs/operations.md lists them."""

import ipaddress
import os
import re
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

from pydantic import Field, SecretStr, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

LOOPBACK = "loopback"  # in `cors_origins`: any page that the browser's own computer serves

_PERIODS = {"s": 1, "sec": 1, "second": 1, "min": 60, "minute": 60, "h": 3600, "hour": 3600}


class SettingsError(ValueError):
    """A setting cannot be used. The message is one line, and never holds the store's URL."""


class RateLimit(NamedTuple):
    requests: int
    seconds: int


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BLACKJACK_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    store: SecretStr = SecretStr("memory")
    ttl_seconds: int = Field(default=3600, ge=1, le=10**9)
    max_games: int = Field(default=200_000, ge=1)
    match_memory_mb: int = Field(default=256, ge=1)
    max_tables: int = Field(default=10_000, ge=1)
    max_streams: int = Field(default=2000, ge=1)
    solver_processes: int | None = Field(default=None, ge=1, le=256)  # None: `usable_cores()`
    root_path: str = ""
    rate_limit: Annotated[RateLimit | None, NoDecode] = RateLimit(5000, 1)
    cors_origins: Annotated[tuple[str, ...], NoDecode] = (LOOPBACK,)
    trusted_proxies: Annotated[tuple[str, ...], NoDecode] = ()
    access_log: bool = False

    @property
    def redis_url(self) -> str | None:
        store = self.store.get_secret_value()
        return None if store == "memory" else store

    @field_validator("store")
    @classmethod
    def _read_store(cls, secret: SecretStr) -> SecretStr:
        store = secret.get_secret_value().strip()
        if store.lower() == "memory":
            return SecretStr("memory")
        try:
            url = urlsplit(store)
            usable = url.scheme in ("redis", "rediss") and bool(url.hostname) and url.port != 0
        except ValueError:
            usable = False
        if not usable or not re.fullmatch(r"/?\d*", url.path):
            raise ValueError("use `memory`, or a URL like redis://:password@host:6379/0")
        return SecretStr(url.scheme + store[len(url.scheme) :])

    @field_validator("root_path")
    @classmethod
    def _read_root_path(cls, written: str) -> str:
        path = written.strip().strip("/")
        if not re.fullmatch(r"[\w.~/-]*", path, re.ASCII):
            raise ValueError(f"{written!r} is not a path like /blackjack")
        return path and f"/{path}"

    @field_validator("rate_limit", mode="before")
    @classmethod
    def _read_rate_limit(cls, limit: object) -> object:
        if not isinstance(limit, str):
            return limit
        if limit.strip().lower() == "off":
            return None
        rate = re.fullmatch(r"\s*([1-9]\d{0,11})\s*(?:/|per)\s*([a-z]+?)s?\s*", limit.lower())
        if not rate or rate[2] not in _PERIODS:
            raise ValueError(f"{limit!r} is not like 100/second, 600/minute, 5000/hour or off")
        return RateLimit(int(rate[1]), _PERIODS[rate[2]])

    @field_validator("cors_origins", "trusted_proxies", mode="before")
    @classmethod
    def _split_at_commas(cls, items: object) -> object:
        return items.replace(",", " ").split() if isinstance(items, str) else items

    @field_validator("cors_origins")
    @classmethod
    def _read_origins(cls, origins: tuple[str, ...]) -> tuple[str, ...]:
        if [origin.lower() for origin in origins] == ["off"]:
            return ()
        for origin in origins:
            if not re.fullmatch(rf"\*|{LOOPBACK}|[a-z][a-z0-9+.-]*://[^/*]+/?", origin.lower()):
                raise ValueError(
                    f"{origin!r} is not an origin like https://example.com, {LOOPBACK} or *. "
                    "To allow none, write only off"
                )
        # A browser leaves out its scheme's default port.
        default_port = r"^(https://.*):443$|^(http://.*):80$"
        return tuple(re.sub(default_port, r"\1\2", each.lower().rstrip("/")) for each in origins)

    @field_validator("trusted_proxies")
    @classmethod
    def _read_proxies(cls, proxies: tuple[str, ...]) -> tuple[str, ...]:
        if "*" in proxies:
            return ("*",)
        return tuple(str(ipaddress.ip_network(proxy, strict=False)) for proxy in proxies)


def usable_cores() -> int:
    """The cores that this process may use, within its CPU affinity and its container's limit."""
    from loky import cpu_count  # late, since most commands never ask

    return int(cpu_count())


def unknown_settings() -> list[str]:
    """Likely typos. Kubernetes sets the PORT and SERVICE variables, and the client reads URL."""
    known = re.compile(f"BLACKJACK_({'|'.join(Settings.model_fields)}|URL|PORT.*|SERVICE_.*)", re.I)
    return [n for n in os.environ if n.upper().startswith("BLACKJACK_") and not known.fullmatch(n)]


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as invalid:
        messages = [
            f"BLACKJACK_{str(e['loc'][0]).upper()}: {e['msg'].removeprefix('Value error, ')}"
            for e in invalid.errors()
        ]
        raise SettingsError("; ".join(messages)) from None
