"""Games and matches as bytes.

A record is a header line and a body:

    blackjack/<format> <CRC-32 of the body> <tokens of its latest writes, newest first>

A game's body is the JSON of its setup and moves. A match's is a line of JSON and then its arrays,
each in NumPy's .npy format. Released formats must stay readable: a change gets the next number, a
migration here, and fixtures under tests/storage/records.
"""

import dataclasses
import io
import re
import secrets
import zlib
from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np
import orjson

from blackjack_service.matches.dealing import Settled
from blackjack_service.matches.match import Match, MatchSetup, Score
from blackjack_service.matches.seats import Seats
from blackjack_service.rules.cards import ScriptedCard
from blackjack_service.rules.game import Game, Setup, replay
from blackjack_service.rules.moves import Move
from blackjack_service.rules.table import TableRules
from blackjack_service.storage.repository import DamagedRecordError, NewerRecordError

T = TypeVar("T")

FORMAT = 1
TOKENS_KEPT = 128  # more than any game has moves
LONGEST_HEADER = 64 + 12 * TOKENS_KEPT

_FORMAT = re.compile(rb"blackjack/(\d{1,9}) ")
_HEADER = re.compile(rb"blackjack/\d+ ([0-9a-f]{8}) ([\w,-]+)\n")


def new_token() -> bytes:
    return secrets.token_urlsafe(8).encode()  # 11 characters


def wrap(body: bytes, tokens: list[bytes]) -> bytes:
    header = b"blackjack/%d %08x %s\n" % (FORMAT, zlib.crc32(body), b",".join(tokens[:TOKENS_KEPT]))
    return header + body


def unwrap(record: bytes, read: Callable[[bytes], T]) -> tuple[T, list[bytes]]:
    if (marked := _FORMAT.match(record)) and int(marked[1]) > FORMAT:
        raise NewerRecordError
    header = _HEADER.match(record)
    if not header or int(header[1], 16) != zlib.crc32(body := record[header.end() :]):
        raise DamagedRecordError
    try:
        return read(body), header[2].split(b",")
    except (ValueError, TypeError, LookupError, EOFError) as error:
        raise DamagedRecordError from error


def write_game(game: Game) -> bytes:
    rules, seed, own_seed, script = game.setup
    return orjson.dumps(
        {
            "rules": _options(rules),
            "seed": seed,
            "own_seed": own_seed,
            "script": [tuple(card) for card in script],
            "moves": game.history,
        }
    )


def read_game(body: bytes) -> Game:
    fields = orjson.loads(body)
    script = tuple(ScriptedCard(*card) for card in fields["script"])
    setup = Setup(_rules(**fields["rules"]), fields["seed"], fields["own_seed"], script)
    return replay(setup, map(Move, fields["moves"]))


def write_match(match: Match) -> bytes:
    fields = {
        "setup": match.setup._asdict() | {"rules": _options(match.setup.rules)},
        "version": match.version,
        "last_step": match.last_step,
        "score": match.score._asdict(),
        "tally_shape": match.tally.shape,
    }
    body = io.BytesIO()
    body.write(orjson.dumps(fields) + b"\n")
    counted = np.flatnonzero(match.tally).astype(np.int32)  # most of the tally is zeros
    for array in (*match.open, *match.settled, counted, match.tally.take(counted)):
        np.save(body, array, allow_pickle=False)
    return body.getvalue()


def read_match(body: bytes) -> Match:
    stream = io.BytesIO(body)
    fields = orjson.loads(stream.readline())
    setup = MatchSetup(**fields["setup"] | {"rules": _rules(**fields["setup"]["rules"])})
    seats = Seats(*(np.load(stream) for _ in Seats._fields))
    settled = Settled(*(np.load(stream) for _ in Settled._fields))
    tally = np.zeros(fields["tally_shape"], np.uint32)
    tally.put(np.load(stream), np.load(stream))
    score = Score(**fields["score"])
    return Match(setup, fields["version"], fields["last_step"], seats, settled, score, tally)


@lru_cache(maxsize=256)
def _options(rules: TableRules) -> dict[str, Any]:
    """Only those that differ from the defaults, which never change."""
    values = ((option, getattr(rules, option.name)) for option in dataclasses.fields(rules))
    return {option.name: value for option, value in values if value != option.default}


_rules = lru_cache(maxsize=256)(TableRules)
