"""Records that released versions wrote must open, and play on as they would have.

Each `<format>/<name>.record` is the value of a Redis key. Beside it, `<name>.json` has the
state that it showed, the moves made next, and the state that they led to. Never regenerate them.
"""

import json
import zlib
from pathlib import Path

import pytest

from blackjack_service.bulk.matches.match import step
from blackjack_service.odds.regret import review
from blackjack_service.odds.solution import solve
from blackjack_service.play.matches.steps import codes_of
from blackjack_service.play.matches.views import match_json
from blackjack_service.play.views.games import game_state
from blackjack_service.rules.game import play
from blackjack_service.rules.moves import Move
from blackjack_service.storage.records import envelope
from blackjack_service.storage.records.kinds import GAME, MATCH
from blackjack_service.storage.repository import DamagedRecordError, NewerRecordError
from tests.deals import played, rules_of

FOLDER = Path(__file__).parent


def fixtures(kind):
    found = sorted(FOLDER.glob(f"*/{kind}-*.record"))
    assert {int(path.parent.name) for path in found} == set(range(1, envelope.FORMAT + 1))
    return pytest.mark.parametrize(
        "path", found, ids=lambda path: f"{path.parent.name}/{path.stem}"
    )


def assert_includes(state, expected):
    """Replies may grow."""
    if isinstance(expected, dict):
        for field, value in expected.items():
            assert_includes(state[field], value)
    elif isinstance(expected, list):
        for pair in zip(state, expected, strict=True):
            assert_includes(*pair)
    else:
        assert state == pytest.approx(expected)


@fixtures("game")
def test_a_released_game(path):
    expected = json.loads(path.with_suffix(".json").read_bytes())
    game, _ = envelope.unwrap(GAME, path.read_bytes())
    assert_includes(game_state("id", game).model_dump(mode="json"), expected["state"])
    for move in expected["moves"]:
        game = play(game, Move(move))
    assert_includes(game_state("id", game).model_dump(mode="json"), expected["end"])


@fixtures("match")
def test_a_released_match(path):
    expected = json.loads(path.with_suffix(".json").read_bytes())
    match, _ = envelope.unwrap(MATCH, path.read_bytes())
    assert_includes(json.loads(match_json("id", match)), expected["state"])
    for moves in expected["moves"]:
        match = step(match, codes_of(moves))
    assert_includes(json.loads(match_json("id", match)), expected["end"])
    if not match.setup.counting:
        rules = match.setup.rules
        reviewed = review(rules, match.dealt, match.tally, solve(rules).best)
        assert reviewed.regret == pytest.approx(expected["regret"])


def test_any_changed_or_missing_byte_of_a_body_is_noticed():
    record = (FOLDER / "1" / "game-casino.record").read_bytes()
    for at in range(record.index(b"\n"), len(record)):
        for damaged in (record[:at], record[:at] + bytes([record[at] ^ 1]) + record[at + 1 :]):
            with pytest.raises(DamagedRecordError):
                envelope.unwrap(GAME, damaged)


def test_a_later_format_is_not_called_damaged():
    with pytest.raises(NewerRecordError):
        envelope.unwrap(GAME, b"blackjack/%d anything" % (envelope.FORMAT + 1))


@pytest.mark.parametrize(
    "later", [{"no_such_rule": True}, {"ties": "player"}, {"decks": 12}, {"double": [9, 10]}]
)
def test_an_option_or_value_of_a_later_release_is_not_called_damaged(later):
    fields = json.loads(GAME.write(played(rules_of("casino"), "2 9 2 9")))
    body = json.dumps(fields | {"rules": fields["rules"] | later}).encode()
    with pytest.raises(NewerRecordError):
        envelope.unwrap(GAME, b"blackjack/1 %08x token\n%s" % (zlib.crc32(body), body))


@pytest.mark.parametrize("kind", [GAME, MATCH], ids=["game", "match"])
def test_the_newest_format_has_not_changed_since_its_fixtures(kind):
    paths = list(FOLDER.glob(f"{envelope.FORMAT}/{kind.name}-*.record"))
    assert paths
    for path in paths:
        assert envelope.wrap(kind, *envelope.unwrap(kind, path.read_bytes())) == path.read_bytes()
