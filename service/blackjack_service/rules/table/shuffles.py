"""From a table's seed to its shoes. docs/fairness.md specifies this, and it may never change.

A pack is one shuffled sequence of cards. Pack 0 is the shoe itself, and later packs continue a
round that has emptied it. A pack's random words are the output of one SHAKE128 hash, and its first
cards depend only on the first bytes.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256, shake_128
from struct import unpack_from

from blackjack_service.rules.cards import DECK, Card
from blackjack_service.rules.draws import fair_limit

SCHEME = 2
# Enough for eight decks and the words that are rejected, in whole blocks of the hash.
_WORDS_AT_ONCE = 504


def shoe_secret(seed: str, number: int) -> str:
    return sha256(f"shoe:{number}:{seed}".encode()).hexdigest()


def spell_entropy(entropy: Iterable[tuple[int, str]]) -> str:
    """Join the seats' entropy. Hex keeps one seat's text from imitating another seat's entry."""
    return ",".join(f"{seat}={text.encode().hex()}" for seat, text in entropy)


def pack_bytes(secret: str, pack: int, entropy: str, length: int) -> bytes:
    return shake_128(f"pack:{pack}:{secret}:{entropy}".encode()).digest(length)


def shuffled(cards: Sequence[Card], secret: str, pack: int, entropy: str) -> tuple[Card, ...]:
    """Fisher and Yates's shuffle, from the front."""
    order, words = list(cards), _words(secret, pack, entropy)
    for place in range(len(order)):
        other = place + _below(len(order) - place, words)
        order[place], order[other] = order[other], order[place]
    return tuple(order)


def endless_pack(secret: str, pack: int, entropy: str) -> tuple[Card, ...]:
    """52 cards, each drawn from a whole deck."""
    words = _words(secret, pack, entropy)
    return tuple([DECK[_below(len(DECK), words)] for _ in DECK])


@lru_cache(maxsize=256)
def cut_card(decks: int, penetration: float) -> int:
    """How many cards a shoe deals before it is replaced."""
    size = decks * len(DECK)
    # Compare by dividing. Multiplying rounds badly: as floats, 0.55 * 260 is just over 143.
    return next(dealt for dealt in range(size + 1) if dealt / size >= penetration)


def _below(size: int, words: Iterator[int]) -> int:
    limit = fair_limit(size)
    while (word := next(words)) >= limit:
        pass
    return word % size


def _words(secret: str, pack: int, entropy: str) -> Iterator[int]:
    start = 0
    while True:
        end = start + 2 * _WORDS_AT_ONCE
        yield from unpack_from(f">{_WORDS_AT_ONCE}H", pack_bytes(secret, pack, entropy, end), start)
        start = end
