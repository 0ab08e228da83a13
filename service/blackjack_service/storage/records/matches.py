"""A match's body: a line of JSON, and then its arrays in NumPy's .npy format."""

import io

import numpy as np
import orjson

from blackjack_service.matches.dealing import Settled
from blackjack_service.matches.match import Match, MatchSetup, Score
from blackjack_service.matches.seats import Seats
from blackjack_service.storage.records.rules import read_rules, write_rules

MATCH_FORMAT = 1


def write_match(match: Match) -> bytes:
    fields = {
        "setup": match.setup._asdict() | {"rules": write_rules(match.setup.rules)},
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


def read_match(body: bytes, record_format: int = 1) -> Match:
    stream = io.BytesIO(body)
    fields = orjson.loads(stream.readline())
    setup = MatchSetup(**fields["setup"] | {"rules": read_rules(**fields["setup"]["rules"])})
    seats = Seats(*(np.load(stream) for _ in Seats._fields))
    settled = Settled(*(np.load(stream) for _ in Settled._fields))
    tally = np.zeros(fields["tally_shape"], np.uint32)
    tally.put(np.load(stream), np.load(stream))
    score = Score(**fields["score"])
    return Match(setup, fields["version"], fields["last_step"], seats, settled, score, tally)
