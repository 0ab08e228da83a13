"""The two clients. They have the same methods, which `calls` describes."""

import os
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx
from tenacity import AsyncRetrying, Retrying

from blackjack_client import calls
from blackjack_client.attempts import Attempts
from blackjack_client.bots import SEATS, MatchResult, Policy, decide
from blackjack_client.calls import Call, Options
from blackjack_client.errors import BlackjackError
from blackjack_schemas import Score

P = ParamSpec("P")
T = TypeVar("T")

DEFAULT_URL = "http://127.0.0.1:8000"


def _base_url(url: str | None) -> str:
    url = (url or os.environ.get("BLACKJACK_URL") or DEFAULT_URL).strip()
    return url if "://" in url else f"http://{url}"


def _blocking(describe: Callable[P, Call[T]]) -> Callable[Concatenate["Client", P], T]:
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.send(describe(*args, **kwargs))

    method.__name__, method.__doc__ = describe.__name__, describe.__doc__
    return method


def _awaiting(
    describe: Callable[P, Call[T]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.send(describe(*args, **kwargs))

    method.__name__, method.__doc__ = describe.__name__, describe.__doc__
    return method


class Client:
    """Talks to the service at `url`, `$BLACKJACK_URL` or http://127.0.0.1:8000.

    A request that meets a network fault, a 429 or a 503 is sent up to `retries` more times.
    Further options, such as `headers` or `transport`, go to `httpx.Client`.
    """

    def __init__(
        self, url: str | None = None, *, retries: int = 5, timeout: float = 60, **options: Any
    ) -> None:
        self._http = httpx.Client(base_url=_base_url(url), timeout=timeout, **options)
        self._retries = retries

    presets = _blocking(calls.presets)
    create_game = _blocking(calls.create_game)
    get_game = _blocking(calls.get_game)
    delete_game = _blocking(calls.delete_game)
    move = _blocking(calls.move)
    hit = _blocking(calls.hit)
    stand = _blocking(calls.stand)
    double = _blocking(calls.double)
    split = _blocking(calls.split)
    surrender = _blocking(calls.surrender)
    insure = _blocking(calls.insure)
    decline_insurance = _blocking(calls.decline_insurance)
    choose_ace = _blocking(calls.choose_ace)
    advice = _blocking(calls.advice)
    review = _blocking(calls.review)
    odds = _blocking(calls.odds)
    grade = _blocking(calls.grade)
    create_match = _blocking(calls.create_match)
    step_match = _blocking(calls.step_match)
    get_match = _blocking(calls.get_match)
    delete_match = _blocking(calls.delete_match)
    review_match = _blocking(calls.review_match)

    def play(
        self,
        policy: Policy,
        games: int,
        preset: str | None = None,
        *,
        rules: Options = None,
        seed: str | int | None = None,
        seats: int = SEATS,
        review: bool = False,
        on_progress: Callable[[Score], object] = lambda _: None,
    ) -> MatchResult:
        """Play games through one match. The policy is asked once a step for each situation."""
        match = self.create_match(games, preset, rules=rules, seed=seed, seats=seats)
        try:
            on_progress(match.score)
            while not match.finished:
                match = self.step_match(match, decide(match, policy))
                on_progress(match.score)
            return MatchResult.of(match, self.review_match(match) if review else None)
        finally:
            with suppress(BlackjackError):
                self.delete_match(match)

    def send(self, call: Call[T]) -> T:
        """Send any call, with retries."""
        attempts = Attempts(call, self._http, self._retries)
        with attempts.in_our_terms():
            retrying = Retrying(**attempts.retrying)
            return retrying(lambda: attempts.result(self._http.send(attempts.request)))

    def close(self) -> None:
        self._http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class AsyncClient:
    """`Client` for asyncio. Further options go to `httpx.AsyncClient`."""

    def __init__(
        self, url: str | None = None, *, retries: int = 5, timeout: float = 60, **options: Any
    ) -> None:
        self._http = httpx.AsyncClient(base_url=_base_url(url), timeout=timeout, **options)
        self._retries = retries

    presets = _awaiting(calls.presets)
    create_game = _awaiting(calls.create_game)
    get_game = _awaiting(calls.get_game)
    delete_game = _awaiting(calls.delete_game)
    move = _awaiting(calls.move)
    hit = _awaiting(calls.hit)
    stand = _awaiting(calls.stand)
    double = _awaiting(calls.double)
    split = _awaiting(calls.split)
    surrender = _awaiting(calls.surrender)
    insure = _awaiting(calls.insure)
    decline_insurance = _awaiting(calls.decline_insurance)
    choose_ace = _awaiting(calls.choose_ace)
    advice = _awaiting(calls.advice)
    review = _awaiting(calls.review)
    odds = _awaiting(calls.odds)
    grade = _awaiting(calls.grade)
    create_match = _awaiting(calls.create_match)
    step_match = _awaiting(calls.step_match)
    get_match = _awaiting(calls.get_match)
    delete_match = _awaiting(calls.delete_match)
    review_match = _awaiting(calls.review_match)

    async def play(
        self,
        policy: Policy,
        games: int,
        preset: str | None = None,
        *,
        rules: Options = None,
        seed: str | int | None = None,
        seats: int = SEATS,
        review: bool = False,
        on_progress: Callable[[Score], object] = lambda _: None,
    ) -> MatchResult:
        """Play games through one match. The policy is asked once a step for each situation."""
        match = await self.create_match(games, preset, rules=rules, seed=seed, seats=seats)
        try:
            on_progress(match.score)
            while not match.finished:
                match = await self.step_match(match, decide(match, policy))
                on_progress(match.score)
            return MatchResult.of(match, await self.review_match(match) if review else None)
        finally:
            with suppress(BlackjackError):
                await self.delete_match(match)

    async def send(self, call: Call[T]) -> T:
        """Send any call, with retries."""
        attempts = Attempts(call, self._http, self._retries)

        async def attempt() -> T:
            return attempts.result(await self._http.send(attempts.request))

        with attempts.in_our_terms():
            return await AsyncRetrying(**attempts.retrying)(attempt)

    async def close(self) -> None:
        await self._http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
