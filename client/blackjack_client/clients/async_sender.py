"""The asyncio client's connection: sending a call, with retries."""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx
from tenacity import AsyncRetrying

from blackjack_client.addresses import HttpPerProcess
from blackjack_client.attempts import Attempts
from blackjack_client.calls.call import Call
from blackjack_client.clients.methods import copy_signature

P = ParamSpec("P")
T = TypeVar("T")


def async_method(
    describe: Callable[P, Call[T]],
) -> Callable[Concatenate["AsyncSender", P], Coroutine[Any, Any, T]]:
    async def method(self: "AsyncSender", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await self.send(describe(*args, **kwargs))

    copy_signature(describe, method)
    return method


class AsyncSender:
    def __init__(
        self, url: str | None = None, *, retries: int = 5, timeout: float = 60, **options: Any
    ) -> None:
        self._connection = HttpPerProcess(httpx.AsyncClient, url, timeout=timeout, **options)
        self._retries = retries

    @property
    def _http(self) -> httpx.AsyncClient:
        return self._connection.get()

    async def send(self, call: Call[T]) -> T:
        """Send any call, with retries."""
        attempts = Attempts(call, self._http, self._retries)

        async def attempt() -> T:
            return attempts.result(await self._http.send(attempts.request))

        with attempts.translate_errors():
            return await AsyncRetrying(**attempts.retrying)(attempt)

    async def _open(self, request: httpx.Request) -> httpx.Response:
        response = await self._http.send(request, stream=True)
        if not response.is_success:
            await response.aread()
        return response.raise_for_status()

    async def close(self) -> None:
        if http := self._connection.opened():
            await http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()
