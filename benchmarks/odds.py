"""The solver's speed, and what it costs play."""

from concurrent.futures import ThreadPoolExecutor
from itertools import product
from tempfile import NamedTemporaryFile
from threading import Event

from benchmarks.bots import single_rate
from benchmarks.ratios import ROUNDS, Figures, Ratio, in_turn, seconds
from benchmarks.wrk import ROOMY, wrk
from blackjack_client import Client
from tests.processes import server


def odds() -> Figures:
    pairs = in_turn(_cold_odds_seconds, lambda: 50_000 / single_rate(hands=50_000))
    yield Ratio("Cold /odds, casino / 50,000 Blackjack-v1 hands", "s", pairs, at_most=1)

    with server(**ROOMY) as service, Client(service.url) as client:
        client.odds("casino")
        pairs = [_advice_and_hit_rates(service.url) for _ in range(ROUNDS)]
        yield Ratio("Warm advice / hit, casino", "requests/s", pairs, at_least=0.5)

        unsolved = product(range(1, 9), ("1:1", "6:5", "2:1"), ("any", "9-11", "10-11"))

        def keep_solving(stop: Event) -> None:
            while not stop.is_set():
                decks, pays, double = next(unsolved)
                rules = {"decks": decks, "blackjack_pays": pays, "double": double}
                client.odds("casino", rules=rules)

        def rate_while_solving() -> float:
            stop = Event()
            with ThreadPoolExecutor(1) as thread:
                solving = thread.submit(keep_solving, stop)
                try:
                    return wrk(service.url, "games")
                finally:
                    stop.set()
                    solving.result()

        pairs = in_turn(rate_while_solving, lambda: wrk(service.url, "games"))
        yield Ratio("Whole games while solving / otherwise", "requests/s", pairs, at_least=0.5)


def _cold_odds_seconds() -> float:
    """On a new server, so the start of the solver's process counts too."""
    with server() as service, Client(service.url) as client:
        return seconds(lambda: client.odds("casino"))


def _advice_and_hit_rates(url: str) -> tuple[float, float]:
    with NamedTemporaryFile() as ids:
        wrk(url, "deal", '{"preset":"casino"}', ids.name, seconds=6)  # enough to hit each just once
        advice = wrk(url, "each", "GET", "advice", ids.name, seconds=2)
        return advice, wrk(url, "each", "POST", "hit", ids.name, seconds=2)
