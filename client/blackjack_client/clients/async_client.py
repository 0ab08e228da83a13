"""The client for asyncio."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from itertools import islice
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
from blackjack_client.clients.async_sender import async_method
from blackjack_client.clients.async_tables import AsyncTables
from blackjack_client.errors import BlackjackError
from blackjack_client.simulations import SimulationRun
from blackjack_schemas import Score, Simulation


class AsyncClient(AsyncTables):
    """`Client` for asyncio. Further options go to `httpx.AsyncClient`."""

    presets = async_method(calls.presets)
    create_game = async_method(calls.create_game)
    get_game = async_method(calls.get_game)
    delete_game = async_method(calls.delete_game)

    move = async_method(calls.move)
    hit = async_method(calls.hit)
    stand = async_method(calls.stand)
    double = async_method(calls.double)
    split = async_method(calls.split)
    surrender = async_method(calls.surrender)
    insure = async_method(calls.insure)
    decline_insurance = async_method(calls.decline_insurance)
    choose_ace = async_method(calls.choose_ace)
    advice = async_method(calls.advice)
    review = async_method(calls.review)

    odds = async_method(calls.odds)
    cells = async_method(calls.cells)
    grade = async_method(calls.grade)
    advise = async_method(calls.advise)
    effects = async_method(calls.effects)

    create_match = async_method(calls.create_match)
    step_match = async_method(calls.step_match)
    get_match = async_method(calls.get_match)
    delete_match = async_method(calls.delete_match)
    review_match = async_method(calls.review_match)

    counts = async_method(calls.counts)
    indices = async_method(calls.indices)
    create_simulation = async_method(calls.create_simulation)

    async def play(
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
        match = await self.create_match(games, preset, seats=seats, **options)
        try:
            on_progress(match.score)
            while not match.finished:
                moves = bot.decide(match)
                with explain_closed_move(match, moves):
                    match = await self.step_match(match, moves)
                on_progress(match.score)
            return MatchResult.of(match, await self.review_match(match) if review else None)
        finally:
            with suppress(BlackjackError):
                await self.delete_match(match)

    async def simulate(
        self,
        shoes: int = 10_000,
        preset: str | None = None,
        *,
        at_once: int | None = None,
        on_progress: Callable[[Simulation], object] = lambda _: None,
        **options: Unpack[SimulationOptions],
    ) -> Simulation:
        """Simulate any number of shoes, in `at_once` requests at a time.

        `on_progress` is given the result so far. Keep it if you may cancel the run, since a
        cancelled run returns nothing.
        """
        run = SimulationRun(shoes, preset, options, at_once)
        if at_once is None:
            run.fit_to_server((await self.send(capacity())).solver_processes)
        sent = (asyncio.create_task(self.send(call)) for call in run.calls())
        under_way = deque(islice(sent, run.at_once))
        try:
            while under_way:
                on_progress(run.add(await under_way.popleft()))
                under_way.extend(islice(sent, 1))
        finally:
            for task in under_way:
                task.cancel()
            await asyncio.gather(*under_way, return_exceptions=True)
        return run.result
