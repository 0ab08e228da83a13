"""A match's body: its setup as a line of JSON, a second line, and arrays in NumPy's .npy format.

The second line names the arrays, and has a legend for each number of a state or a decision that
they hold. So a record stays readable if a later release numbers them differently.
"""

import io
from typing import Any

import numpy as np
import orjson

from blackjack_service.bulk.engine.counts import Counting
from blackjack_service.bulk.engine.dealing import Rounds
from blackjack_service.bulk.engine.game_shoes import GameShoes
from blackjack_service.bulk.engine.lasting_shoes import LastingShoes, ShoeKind
from blackjack_service.bulk.engine.lookups import lookups_of
from blackjack_service.bulk.engine.rows import Array
from blackjack_service.bulk.matches.match import Match, MatchSetup, Settled, Shoes
from blackjack_service.bulk.matches.score import Score
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import NONE
from blackjack_service.states.space import state_space
from blackjack_service.storage.records.first_matches import FIRST_ARRAYS, migrate
from blackjack_service.storage.records.legends import legends_for, renumber
from blackjack_service.storage.records.rules import read_rules, write_rules


def write_match(match: Match) -> bytes:
    rules, seed, own_seed, shoes, seats, counting = match.setup
    setup = {"rules": write_rules(rules), "seed": seed, "own_seed": own_seed, "seats": seats}
    if counting:
        setup |= {"shoes": shoes, "penetration": counting.penetration, "tags": counting.tags}
    else:
        setup["games"] = shoes
    arrays = _arrays_of(match)
    fields = {
        "version": match.version,
        "last_step": match.last_step,
        "shoes_taken": match.shoes_taken,
        "score": match.score._asdict(),
        "groups": match.tally.shape[-1],
        "arrays": list(arrays),
        "legends": legends_for(rules, arrays),
    }
    body = io.BytesIO()
    body.write(b"%s\n%s\n" % (orjson.dumps({"setup": setup}), orjson.dumps(fields)))
    for array in arrays.values():
        np.save(body, array, allow_pickle=False)
    return body.getvalue()


def _arrays_of(match: Match) -> dict[str, Array]:
    arrays = {"games": match.games, "by_count": match.by_count}
    for part in ("rounds", "shoes", "settled"):
        arrays |= {f"{part}.{name}": array for name, array in getattr(match, part).arrays.items()}
    # Not stored: reading rebuilds the points from the hands, `open` and `offered`.
    points = arrays.pop("rounds.point")
    arrays["open"] = points != NONE
    arrays["offered"] = arrays["open"] & lookups_of(match.setup.rules).asks_insurance[points]
    nonzero = np.flatnonzero(match.tally).astype(np.int32)  # most of the tally is zeros
    arrays["tally.decision"], arrays["tally.cell"] = divmod(nonzero, match.tally[0].size)
    return arrays | {"tally.times": match.tally.take(nonzero)}


def read_setup(start: bytes, record_format: int) -> MatchSetup:
    """Needs only the first line of a body, which begins in the same way in every format."""
    setup = orjson.loads(io.BytesIO(start).readline())["setup"]
    counting = Counting(setup["penetration"], tuple(setup["tags"])) if "shoes" in setup else None
    rules, shoes = read_rules(**setup["rules"]), setup["shoes" if counting else "games"]
    return MatchSetup(rules, setup["seed"], setup["own_seed"], shoes, setup["seats"], counting)


def read_match(body: bytes, record_format: int) -> Match:
    setup, stream = read_setup(body, record_format), io.BytesIO(body)
    if record_format == 1:
        fields = orjson.loads(stream.readline())
        arrays = {name: np.load(stream) for name in FIRST_ARRAYS.split()}
        migrate(setup.rules, fields, arrays)
    else:
        stream.readline()
        fields = orjson.loads(stream.readline())
        arrays = {name: np.load(stream) for name in fields["arrays"]}
    renumber(setup.rules, arrays, fields["legends"])
    return Match(
        setup,
        fields["version"],
        fields["last_step"],
        fields["shoes_taken"],
        arrays["games"],
        _rounds(setup.rules, arrays),
        _shoes(setup, _part("shoes", arrays)),
        Settled(**_part("settled", arrays)),
        Score(**fields["score"]),
        arrays["by_count"],
        _tally(setup.rules, fields["groups"], **_part("tally", arrays)),
    )


def _part(part: str, arrays: dict[str, Array]) -> dict[str, Any]:
    return {name.split(".")[1]: a for name, a in arrays.items() if name.startswith(f"{part}.")}


def _rounds(rules: Rules, arrays: dict[str, Array]) -> Rounds:
    lookups, rounds = lookups_of(rules), _part("rounds", arrays)
    points = lookups.point_at[rounds["hand"], rounds["hands"], rounds["waiting"]]
    points = np.where(arrays["offered"], lookups.insurance_point[rounds["hand"]], points)
    return Rounds(point=np.where(arrays["open"], points, NONE), **rounds)


def _shoes(setup: MatchSetup, arrays: dict[str, Array]) -> Shoes:
    if setup.counting:
        return LastingShoes(ShoeKind(setup.rules, setup.seed, setup.counting), **arrays)
    return GameShoes(setup.seed, **arrays)


def _tally(rules: Rules, groups: int, decision: Array, cell: Array, times: Array) -> Array:
    space = state_space(rules)
    tally = np.zeros((len(space.decisions), space.columns, groups), np.uint32)
    np.add.at(tally.ravel(), decision * tally[0].size + cell, times)
    return tally
