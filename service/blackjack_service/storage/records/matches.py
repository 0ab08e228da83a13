"""A match's body: its setup as a line of JSON, a second line, and arrays in NumPy's .npy format.

The second line names the arrays, and has a legend for each number of a state or a decision that
they hold. So a record is read rightly however those come to be numbered.
"""

import io
from typing import Any

import numpy as np
import orjson

from blackjack_service.matches.dealing import Settled
from blackjack_service.matches.match import Match, MatchSetup, Score
from blackjack_service.matches.seats import Array, Seats
from blackjack_service.rules.options import Rules
from blackjack_service.states.hands import NONE
from blackjack_service.states.space import state_space
from blackjack_service.storage.records.first_legends import first_legends
from blackjack_service.storage.records.legends import legends_of
from blackjack_service.storage.records.rules import read_rules, write_rules

MATCH_FORMAT = 2

_NUMBERED = {
    "hands": ("open.hand", "open.waiting_hand", "open.played", "settled.hand"),
    "dealers": ("open.dealer",),
    "decisions": ("tally.decision",),
}
_FIRST_ARRAYS = (
    "open.number open.words open.drawn open.shoe open.dealer open.column open.insurance open.hand "
    "open.hands open.waiting open.waiting_hand open.played "
    "settled.number settled.hand settled.column settled.tenths tally.at tally.times"
)


def write_match(match: Match) -> bytes:
    counted = np.flatnonzero(match.tally).astype(np.int32)  # most of the tally is zeros
    decision, cell = np.divmod(counted, match.tally[0].size)
    arrays = {
        **{f"open.{name}": array for name, array in match.open._asdict().items()},
        **{f"settled.{name}": array for name, array in match.settled._asdict().items()},
        **{
            "tally.decision": decision,
            "tally.cell": cell,
            "tally.times": match.tally.take(counted),
        },
    }
    setup = match.setup._asdict() | {"rules": write_rules(match.setup.rules)}
    fields = {
        "version": match.version,
        "last_step": match.last_step,
        "score": match.score._asdict(),
        "tally_shape": match.tally.shape,
        "arrays": list(arrays),
        "legends": _legends_for(arrays, match.setup.rules),
    }
    body = io.BytesIO()
    body.write(b"%s\n%s\n" % (orjson.dumps({"setup": setup}), orjson.dumps(fields)))
    for array in arrays.values():
        np.save(body, array, allow_pickle=False)
    return body.getvalue()


def _legends_for(arrays: dict[str, Array], rules: Rules) -> dict[str, dict[str, str]]:
    legends = {}
    for kind, legend in legends_of(rules).items():
        numbers = np.concatenate([arrays[name].ravel() for name in _NUMBERED[kind]])
        used = np.flatnonzero(np.bincount(numbers[numbers != NONE])).tolist()
        legends[kind] = {str(number): legend.meanings[number] for number in used}
    return legends


def read_setup(start: bytes, record_format: int) -> MatchSetup:
    """Needs only the first line of a body."""
    setup = orjson.loads(io.BytesIO(start).readline())["setup"]
    return MatchSetup(**setup | {"rules": read_rules(**setup["rules"])})


def read_match(body: bytes, record_format: int = 1) -> Match:
    setup, stream = read_setup(body, record_format), io.BytesIO(body)
    fields = orjson.loads(stream.readline())
    if record_format == 1:
        fields |= {"arrays": _FIRST_ARRAYS.split(), "legends": first_legends(setup.rules)}
    else:
        fields = orjson.loads(stream.readline())
    arrays = {name: np.load(stream) for name in fields["arrays"]}
    _, columns, groups = fields["tally_shape"]
    if record_format == 1:
        arrays["tally.decision"], arrays["tally.cell"] = divmod(
            arrays["tally.at"], columns * groups
        )
    _renumber(arrays, fields["legends"], setup.rules)

    seats = Seats(*(arrays[f"open.{name}"] for name in Seats._fields))
    settled = Settled(*(arrays[f"settled.{name}"] for name in Settled._fields))
    tally = np.zeros((len(state_space(setup.rules).decisions), columns, groups), np.uint32)
    cells = arrays["tally.decision"] * (columns * groups) + arrays["tally.cell"]
    np.add.at(tally.ravel(), cells, arrays["tally.times"])
    score = Score(**fields["score"])
    return Match(setup, fields["version"], fields["last_step"], seats, settled, score, tally)


def _renumber(arrays: dict[str, Array], stored: dict[str, dict[Any, str]], rules: Rules) -> None:
    for kind, legend in legends_of(rules).items():
        numbers = list(map(int, stored[kind]))
        today = np.full(max(numbers, default=0) + 2, NONE)  # the last place is NONE's own
        today[numbers] = list(map(legend.number, stored[kind].values()))
        for name in _NUMBERED[kind]:
            arrays[name] = today.take(arrays[name]).astype(arrays[name].dtype)
