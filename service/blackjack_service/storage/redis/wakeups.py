"""Wake-ups for saved tables, by pub/sub on one connection. A table's key is also its channel."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress

from redis import RedisError
from redis.asyncio import Redis
from redis.asyncio.client import PubSub

from blackjack_service.storage.tables import Listeners

PING_SECONDS = 5  # a connection that is silent for twice this long is dead
RECONNECT_SECONDS = 1


class Wakeups:
    def __init__(self, redis: Redis, prefix: str) -> None:
        self._redis, self._prefix = redis, prefix
        self._changed = asyncio.Event()
        self._listeners = Listeners(self._changed.set)
        self._task: asyncio.Task[None] | None = None
        self._closed = False

    def listen(self, table_id: str, wake: Callable[[], None]) -> AbstractContextManager[None]:
        self._task = self._task or asyncio.create_task(self._stay_connected())
        return self._listeners.listen(table_id, wake)

    async def close(self) -> None:
        self._closed = True  # a connection error can swallow the cancellation
        if self._task:
            self._task.cancel()
            await asyncio.wait([self._task])

    async def _stay_connected(self) -> None:
        while not self._closed:
            # Not logged, since requests already log an outage. Streams poll meanwhile.
            with suppress(RedisError, OSError):
                async with self._redis.pubsub() as pubsub:
                    await self._subscribe(pubsub)
            await asyncio.sleep(RECONNECT_SECONDS)

    async def _subscribe(self, pubsub: PubSub) -> None:
        """Keep the subscriptions in step with the listeners, until the connection fails."""
        async with asyncio.timeout(PING_SECONDS):
            await pubsub.connect()  # type: ignore[no-untyped-call]
        receiving = asyncio.create_task(self._receive(pubsub))
        receiving.add_done_callback(lambda _: self._changed.set())
        subscribed: set[str] = set()
        try:
            while not (receiving.done() or self._closed):
                self._changed.clear()
                wanted = {self._prefix + table_id for table_id in self._listeners.table_ids}
                # Subscribing to the prefix again serves as a ping. Unlike PING, its reply is the
                # same in RESP2 and RESP3.
                await pubsub.subscribe(self._prefix, *wanted - subscribed)
                if subscribed - wanted:
                    await pubsub.unsubscribe(*subscribed - wanted)
                subscribed = wanted
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING_SECONDS):
                        await self._changed.wait()
        finally:
            receiving.cancel()

    async def _receive(self, pubsub: PubSub) -> None:
        with suppress(RedisError, OSError):
            while True:
                async with asyncio.timeout(2 * PING_SECONDS):
                    message = await pubsub.get_message(timeout=None)
                # The confirmation of a subscription also wakes the listener, in case the table was
                # saved just before the subscription began.
                if message:
                    self._listeners.wake(message["channel"].decode().removeprefix(self._prefix))
