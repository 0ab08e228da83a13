"""The client for programs that do not use asyncio."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from itertools import islice
from threading import Thread
from typing import Unpack

from blackjack_client import calls
from blackjack_client.bots import (
    SEATS,
    Bot,
    CountingPolicy,
    MatchResult,
    check_reviewable,
    explain_closed_move,
)
from blackjack_client.calls.counting import SimulationOptions, capacity
from blackjack_client.calls.matches import MatchOptions
from blackjack_client.clients.sync_sender import sync_method
from blackjack_client.clients.sync_tables import SyncTables
from blackjack_client.errors import BlackjackError, SimulationInterrupted
from blackjack_client.simulations import SimulationRun
from blackjack_schemas import Score, Simulation


class Client(SyncTables):
    """Talks to the service at `url`, `$BLACKJACK_URL` or http://127.0.0.1:8000.

    `Client("local")` needs no server: it runs a private service until it is closed or dropped.
    A request that meets a network fault, a 429 or a 503 is sent up to `retries` more times.
    Further options, such as `headers` or `transport`, go to `httpx.Client`.
    """

    presets = sync_method(calls.presets)
    create_game = sync_method(calls.create_game)
    get_game = sync_method(calls.get_game)
    delete_game = sync_method(calls.delete_game)

    move = sync_method(calls.move)
    hit = sync_method(calls.hit)
    stand = sync_method(calls.stand)
    double = sync_method(calls.double)
    split = sync_method(calls.split)
    surrender = sync_method(calls.surrender)
    insure = sync_method(calls.insure)
    decline_insurance = sync_method(calls.decline_insurance)
    choose_ace = sync_method(calls.choose_ace)
    advice = sync_method(calls.advice)
    review = sync_method(calls.review)

    odds = sync_method(calls.odds)
    cells = sync_method(calls.cells)
    grade = sync_method(calls.grade)
    advise = sync_method(calls.advise)
    effects = sync_method(calls.effects)

    create_match = sync_method(calls.create_match)
    step_match = sync_method(calls.step_match)
    get_match = sync_method(calls.get_match)
    delete_match = sync_method(calls.delete_match)
    review_match = sync_method(calls.review_match)

    counts = sync_method(calls.counts)
    indices = sync_method(calls.indices)
    create_simulation = sync_method(calls.create_simulation)

    def play(
        self,
        policy: CountingPolicy,
        games: int | None = None,
        preset: str | None = None,
        *,
        seats: int = SEATS,
        review: bool = False,
        each_game: bool | None = None,
        on_progress: Callable[[Score], object] = lambda _: None,
        **options: Unpack[MatchOptions],
    ) -> MatchResult:
        """Play a match of `games`, or of `shoes`, in which a situation also has the `count`.

        The policy is asked for every game. With `each_game=False`, and for a `chart_policy`, it
        is asked once a step for each situation, and all games in it share the answer.
        """
        check_reviewable(review, options.get("shoes"))
        bot = Bot(policy, each_game)
        match = self.create_match(games, preset, seats=seats, **options)
        try:
            on_progress(match.score)
            while not match.finished:
                moves = bot.decide(match)
                with explain_closed_move(match, moves):
                    match = self.step_match(match, moves)
                on_progress(match.score)
            return MatchResult.of(match, self.review_match(match) if review else None)
        finally:
            with suppress(BlackjackError):
                self.delete_match(match)

    def simulate(
        self,
        shoes: int = 10_000,
        preset: str | None = None,
        *,
        at_once: int | None = None,
        on_progress: Callable[[Simulation], object] = lambda _: None,
        **options: Unpack[SimulationOptions],
    ) -> Simulation:
        """Simulate any number of shoes, in `at_once` requests at a time.

        `on_progress` is given the result so far. Ctrl-C raises `SimulationInterrupted`, whose
        `so_far` holds that result.
        """
        run = SimulationRun(shoes, preset, options, at_once)
        if at_once is None:
            run.fit_to_server(self.send(capacity()).solver_processes)
        try:
            sent = map(self._send_in_background, run.calls())
            under_way = deque(islice(sent, run.at_once))
            while under_way:
                on_progress(run.add(under_way.popleft().result()))
                under_way.extend(islice(sent, 1))
        except KeyboardInterrupt:
            raise SimulationInterrupted(run.so_far) from None
        return run.result

    def _send_in_background(self, call: calls.Call[Simulation]) -> Future[Simulation]:
        """Uses a daemon thread, since neither of the standard library's thread pools will do.

        An executor's threads delay the program's exit. After `multiprocessing.pool.ThreadPool` is
        used, the program can no longer call `set_start_method`.
        """
        reply: Future[Simulation] = Future()

        def send() -> None:
            try:
                reply.set_result(self.send(call))
            except BaseException as error:  # raised again in the caller's thread
                reply.set_exception(error)

        Thread(target=send, name="blackjack-simulate", daemon=True).start()
        return reply
